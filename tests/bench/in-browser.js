import { measure } from './measure.js';

const host = {
  sourceOf: async (file) => new Blob([await (await fetch(`/${file}`)).arrayBuffer()]),
  readFile: async (blob) => new Uint8Array(await blob.arrayBuffer()),
  newTarget: async () =>
    (await navigator.storage.getDirectory()).getFileHandle('out.npz', { create: true }),
  async writeFile(handle, bytes) {
    const writable = await handle.createWritable();
    await writable.write(bytes);
    await writable.close();
  },
};
globalThis.measureRow = (row) => measure(row, host);
