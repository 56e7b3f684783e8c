import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './helpers.js';

export const NPY = fileURLToPath(new URL('../../js/cli/npy.js', import.meta.url));

/** A scratch folder that holds `files`, and ways to run the command in it. */
export function workspace(t, files = {}) {
  const path = scratchFolder(t);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(path(name), bytes);
  /** A string is split at its spaces. */
  const start = (args, nodeArgs = []) =>
    spawn(
      process.execPath,
      [...nodeArgs, NPY, ...(typeof args === 'string' ? args.split(' ') : args)],
      { cwd: path() },
    );

  async function npy(args, input, nodeArgs) {
    const child = start(args, nodeArgs);
    child.stdin.on('error', () => {}).end(input);
    const [bytes, errors, [status]] = await Promise.all([
      buffer(child.stdout),
      buffer(child.stderr),
      once(child, 'close'),
    ]);
    return { status, bytes, out: bytes.toString(), err: errors.toString() };
  }
  return {
    npy,
    start,
    path,
    read: (name) => new Uint8Array(readFileSync(path(name))),
    list: (folder) => readdirSync(path(folder)).sort(),
  };
}
