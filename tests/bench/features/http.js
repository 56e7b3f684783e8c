// Rows from a server with 30 ms of latency. The argument is a seed.
import { setTimeout } from 'node:timers/promises';
import { encode, load, open } from 'npy-wasm';
import { seeded } from '../../support/random.js';
import { answerRange, serve } from '../../support/server.js';
import { race } from '../measure.js';
import { ratio } from '../shared.js';

const LATENCY = 30;
const random = seeded(Number(process.argv[2] ?? 1));
const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const noise = (rows) => ({
  data: new Float32Array(rows * 768).map(() => random() + random() - 1),
  shape: [rows, 768],
});
const files = {
  '/rows.npy': encode(noise(65_000)),
  '/deflated.npz': encode({ a: noise(16_000) }, { compress: true }),
};

let [sent, freeAt] = [0, 0];
/** A query gives the link's throughput, in bytes a millisecond. */
const server = await serve(async (request, response) => {
  const [name, throughput = Infinity] = request.url.split('?');
  const { start, end } = answerRange(request, response, files[name].length);
  sent += end - start;
  freeAt = Math.max(freeAt, performance.now() + LATENCY) + (end - start) / throughput;
  await setTimeout(freeAt - performance.now());
  response.setHeader('ETag', '"1"').end(files[name].subarray(start, end));
});
const url = `${server.url}/rows.npy`;

const take = Array.from({ length: 200 }, () => Math.floor(random() * 65_000));
const rowRange = (row) => `bytes=${128 + 3072 * row}-${127 + 3072 * (row + 1)}`;
const times = await race({
  async inTurn() {
    for (const row of take)
      await (await fetch(url, { headers: { Range: rowRange(row) } })).arrayBuffer();
  },
  take: () => load(url, { take }),
  async reads() {
    const file = await open(url);
    await Promise.all(take.map((row) => file.read({ slice: `${row}` })));
    await file.close();
  },
});
const against = 'one request at a time';
print('`take` 200 scattered rows at 30 ms latency', against, ratio(times.inTurn, times.take));
print('the same rows by 200 `read`s at once', against, ratio(times.inTurn, times.reads));

for (const [work, name, query, slice] of [
  ["`'::150'` of 3 kB rows at 10 MB/s", '/rows.npy', '?10000', '::150'],
  ["`'::20'` of 3 kB rows at 5 MB/s", '/rows.npy', '?5000', '::20'],
  ['the last 10 rows of our own deflated member', '/deflated.npz', '', '-10:'],
]) {
  sent = 0;
  await load(server.url + name + query, { slice });
  const whole = `all ${(files[name].length / 1e6).toFixed(0)} MB`;
  print(`bytes downloaded for ${work}`, whole, `${(sent / 1e6).toFixed(1)} MB`);
}
await server.close();
