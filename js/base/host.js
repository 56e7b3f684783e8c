// What differs between runtimes.

/** @typedef {typeof import('../io/node/files.js')} Files */

/**
 * @typedef {object} Thread
 * @property {(message: unknown, transfer: ArrayBuffer[]) => void} post
 * @property {(isBusy: boolean) => void} keepAlive whether the process must wait for it
 * @property {() => unknown} stop
 */

/**
 * @typedef {object} Threads
 * @property {number} cores
 * @property {(serve: string, onMessage: (message: any) => void, onError: () => void) => Thread} start
 *   `serve` is the source of a function that takes the worker's port
 */

/** @type {Threads['start']} */
function startWebWorker(serve, onMessage, onError) {
  const url = URL.createObjectURL(new Blob([`(${serve})(self)`], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
    event.preventDefault();
    onError();
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive() {},
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/**
 * These are a browser's; the other entry points replace them.
 * @type {{ nextTurn(): Promise<unknown>, threads(): Promise<Threads>, files?: () => Promise<Files> }}
 */
export const host = {
  threads: async () => ({ cores: navigator.hardwareConcurrency, start: startWebWorker }),
  // Timers are throttled in background tabs, and messages are not.
  nextTurn: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(0);
    }),
};
