// A server in a `fetch` function, on a clock of its own, so that timing is the same on any machine.
import { mock } from 'node:test';

export const REMOTE = 'http://127.0.0.1/unused';

/**
 * Serves `body` by ranges over a link with `latency` in milliseconds and `throughput` in bytes a
 * millisecond. performance.now() is the link's clock until test `t` ends.
 */
export function slowLink(t, body, { latency = 30, throughput = Infinity, headers } = {}) {
  const link = { now: 0, requests: 0, sent: 0, mostAtOnce: 0 };
  const clock = mock.method(performance, 'now', () => link.now);
  t.after(() => clock.mock.restore());
  const pending = [];
  let freeAt = 0;
  // Time passes only once the client has had several turns to ask for more.
  async function deliver() {
    for (let i = 0; i < 4; i++) await new Promise(setImmediate);
    const { time, resolve } = pending.shift();
    link.now = Math.max(link.now, time);
    resolve();
  }
  let deliveries = Promise.resolve();
  link.fetch = async (url, init) => {
    const [, first, last] = /(\d+)-(\d*)/.exec(init.headers.get('range'));
    const [start, end] = [Number(first), Math.min(body.length, last ? +last + 1 : Infinity)];
    link.requests++;
    link.sent += end - start;
    freeAt = Math.max(freeAt, link.now + latency) + (end - start) / throughput;
    await new Promise((resolve) => {
      link.mostAtOnce = Math.max(link.mostAtOnce, pending.push({ time: freeAt, resolve }));
      deliveries = deliveries.then(deliver);
    });
    const range = { 'Content-Range': `bytes ${start}-${end - 1}/${body.length}`, ETag: '"1"' };
    return new Response(body.subarray(start, end), { status: 206, headers: headers ?? range });
  };
  return link;
}
