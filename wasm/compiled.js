// Built by `make`. Do not edit.
export { default as checkpoint } from './checkpoint.wasm';
export { default as chunks } from './chunks.wasm';
export { default as compare } from './compare.wasm';
export { default as deflate } from './deflate.wasm';
export { default as gguf } from './gguf.wasm';
export { default as input } from './input.wasm';
export { default as onnx } from './onnx.wasm';
export { default as read } from './read.wasm';
export { default as shards } from './shards.wasm';
export { default as shuffle } from './shuffle.wasm';
export { default as sparse } from './sparse.wasm';
export { default as summary } from './summary.wasm';
export { default as text } from './text.wasm';
export { default as values } from './values.wasm';
export { default as write } from './write.wasm';
