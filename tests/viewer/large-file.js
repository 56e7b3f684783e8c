import { closeSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { bytesOf, dict, npy } from '../support/build.js';

/**
 * Writes a float32 .npy that takes little disk: zeros, but for runs of `[flat index, values]`.
 */
export function writeLargeFile(file, shape, runs = []) {
  const header = npy(dict('<f4', `(${shape},)`));
  const descriptor = openSync(file, 'w');
  writeSync(descriptor, header);
  ftruncateSync(descriptor, header.length + 4 * shape.reduce((a, b) => a * b));
  for (const [index, values] of runs)
    writeSync(
      descriptor,
      bytesOf(Float32Array.from(values)),
      0,
      undefined,
      header.length + 4 * index,
    );
  closeSync(descriptor);
}
