import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { addMainJob, createProject } from '../package/project.js';

const workerd = createRequire(import.meta.url)('workerd');

/** Bundles with Wrangler's conditions, and like Wrangler leaves each .wasm a module of its own. */
async function bundle(folder) {
  await build({
    absWorkingDir: folder,
    entryPoints: { main: 'workerd.js' },
    outdir: 'worker',
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  return readdirSync(path.join(folder, 'worker')).filter((name) => name.endsWith('.wasm'));
}

/** The worker can reach nothing but the samples' server. */
const configuration = (binaries, date, samples) => `
  using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (
    services = [
      (name = "samples", external = (address = "${new URL(samples).host}", http = ())),
      (name = "main", worker = (
        compatibilityDate = "${date}",
        globalOutbound = "samples",
        bindings = [(name = "SAMPLES", text = "${samples}")],
        modules = [
          (name = "main.js", esModule = embed "worker/main.js"),
          ${binaries.map((name) => `(name = "${name}", wasm = embed "worker/${name}")`)}
        ],
      )),
    ],
    sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
  );`;

test(`workerd ${workerd.version}`, { timeout: 300_000 }, async (t) => {
  const folder = await createProject(t);
  const { expected, samples } = await addMainJob(t, folder);
  const binaries = await bundle(folder);

  for (const date of ['2024-01-01', workerd.compatibilityDate]) {
    await t.test(`compatibility date ${date}`, async (t) => {
      const file = path.join(folder, 'config.capnp');
      writeFileSync(file, configuration(binaries, date, samples));
      const server = spawn(workerd.default, ['serve', file, '--control-fd=3', '--verbose'], {
        stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
      });
      t.after(() => server.kill('SIGKILL'));
      const { port } = JSON.parse(await once(server.stdio[3], 'data'));
      const response = await fetch(`http://127.0.0.1:${port}`);
      assert.equal(response.status, 200);
      assert.deepEqual(await response.json(), expected.report);
    });
  }
});
