// Built from js/node.js by `make`. Do not edit.
import "./chunk-ABFAAXW3.js";

// js/io/node/threads.js
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
var cores = availableParallelism();
function start(serve, onMessage, onError) {
  const source = `import('node:worker_threads').then(({ parentPort }) => (${serve})(parentPort))`;
  const worker = new Worker(source, { eval: true, execArgv: [] });
  worker.on("message", onMessage).on("error", onError).on("exit", onError).unref();
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (isBusy) => isBusy ? worker.ref() : worker.unref(),
    stop: () => worker.terminate()
  };
}
export {
  cores,
  start
};
