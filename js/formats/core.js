// The code that every read has. Each module that is loaded by import() imports this file, or the
// core.js of its own layer, and takes nothing from it.
//
// esbuild puts files in one chunk only if the same such modules reach them. Without these imports
// it cuts the reader into thirty chunks, which together are 6 kB larger once compressed.
export * from '../engine/core.js';
export { openContainer } from './container.js';
export { READ_RULES } from './options.js';
