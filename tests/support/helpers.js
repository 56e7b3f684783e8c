import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { NpyError } from 'npy-wasm';

export const fixturePath = (name) =>
  fileURLToPath(new URL(`../fixtures/files/${name}`, import.meta.url));
export const fixture = (name) => new Uint8Array(readFileSync(fixturePath(name)));

/** Returns a function that names files in a folder, which is removed after test `t`. */
export function scratchFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), 'npy-test-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '') => path.join(folder, name);
}

/** For assert.throws and assert.rejects. */
export const npyError =
  (code, message = /./) =>
  (error) => {
    assert.ok(error instanceof NpyError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  };
