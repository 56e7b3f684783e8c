// Built from js/node.js by `make`. Do not edit.

// js/io/range-queue.js
var TELLS_THROUGHPUT = 128 << 10;
var ASSUMED_THROUGHPUT = 4e3;
var MAX_GAP = 1 << 20;
var RangeQueue = class {
  #fetchRange;
  #minGap;
  /** @type {Placed[]} */
  #placed = [];
  /** The next to start is last. @type {Request[]} */
  #waiting = [];
  /** @type {Set<Request>} */
  #running = /* @__PURE__ */ new Set();
  #latency = Infinity;
  #received = 0;
  /** Of all requests together, in bytes a millisecond. 0 until it has been measured. */
  throughput = 0;
  /**
   * @param {(start: number, end: number, signal: AbortSignal) => Promise<Uint8Array>} fetchRange
   * @param {number} width how many requests may be in flight
   * @param {number} minGap
   * @param {number} [maxMerged] the length up to which neighbours are merged
   */
  constructor(fetchRange, width, minGap, maxMerged = 2 << 20) {
    this.#fetchRange = fetchRange;
    this.width = width;
    this.#minGap = minGap;
    this.maxMerged = maxMerged;
  }
  /** What arrives in the time that one more request would add, when `width` share each wait. */
  get gap() {
    const wait = this.#latency < Infinity ? this.#latency / this.width : 0;
    const bytes = Math.round(wait * (this.throughput || ASSUMED_THROUGHPUT));
    return Math.max(this.#minGap, Math.min(bytes, MAX_GAP));
  }
  /**
   * Learns from how long a request takes.
   * @param {() => Promise<Uint8Array>} request
   */
  async measure(request) {
    const [startTime, receivedBefore] = [performance.now(), this.#received];
    const bytes = await request();
    const time = performance.now() - startTime;
    this.#received += bytes.length;
    if (bytes.length < TELLS_THROUGHPUT) {
      this.#latency = Math.min(this.#latency, time);
    } else if (time) {
      const sample = (this.#received - receivedBefore) / Math.max(time - this.#latency, time / 16);
      this.throughput = (sample + (this.throughput || sample)) / 2;
    }
    return bytes;
  }
  /** @type {(start: number, end: number) => Order} */
  order(start, end) {
    const order = (
      /** @type {Placed} */
      { start, end, turn: this.#placed.length }
    );
    order.bytes = new Promise((resolve) => order.settle = resolve);
    order.bytes.catch(() => {
    });
    order.cancel = () => {
      order.isCancelled = true;
      const { request } = order;
      if (request && this.#running.has(request) && isUnwanted(request)) {
        request.stop?.abort();
        this.#finish(request);
      }
    };
    order.request = [...this.#running].find((it) => it.start <= start && end <= it.end);
    if (order.request) order.request.orders.push(order);
    else if (this.#placed.push(order) === 1) queueMicrotask(() => this.#dispatch());
    return order;
  }
  #merge() {
    const { gap, maxMerged } = this;
    const requests = [];
    for (const order of this.#placed.splice(0).sort((a, b) => a.start - b.start)) {
      if (order.isCancelled) continue;
      const { start, end, turn } = order;
      let last = requests.at(-1);
      if (!last || start - last.end > gap || end > Math.max(last.end, last.start + maxMerged))
        requests.push(last = { start, end, turn, orders: [] });
      last.end = Math.max(last.end, end);
      last.turn = Math.min(last.turn, turn);
      last.orders.push(order);
      order.request = last;
    }
    return requests.sort((a, b) => b.turn - a.turn);
  }
  #dispatch() {
    while (this.#running.size < this.width && this.#waiting.length + this.#placed.length) {
      if (!this.#waiting.length) this.#waiting = this.#merge();
      const request = this.#waiting.pop();
      if (request && !isUnwanted(request)) this.#run(request);
    }
  }
  /** @param {Request} request */
  async #run(request) {
    const { signal } = request.stop = new AbortController();
    this.#running.add(request);
    const fetched = this.measure(() => this.#fetchRange(request.start, request.end, signal));
    await fetched.catch(() => {
    });
    this.#finish(request);
    for (const { start, end, settle } of request.orders)
      settle(fetched.then((bytes) => bytes.subarray(start - request.start, end - request.start)));
  }
  /** @param {Request} request */
  #finish(request) {
    this.#running.delete(request);
    queueMicrotask(() => this.#dispatch());
  }
};
var isUnwanted = ({ orders }) => orders.every(({ isCancelled }) => isCancelled);

export {
  RangeQueue
};
