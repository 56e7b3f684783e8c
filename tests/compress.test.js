// Data that leads `compress: true` to each of its methods. tests/oracle compares sizes with NumPy's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { encode } from 'npy-wasm';
import { bytesOf } from './support/build.js';
import { seeded } from './support/random.js';

const random = seeded(1);
const mask = (length, share) => Uint8Array.from({ length }, () => random() < share);
const ramp = (length) => Uint8Array.from({ length }, (_, i) => i);
const wave = (i) => Math.round(100 * Math.sin((i % 700) / 90) * Math.cos(i / 50_000) + 128);
const joined = (...parts) => Uint8Array.from(Buffer.concat(parts));

const KINDS = {
  'a sparse mask': mask(600_000, 0.01),
  'a random mask': mask(300_000, 0.1),
  'an image as floats': Float32Array.from({ length: 100_000 }, (_, i) => wave(i) / 255),
  'token ids': Float64Array.from({ length: 50_000 }, () => Math.floor(50_000 ** random())),
  'a mask between ramps': joined(ramp(250_000), mask(250_000, 0.02), ramp(250_000)),
  'a mask, then its last rows repeated': joined(
    mask(400_000, 0.02),
    ...Array(20).fill(mask(10_000, 0.02)),
  ),
  'noise between ramps': joined(ramp(200_000), random.bytes(200_000), ramp(200_000)),
};

for (const [kind, data] of Object.entries(KINDS)) {
  test(`${kind} inflates with zlib, and is about as small as zlib makes it`, () => {
    const archive = bytesOf(encode({ a: data }, { compress: true }));
    const start = 30 + archive.readUInt16LE(26) + archive.readUInt16LE(28);
    const stored = archive.subarray(start, start + archive.readUInt32LE(18));
    const content = encode(data);
    assert.ok(inflateRawSync(stored).equals(content));
    const ratio = stored.length / deflateRawSync(content).length;
    assert.ok(ratio < 1.1, `${ratio}`);
  });
}
