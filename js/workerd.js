// The entry point for Cloudflare's workerd, which does not compile bytes while it handles a
// request. There, importing a .wasm file gives a compiled module.
import * as modules from '../wasm/compiled.js';
import { host } from './base/host.js';
import { precompiled } from './wasm/runtime.js';

Object.assign(precompiled, modules);
// Compatibility dates before 2025-08-15 have no MessageChannel.
host.nextTurn = () => new Promise((resolve) => setTimeout(resolve));

export * from './index.js';
