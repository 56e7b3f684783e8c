// Runs scripts that use the library in a process of their own.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from './server.js';

/** The arguments of `node`. The script has `fs`, `args` and the writing calls in scope. */
export const getScriptArguments = (body, args = [], flags = []) => [
  ...flags,
  '--input-type=module',
  '-e',
  `import fs from 'node:fs';
   import { append, convert, createWriter, save, unpack } from 'npy-wasm';
   const args = process.argv.slice(1);
   ${body}`,
  ...args,
];

export const runScript = (body, args, flags, env) =>
  promisify(execFile)(process.execPath, getScriptArguments(body, args, flags), {
    cwd: ROOT,
    env: { ...process.env, ...env },
  });

export const getPermissionFlags = (directory) => [
  '--permission',
  '--allow-fs-read=*',
  `--allow-fs-write=${directory}/*`,
];

/** Resolves to false if the script ended before it reached that step. */
export function killAtStep(step, body, args, flags = []) {
  const preload = ['--import', new URL('kill-at-step.js', import.meta.url).href];
  return runScript(body, args, [...flags, ...preload], { KILL_AT_STEP: step }).then(
    () => false,
    (error) => error.signal === 'SIGKILL' || Promise.reject(error),
  );
}
