// Times one row's contenders on any host.
import { loadAll } from 'npy-wasm';
import { WORKS } from './contenders.js';

const ROUNDS = 5;
/** In milliseconds. A sample repeats a call for about this long, and a slow call gets fewer rounds. */
const SAMPLE = 30;
const BUDGET = 1500;

/** Adler-32, which NumPy's side has too. */
function checksum(results) {
  let [low, high] = [1, 0];
  for (let result of results) {
    if (typeof result[0] === 'boolean') result = Uint8Array.from(result);
    if (Array.isArray(result))
      result = new TextEncoder().encode(
        (result[0] instanceof Map ? [...result[0]].flat() : result).join('\n'),
      );
    const bytes = new Uint8Array(result.buffer, result.byteOffset, result.byteLength);
    for (let i = 0; i < bytes.length; i++) high = (high + (low = (low + bytes[i]) % 65521)) % 65521;
  }
  return high * 65536 + low;
}

async function check(result, expected) {
  const arrays = Array.isArray(result)
    ? result
    : [...(await loadAll(result.target ?? result, { bits: true })).values()].map(
        ({ data }) => data,
      );
  if (checksum(arrays) !== expected) throw new Error('a wrong result');
}

async function sample(run, repeats) {
  const start = performance.now();
  for (let i = 0; i < repeats; i++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (performance.now() - start) / repeats;
}

/** The median time of each function. They take turns, so that noise falls on all alike. */
export async function race(runs) {
  const entries = [];
  for (const [name, run] of Object.entries(runs)) {
    let [repeats, time] = [1, await sample(run, 1)];
    while (repeats * time < SAMPLE) time = await sample(run, (repeats *= 2));
    entries.push({
      name,
      run,
      repeats,
      time,
      rounds: Math.min(ROUNDS, Math.ceil(BUDGET / time / 2)),
      times: [],
    });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { run, repeats, time, times } of entries.filter(({ rounds }) => round < rounds)) {
      // numpy-ts frees its arrays in finalisers, which need a collection and a turn.
      globalThis.gc?.();
      await new Promise((resolve) => setTimeout(resolve));
      // A collection also discards optimised code, which short calls need time to get back.
      if (time < 3 * SAMPLE) await sample(run, 3 * repeats);
      times.push(await sample(run, repeats));
    }
  }
  return Object.fromEntries(
    entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[(times.length - 1) >> 1]]),
  );
}

export async function measure(row, host) {
  const source = await host.sourceOf(row.file);
  const bytes = await host.readFile(source);
  const runs = WORKS[row.work]({ ...row, source, bytes }, host);
  let size;
  for (const [name, run] of Object.entries(runs)) {
    try {
      const result = await run();
      await check(result, row.checksum);
      if (name === 'ours') size = result.byteLength;
    } catch (error) {
      if (name === 'ours') throw error;
      delete runs[name];
    }
  }
  const block = row.resultBytes > 1e6 ? new Uint8Array(row.resultBytes).fill(1) : undefined;
  const { ours, copy, ...peers } = await race({
    ...runs,
    ...(block && { copy: () => block.slice() }),
  });
  const [peer, peerTime] = Object.entries(peers).sort((a, b) => a[1] - b[1])[0] ?? [];
  const library = Math.min(peers['npyjs + fflate'] ?? Infinity, peers['numpy-ts'] ?? Infinity);
  return {
    ours,
    copy,
    peer,
    peerTime,
    size,
    libraryTime: library < Infinity ? library : undefined,
  };
}
