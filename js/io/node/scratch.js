// Scratch storage in a temporary file. It has no name once it is open, so nothing is left behind.
/** @import { Scratch } from '../scratch.js' */
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { io } from '../failures.js';
import { closeWhenCollected } from './finalizer.js';
import { uniqueName, writeAll } from './paths.js';

/** @type {(binSize: number) => Promise<Scratch>} */
export async function openScratch(binSize) {
  const file = path.join(os.tmpdir(), `npy-${uniqueName()}.tmp`);
  const handle = await fs.open(file, 'wx+', 0o600);
  await fs.unlink(file);
  /** @type {number[]} */
  const sizes = [];
  return {
    async add(bin, bytes) {
      const size = sizes[bin] ?? 0;
      sizes[bin] = size + bytes.length;
      await writeAll(handle, bytes, bin * binSize + size);
    },
    take: (bin, target) =>
      io(async () => {
        const { bytesRead } = await handle.read(target, 0, target.length, bin * binSize);
        if (bytesRead < target.length) throw new Error(`a short read of ${file}`);
      }),
    close: closeWhenCollected(handle),
  };
}
