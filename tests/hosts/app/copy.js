import process from 'node:process';
import { load, save } from 'npy-wasm';

const [source, target] = process.argv.slice(2);
await save(target, await load(source));
