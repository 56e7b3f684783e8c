// Compiled with Node's types and without the DOM's, and never run.
import { createReadStream, createWriteStream, readFileSync } from 'node:fs';
import { load, parse, save } from 'npy-wasm';

const array = parse(readFileSync('x.npy'));
await save(createWriteStream('y.npy'), array);
await save(new URL('y.npy', import.meta.url), await load(createReadStream('x.npy')));
await load(await fetch('x.npy'));

// @ts-expect-error: a missing DOM type must not turn the target into `any`
await save(1, array);
