// What Node's entry point loads on first need, to read and write paths.
export { editFile, mayBeReadWith, rewriteFile } from './edit-file.js';
export { listFolder } from './folder.js';
export { openSource } from './read-file.js';
export { getLocalDirectory, getTargetDirectory, streamSink } from './write-file.js';
export { openScratch } from './scratch.js';
