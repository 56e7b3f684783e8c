// A user's project outside the checkout, with the package installed in it.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT, folderHandler, serve } from '../support/server.js';

/** The environment of every program that is started: no update checks, and no telemetry. */
const QUIET = {
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
};

/** Returns a program's output, or throws with all that it printed. */
export async function run(cwd, program, ...args) {
  const options = { cwd, env: { ...process.env, ...QUIET }, timeout: 600_000 };
  try {
    return (await promisify(execFile)(program, args, options)).stdout;
  } catch (error) {
    throw new Error(error.message + error.stdout, { cause: error });
  }
}

/** Returns the path of the tarball that `npm pack` writes into `folder`. */
export async function pack(folder) {
  const [{ filename }] = JSON.parse(await run(folder, 'npm', 'pack', '--json', ROOT));
  return path.join(folder, filename);
}

/** Returns the project's folder, which lasts as long as test `t`. `specIn` gives what to install. */
export async function createProject(t, specIn = pack) {
  const parent = mkdtempSync(path.join(tmpdir(), 'npy-project-'));
  t.after(() => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));
  const folder = path.join(parent, 'project');
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(folder, 'npm', 'install', '--prefer-offline', await specIn(parent));
  return folder;
}

/**
 * Copies tests/hosts/app and NumPy's samples into a project, and serves the samples.
 * `expected` is NumPy's report, and `reportOf` runs a command line to get a runtime's.
 */
export async function addMainJob(t, folder) {
  const samplesFolder = path.join(folder, 'samples');
  cpSync(path.join(ROOT, 'tests/hosts/app'), folder, { recursive: true });
  mkdirSync(samplesFolder);
  const python = path.join(ROOT, 'tests/oracle/python');
  const expected = JSON.parse(await run(ROOT, python, 'tests/hosts/samples.py', samplesFolder));
  const { url: samples, close } = await serve(folderHandler(samplesFolder));
  t.after(close);
  const reportOf = async (...command) =>
    JSON.parse(await run(folder, ...command, samples, mkdtempSync(path.join(folder, 'out-'))));
  return { expected, samples, reportOf };
}
