// Starts JupyterLab and marimo, each with the wheel installed and with settings of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../../support/helpers.js';
import { ROOT } from '../../support/server.js';
import { eventually } from '../harness.js';

const run = (script, ...args) =>
  execFileSync(path.join(ROOT, script), args, { encoding: 'utf8' }).trim();

/** A copy of the examples, since notebooks are saved unasked, and a Python that has the package. */
function install(t, environment) {
  const inFolder = scratchFolder(t);
  for (const part of ['examples/notebooks', 'examples/gallery.npz'])
    cpSync(path.join(ROOT, part), inFolder(part), { recursive: true });
  run('tests/python/install', environment, inFolder('venv'));
  return inFolder;
}

function startPython(t, inFolder, args, env) {
  const server = spawn(inFolder('venv/bin/python'), args, {
    cwd: inFolder('examples'),
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stopped = once(server, 'exit');
  t.after(() => (server.kill(), stopped));
  return server;
}

async function newPage(t, site) {
  const page = await site.newPage(t, { viewport: { width: 1300, height: 1400 } });
  // The host's own errors are not the viewer's, and nothing that it wants from the web is needed.
  page.removeAllListeners('pageerror');
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  return page;
}

function addDenoKernel(inFolder) {
  const deno = [path.join(ROOT, 'wasm/toolchain/conda-run'), 'deno=2.8.0', 'deno'];
  execFileSync(deno[0], [...deno.slice(1), '--version']);
  for (const part of ['js', 'wasm'])
    cpSync(path.join(ROOT, part), inFolder(part), { recursive: true });
  const argv = [...deno, 'jupyter', '--kernel', '--conn', '{connection_file}'];
  mkdirSync(inFolder('kernels/deno'), { recursive: true });
  writeFileSync(
    inFolder('kernels/deno/kernel.json'),
    JSON.stringify({ argv, display_name: 'Deno', language: 'typescript' }),
  );
}

export async function startJupyter(t, site, { deno = false } = {}) {
  const inFolder = install(t, 'jupyter');
  if (deno) addDenoKernel(inFolder);
  const base = run('tests/python/environment', 'jupyter');
  const env = {
    JUPYTER_TOKEN: randomUUID(),
    // A virtual environment sees its base's packages, but not its base's data.
    JUPYTERLAB_DIR: `${base}/share/jupyter/lab`,
    JUPYTER_PATH: `${base}/share/jupyter`,
    DENO_NO_UPDATE_CHECK: '1',
    IPYTHONDIR: inFolder('ipython'),
  };
  for (const kind of ['CONFIG', 'DATA', 'RUNTIME']) env[`JUPYTER_${kind}_DIR`] = inFolder();
  mkdirSync(inFolder('kernels/python3'), { recursive: true });
  const argv = [inFolder('venv/bin/python'), '-m', 'ipykernel', '-f', '{connection_file}'];
  writeFileSync(
    inFolder('kernels/python3/kernel.json'),
    JSON.stringify({ argv, display_name: 'Python 3', language: 'python' }),
  );
  env.JUPYTER_PATH = [inFolder(), env.JUPYTER_PATH].join(path.delimiter);
  const options = [
    ...['--no-browser', '--ip=127.0.0.1', '--port=0', '--expose-app-in-browser'],
    ...['--LabApp.news_url=None', '--LabApp.extension_manager=readonly'],
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    ...(process.getuid?.() === 0 ? ['--allow-root'] : []),
  ];
  const { pid } = startPython(t, inFolder, ['-m', 'jupyterlab', ...options], env);
  const { url } = await eventually(() =>
    JSON.parse(readFileSync(inFolder(`jpserver-${pid}.json`))),
  );

  const page = await newPage(t, site);
  const visit = (place) => eventually(() => page.goto(`${url}${place}?token=${env.JUPYTER_TOKEN}`));
  const command = (...args) =>
    page.evaluate(
      ([name, given]) => window.jupyterapp.commands.execute(name, given).then(() => {}),
      args,
    );
  async function runNotebook(notebook) {
    await visit(`lab/tree/notebooks/${notebook}`);
    await page.waitForFunction(
      () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle',
    );
    // Cells that are run while the session is still starting are skipped.
    await eventually(async () => {
      await command('notebook:run-all-cells');
      assert.doesNotMatch(`${await page.locator('.jp-InputPrompt').allTextContents()}`, /\[ ]/);
    });
  }
  return { page, visit, command, runNotebook, inRoot: (name) => inFolder(`examples/${name}`) };
}

/** Runs the example notebook as an app, after `edit` has changed its text. */
export async function startMarimo(t, site, edit) {
  const inFolder = install(t, 'marimo-needs');
  const notebook = inFolder('examples/notebooks/marimo_notebook.py');
  writeFileSync(notebook, edit(readFileSync(notebook, 'utf8')));
  const args = ['-m', 'marimo', 'run', '--headless', '--host=127.0.0.1', notebook];
  const server = startPython(t, inFolder, args, {
    PYTHONPATH: `${run('tests/python/environment', 'marimo')}/lib/python3.13/site-packages`,
    PYTHONUNBUFFERED: '1',
    HOME: inFolder(),
    MARIMO_SKIP_UPDATE_CHECK: '1',
  });
  let output = '';
  server.stdout.on('data', (text) => (output += text));
  const port = await eventually(() => /URL\S*: \S*http:\/\/[\w.]+:(\d+)/.exec(output)[1]);
  const page = await newPage(t, site);
  await eventually(() => page.goto(`http://127.0.0.1:${port}`));
  return page;
}
