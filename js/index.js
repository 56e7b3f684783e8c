// The entry point for browsers and bundlers.
export { diff, loadDiff } from './api/diff.js';
export { loadStats, stats } from './api/stats.js';
export { verify } from './api/verify.js';
export { append } from './api/append.js';
export * from './api/helpers.js';
export { convert } from './api/convert.js';
export { createWriter } from './api/create-writer.js';
export { encodeText } from './api/encode-text.js';
export { encode } from './api/encode.js';
export { formats } from './api/formats.js';
export { NpyError } from './base/errors.js';
export { load, loadAll } from './api/load.js';
export { open } from './api/open.js';
export { pack } from './api/pack.js';
export { parse, parseAll } from './api/parse.js';
export { parseText } from './api/parse-text.js';
export { save } from './api/save.js';
export { unpack } from './api/unpack.js';
