// The part of io/ and the layers below it that every read has. See js/formats/core.js.
export { Job } from '../base/job.js';
export { runSync } from '../base/run-sync.js';
export { Inflater } from '../wasm/codecs.js';
export { dtypeNamed } from '../wasm/dtype.js';
export { convertItems } from '../wasm/items.js';
export { isUnfinishedAppend } from './append-note.js';
export { seekable } from './spool.js';
