// Prints each array of the file on standard input as JSON: { name: [dtype, values] }.
import { buffer } from 'node:stream/consumers';
import { loadAll, toList } from 'npy-wasm';

const arrays = await loadAll(await buffer(process.stdin));
const described = [...arrays].map(([name, array]) => [name, [array.dtype, toList(array)]]);
const spell = (_, value) => (typeof value === 'bigint' || Number.isNaN(value) ? `${value}` : value);
console.log(JSON.stringify(Object.fromEntries(described), spell));
