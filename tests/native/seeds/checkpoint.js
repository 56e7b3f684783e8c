// Each file after the byte that fuzz_checkpoint.c takes its choices from.
import { readFileSync, readdirSync } from 'node:fs';
import { pack } from '../../support/build.js';
import { checkpoint, checkpointPath } from '../../support/checkpoints.js';
import { fixture } from '../../support/helpers.js';

const [TORCH, PICKLE, NPY] = [0, 8, 17];
const afterHeader = (npy) => npy.subarray(npy.indexOf(0x0a) + 1);
const withPurposes = (choice, bytes) =>
  [0, 2, 4, 6].map((purpose) => pack([choice + purpose, 1], bytes));

/** The .pkl files of a directory of fixtures. */
function readPickles(name) {
  const directory = new URL(`../../fixtures/${name}/`, import.meta.url);
  return readdirSync(directory)
    .filter((fileName) => fileName.endsWith('.pkl'))
    .map((fileName) => readFileSync(new URL(fileName, directory)));
}

export default [
  ...['libraries', 'torch-forms']
    .flatMap(readPickles)
    .flatMap((bytes) => withPurposes(PICKLE, bytes)),
  ...withPurposes(TORCH, pack(checkpoint('training-legacy.pt'), checkpoint('module-legacy.pt'))),
  ...readdirSync(checkpointPath('')).flatMap((name) => {
    if (name.endsWith('legacy.pt')) return withPurposes(TORCH, checkpoint(name));
    if (name.endsWith('.npy')) return withPurposes(NPY, afterHeader(checkpoint(name)));
    return /\.pkl$|^plain/.test(name) ? withPurposes(PICKLE, checkpoint(name)) : [];
  }),
  ...withPurposes(NPY, afterHeader(fixture('pickle-4.npy'))),
];
