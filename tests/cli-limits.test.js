// Small files that would cost gigabytes, at a smaller scale: a heap of 64 MB, and limits to match.
import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { encode } from 'npy-wasm';
import { workspace } from './support/cli.js';
import { objectNpy } from './support/object-npy.js';

const HEAP = ['--max-old-space-size=64'];
const LIMITS = '--limit decodedBytes=1e7 --limit values=1e5 --limit members=1e3';

const COSTLY = {
  'wide.csv.gz': `${'name,'.repeat(3e6)}a\n${'1,'.repeat(3e6)}1\n`,
  'many.npy.gz': Buffer.alloc(128 * 3e5, encode(new Uint8Array())),
  'padded.index.json.gz': `{"weight_map":{},"x":[${'{},'.repeat(5e6)}{}]}`,
  'dicts.npy.gz': objectNpy([Array.from({ length: 2e5 }, () => ({}))], true),
};

test('a costly file is refused at a limit, and does not exhaust the heap', async (t) => {
  const files = Object.entries(COSTLY).map(([name, bytes]) => [
    name,
    gzipSync(bytes, { level: 1 }),
  ]);
  const { npy } = workspace(t, Object.fromEntries(files));
  const names = Object.keys(COSTLY);
  const refusals = async (line) => {
    const { status, err } = await npy(`${line} ${LIMITS}`, undefined, HEAP);
    assert.ok(status === 1 || status === 2, `${line}: ${err}`);
    return names.filter((name) => new RegExp(`"${name}".*over the limit`).test(err)).length;
  };
  for (const command of ['info', 'show --json', 'stats', 'verify'])
    assert.equal(await refusals(`${command} ${names.join(' ')}`), names.length, command);
  for (const name of names) {
    assert.equal(await refusals(`convert ${name} out.npz`), 1, name);
    assert.equal(await refusals(`diff ${name} ${name}`), 1, name);
  }
});
