import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/server.js';
import { addMainJob, createProject, pack, run } from './project.js';

/** Commits the working tree to a new repository, so that uncommitted changes are tested too. */
async function gitUrl(folder) {
  const repository = path.join(folder, 'npy-wasm.git');
  const git = (...args) => run(ROOT, 'git', '--git-dir', repository, '--work-tree', ROOT, ...args);
  await run(folder, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await git(...identity, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Working tree');
  return `git+${pathToFileURL(repository)}`;
}

// With any of these, npm runs code on install, or builds a git dependency with its dev tools.
const INSTALL_SCRIPT = /^((pre|post)?install|prepare|prepack|build)$/;

for (const [origin, specIn] of Object.entries({ 'npm pack': pack, 'a git URL': gitUrl })) {
  test(`installed from ${origin}, it runs the main job with nothing built`, async (t) => {
    const folder = await createProject(t, specIn);
    const manifest = path.join(folder, 'node_modules/npy-wasm/package.json');
    const scripts = Object.keys(JSON.parse(readFileSync(manifest)).scripts);
    assert.deepEqual(
      scripts.filter((name) => INSTALL_SCRIPT.test(name)),
      [],
    );
    const { expected, reportOf } = await addMainJob(t, folder);
    assert.deepEqual(await reportOf(process.execPath, 'import.js'), expected);
  });
}
