// make bench-growth: how time and memory grow when an input is ten times as large. Linear is 10x.
import { writeFileSync } from 'node:fs';
import { encode } from 'npy-wasm';
import { dict, npy, pack, pickled, zip } from '../support/build.js';
import { inRoot, ratio, run, startTable } from './shared.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const named = (count) => new Map(times(count, (i) => [`a${i}`, Uint8Array.of(1)]));

const INPUTS = {
  'Record fields': [
    20_000,
    (n) => npy(dict(`[${times(n, (i) => `('f${i}', 'u1')`)}]`, '(0,)'), undefined, 2),
  ],
  'Zip members': [50_000, (n) => encode(named(n))],
  'safetensors tensors': [50_000, (n) => encode(named(n), { format: 'safetensors' })],
  'Arrays one after another': [20_000, (n) => Buffer.concat(times(n, () => encode([1])))],
  'Pickles one after another': [5_000, (n) => Buffer.concat(times(n, () => pickled('N')))],
  'Pickled values': [200_000, (n) => pickled(`](${']K\x01a'.repeat(n)}e`)],
  Strings: [500_000, (n) => encode(times(n, (i) => `s${i}`))],
  'Empty deflate blocks': [
    1_000_000,
    (n) =>
      zip([
        {
          name: 'a',
          data: pack('x'),
          method: 8,
          stored: pack('\0\0\0\xff\xff'.repeat(n), '\x01\x01\0\xfe\xffx'),
        },
      ]),
  ],
  'Fortran elements': [
    5_000_000,
    (n) =>
      encode(
        { a: { data: new Float32Array(n), shape: [n / 1000, 1000] } },
        { order: 'F', compress: true },
      ),
  ],
};

const SCRIPT = `import { loadAll } from 'npy-wasm';
  await loadAll('examples/sample.npz');
  const [start, memory] = [performance.now(), process.resourceUsage().maxRSS];
  await loadAll(process.argv[1]);
  console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS - memory]));`;

const path = inRoot('.build/growth');
const print = startTable('Growth', ['Input', 'From', 'Time', 'Memory']);
for (const [title, [count, make]] of Object.entries(INPUTS)) {
  const [small, large] = [count, 10 * count].map((n) => {
    writeFileSync(path, make(n));
    // Through a shell, since Linux would pass this process's peak memory on to a direct child.
    return JSON.parse(
      run('sh', [
        '-c',
        '"$@"; exit',
        '-',
        process.execPath,
        '--input-type=module',
        '-e',
        SCRIPT,
        path,
      ]),
    );
  });
  print([title, count.toLocaleString('en'), ratio(large[0], small[0]), ratio(large[1], small[1])]);
}
