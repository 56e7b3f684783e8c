/// <reference lib="esnext.disposable" preserve="true" />

// The public API. The manual is in docs/.

export * from './types/analysis.js';
export * from './types/arrays.js';
export * from './types/errors.js';
export * from './types/formats.js';
export * from './types/helpers.js';
export * from './types/io.js';
export * from './types/python.js';
export * from './types/reading.js';
export type { Result } from './types/results.js';
export * from './types/sources.js';
export * from './types/text.js';
export * from './types/writing.js';
