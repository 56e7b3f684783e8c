import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { convert, encode, open, parse, parseAll } from 'npy-wasm';
import { pack, safetensors } from './support/build.js';
import { fixture, npyError, scratchFolder } from './support/helpers.js';

const tensor = (start, end, dtype = 'U8', shape = [end - start]) => ({
  dtype,
  shape,
  data_offsets: [start, end],
});

test("output is the reference writer's, byte for byte", async () => {
  const bytes = fixture('model.safetensors');
  const { format, metadata } = await open(bytes);
  assert.deepEqual([format, metadata], ['safetensors', { format: 'np' }]);
  assert.deepEqual(encode(new Map([...parseAll(bytes)].reverse()), { format, metadata }), bytes);
  assert.deepEqual(Buffer.from(encode({}, { format })), safetensors('{}      '));
});

test('data is always written little-endian and row-major', () => {
  const bytes = encode(
    { a: parse(fixture('fortran.npy'), { order: 'keep' }) },
    { format: 'safetensors', dtype: '>i2' },
  );
  assert.deepEqual(parse(bytes), parse(fixture('fortran.npy')));
});

test('any valid JSON spelling is read', () => {
  const header =
    ' {"__metadata__":null, "\\ud83d\\ude00\\/" : {"extra":[1.5e3,true],"shape":[],"data_offsets":[0,1],"dtype":"U8"}}\n';
  assert.deepEqual([...parseAll(safetensors(header, 'x')).keys()], ['😀/']);
});

test('types that cannot be decoded are listed and copied', async (t) => {
  const inFolder = scratchFolder(t);
  const bytes = safetensors(
    JSON.stringify({ q: tensor(0, 3, 'F6_E2M3', [2, 2]) }).padEnd(64),
    'abc',
  );
  const file = await open(bytes);
  const { dtype, bytes: size } = await file.info('q');
  assert.deepEqual([dtype, size], ['float6_e2m3fn', 3]);
  await assert.rejects(file.read({ name: 'q' }), npyError('unsupported', /not decoded/));
  await convert(bytes, inFolder('a.safetensors'));
  assert.deepEqual(fs.readFileSync(inFolder('a.safetensors')), bytes);
  await assert.rejects(
    convert(bytes, inFolder('a.npz')),
    npyError('unsupported', /use safetensors/),
  );
});

for (const [bytes, code, message] of [
  [safetensors({ a: tensor(0, 2) }, 'x'), 'truncated', /end at byte/],
  [safetensors({ a: tensor(0, 1) }, 'xy'), 'format', /trailing bytes/],
  [safetensors({ a: tensor(1, 2) }, 'xy'), 'format', /gap/],
  [safetensors({ a: tensor(0, 2), b: tensor(1, 2) }, 'xy'), 'format', /overlaps/],
  [safetensors({ a: tensor(0, 2, 'F32', [1]) }, 'xy'), 'format', /do not span the 4 bytes/],
  [safetensors({ a: tensor(0, 1, 'F4', [1]) }, 'x'), 'format', /whole number of bytes/],
  [safetensors({ a: tensor(0, 1, 'C128') }, 'x'), 'unsupported', /"C128"/],
  [safetensors({ a: tensor(0, 0, 'U8', [2 ** 40, 2 ** 40]) }), 'format', /overflows/],
  [safetensors({ a: { dtype: 'U8' } }), 'format', /"shape"/],
  [safetensors({ __metadata__: { a: 1 } }), 'format', /not a string/],
  [
    safetensors(`{"a":${JSON.stringify(tensor(0, 0))},"a":${JSON.stringify(tensor(0, 0))}}`),
    'format',
    /twice/,
  ],
  [safetensors('{"a":1,}'), 'format', /malformed/],
  [safetensors("{'a':1}"), 'format', /key in quotes/],
  [safetensors('{"\\ud800":1}'), 'format', /surrogate/],
  [pack([100_000_001, 8], '{}'), 'limit', /100000000/],
]) {
  test(`refuses ${message}`, () => assert.throws(() => parseAll(bytes), npyError(code, message)));
}

test('what the format cannot hold is refused', () => {
  const format = 'safetensors';
  assert.throws(
    () => encode({ words: ['a'] }, { format }),
    npyError('unsupported', /cannot hold "words"/),
  );
  assert.throws(() => encode({ __metadata__: [1] }, { format }), npyError('argument', /reserves/));
  assert.throws(
    () => encode({ a: [1] }, { format, metadata: { n: 1 } }),
    npyError('argument', /strings to strings/),
  );
});

test('a header that is stuffed with values is refused at the limit', () => {
  const stuffed = (extra) => safetensors({ a: { ...tensor(0, 0), extra } });
  const limits = { values: 1000 };
  assert.equal(parseAll(stuffed(Array(450).fill({})), { limits }).size, 1);
  assert.throws(
    () => parseAll(stuffed(Array(500).fill({})), { limits }),
    npyError('limit', /limits.values/),
  );
  const keys = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [i, '']));
  assert.throws(
    () => parseAll(safetensors({ __metadata__: keys }), { limits }),
    npyError('limit', /limits.values/),
  );
});
