// The entry point for Node, Deno and Bun: the same API, with paths and Node streams.
import { host } from './base/host.js';

/** @type {Promise<import('./base/host.js').Files> | undefined} */
let files;
host.files = () => (files ??= import('./io/node/files.js'));
host.threads = () => import('./io/node/threads.js');
host.nextTurn = () => new Promise((resolve) => setImmediate(resolve));

export * from './index.js';
