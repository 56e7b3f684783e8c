// seeds.js FOLDER: writes a starting corpus for each fuzz target, from the fixtures. A module
// in seeds/ gives the corpus of the target that it is named after.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dict, npy, pack, pickled, zip } from '../support/build.js';
import { fixture, fixturePath } from '../support/helpers.js';

const files = (pattern) =>
  readdirSync(fixturePath(''))
    .filter((name) => pattern.test(name))
    .map(fixture)
    .filter(({ length }) => length < 4096);
const data = fixture('matrix.npy');

const seeds = {
  header: [
    ...files(/\.npy$/),
    npy(dict("[(u'\\x61' \"b\", ('|u1', {'a': -1.5e3}), 0x2L)] # c\n", '[1_0]')),
  ],
  zip: [
    ...files(/\.npz$/),
    zip([{ name: pack('\x80'), data, deflate: {}, descriptor: true }], {
      zip64: true,
      comment: 'c',
    }),
  ],
  gzip: [gzipSync(data), pack(gzipSync(data, { level: 0 }), gzipSync(new Uint8Array(300_000)))],
  pickle: [...files(/pickle|ragged|frame|string-dtype/), pickled('(U\x01aI-5\n(cm\nC\nK\x01o2t')],
  safetensors: files(/\.safetensors$/),
  slice: ['1:, ::-2, ..., None, -1', '[::-1, 2:9:3]'].map((slice) =>
    pack('\x15\x06\x07\x08', slice),
  ),
  text: ['# title\nx,"y"\r\n1,-2.5e3\n,nan\n', '1,5;2\n3;inf\n', ' 1 2\n 3 4\n'].map((table) =>
    pack(table),
  ),
};
const more = new URL('seeds/', import.meta.url);
for (const file of existsSync(more) ? readdirSync(more) : [])
  seeds[basename(file, '.js')] = (await import(new URL(file, more))).default;

for (const [target, inputs] of Object.entries(seeds)) {
  mkdirSync(`${process.argv[2]}/${target}`, { recursive: true });
  inputs.forEach((bytes, i) => writeFileSync(`${process.argv[2]}/${target}/seed-${i}`, bytes));
}
