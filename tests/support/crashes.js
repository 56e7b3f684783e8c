import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { SCENARIOS } from './faults.js';

/** Kills a process at each step of a scenario in turn. Returns the files that this leaves. */
export async function crashAtEveryStep(name, inFolder, env = {}) {
  const script = fileURLToPath(new URL('crash.js', import.meta.url));
  const crashed = [];
  await SCENARIOS[name].before(inFolder('old'));
  for (let n = 0; ; n++) {
    const path = inFolder(`step-${n}`);
    await SCENARIOS[name].before(path);
    const { status, stderr } = spawnSync(process.execPath, [script, name, path, n], {
      env: { ...process.env, ...env },
    });
    assert.equal(`${stderr}`, '');
    if (status === 0) return { old: inFolder('old'), changed: path, crashed };
    crashed.push(path);
  }
}
