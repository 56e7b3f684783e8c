// Makes the Nth change to a file go wrong, as a full disk or a killed process would.
import fs from 'node:fs/promises';
import { append, save } from 'npy-wasm';
import { counting, dict, npy } from './build.js';

const probe = await fs.open(new URL(import.meta.url));
const FileHandle = Object.getPrototypeOf(probe);
await probe.close();

/**
 * Calls `fail` in place of change number `n`. If `torn`, a write puts half its bytes first.
 * Returns a function that ends this, and tells whether the fault happened.
 */
export function injectFault(n, torn, fail) {
  const patched = [
    [FileHandle, 'write'],
    [FileHandle, 'truncate'],
    [FileHandle, 'datasync'],
    [fs, 'rename'],
  ];
  let count = 0;
  const restorers = patched.map(([owner, name]) => {
    const original = owner[name];
    owner[name] = async function (...args) {
      if (count++ !== n) return original.apply(this, args);
      if (name === 'write' && torn(args[2])) await original.apply(this, args.with(2, args[2] >> 1));
      return fail();
    };
    return () => (owner[name] = original);
  });
  return () => (restorers.forEach((restore) => restore()), count > n);
}

const rows = counting(3000, 200);
const many = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`m${i}`, [i]]));

/** Each has the file's old content, the change, and a further change to make after a crash. */
export const SCENARIOS = {
  save: {
    before: (path) => save(path, { a: [1] }),
    change: (path) => save(path, { rows, b: [2] }),
    next: (path) => append(path, { z: [9] }),
  },
  rows: {
    before: (path) => save(path, counting(9, 200)),
    change: (path) => append(path, rows),
    next: (path) => append(path, counting(1, 200)),
  },
  rewrite: {
    before: (path) => fs.writeFile(path, npy(dict('<i4', '(0, 200)'))),
    change: (path) => append(path, rows),
    next: (path) => append(path, counting(1, 200)),
  },
  members: {
    before: (path) => save(path, { a: [1] }),
    change: (path) => append(path, { rows, b: [2] }),
    next: (path) => append(path, { z: [9] }),
  },
  'members of a long directory': {
    before: (path) => save(path, many),
    change: (path) => append(path, { rows }, { compress: true }),
    next: (path) => append(path, { z: [9] }),
  },
};
