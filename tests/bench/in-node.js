// in-node.js FOLDER ROW: measures one row, in a process of its own.
import fs from 'node:fs/promises';
import path from 'node:path';
import zlib from 'node:zlib';
import { measure } from './measure.js';

const [folder, row] = process.argv.slice(2);
const target = path.join(folder, 'out.npz');
const host = {
  zlib,
  sourceOf: (file) => path.resolve(folder, file),
  async readFile(file) {
    const { buffer, byteOffset, length } = await fs.readFile(file);
    return new Uint8Array(buffer, byteOffset, length);
  },
  newTarget: () => fs.rm(target, { force: true }).then(() => target),
  writeFile: fs.writeFile,
};
console.log(JSON.stringify(await measure(JSON.parse(row), host)));
