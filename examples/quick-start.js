// npm start [-- FILE]: shows what a file holds, then writes it as a .npz and reads that back.
import { encode, format, loadAll, parseAll } from 'npy-wasm';

const arrays = await loadAll(process.argv[2] ?? new URL('sample.npz', import.meta.url));
for (const [name, array] of arrays) console.log(`${JSON.stringify(name)}\n${format(array)}\n`);

const writable = new Map([...arrays].filter(([, { dtype }]) => dtype !== 'object'));
const bytes = encode(writable, { compress: true });
console.log(
  `Wrote ${writable.size} arrays in ${bytes.length} bytes, and read back ${parseAll(bytes).size}.`,
);
