// The commands on the formats that are only read.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { workspace } from './support/cli.js';
import { field, gguf, initializer, onnx } from './support/models.js';

const Q8_0 = 8;
const FLOAT = 1;
/** A scale of 1 as a float16, then 32 values. */
const block = Uint8Array.of(0, 0x3c, ...Array(32).fill(3));
const checkpoint = (name) => readFileSync(new URL(`fixtures/checkpoints/${name}`, import.meta.url));

const FILES = {
  'q.gguf': gguf({
    entries: [
      ['seed', 'u64', 2n ** 63n],
      ['tokens', 'array', ['string', Array.from({ length: 1000 }, (_, i) => `t${i}`)]],
    ],
    tensors: [{ name: 'w', shape: [1, 32], type: Q8_0, data: block }],
  }),
  'm.onnx': onnx(initializer('w', FLOAT, [2], field(9, Float32Array.of(1, 2)))),
  't.pt': checkpoint('module.pt'),
  'j.joblib': checkpoint('plain.joblib'),
};

test('info shows quantisation, and cuts long metadata', async (t) => {
  const { npy } = workspace(t, FILES);
  const { out } = await npy('info q.gguf');
  assert.match(out, /^w +float32 \(Q8_0\) +\(1, 32\) +32 +128 B +34 B$/m);
  assert.match(out, /^metadata seed: 9223372036854775808$/m);
  assert.match(out, /^metadata tokens: \["t0", .*"t11", and 988 more\]$/m);
  assert.equal(JSON.parse((await npy('info --json q.gguf')).out).metadata.tokens.length, 1000);
  assert.match((await npy('show q.gguf --slice 0,:2')).out, /from Q8_0\narray\(\[3\., 3\.\]/);
});

test('every command reads them', async (t) => {
  const { npy } = workspace(t, FILES);
  const succeeds = async (line) => {
    const { status, err } = await npy(line);
    assert.equal(status, 0, `${line}: ${err}`);
  };
  for (const command of ['info', 'show', 'stats', 'verify'])
    await succeeds(`${command} ${Object.keys(FILES).join(' ')}`);
  for (const name of ['q.gguf', 'm.onnx', 't.pt']) {
    await succeeds(`unpack ${name} ${name}.d`);
    await succeeds(`pack ${name}.safetensors ${name}.d`);
    await succeeds(`diff ${name} ${name}.safetensors`);
  }
});
