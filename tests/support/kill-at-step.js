// Preloaded with `node --import`. Kills the process before its KILL_AT_STEP-th change to a file.
import fs from 'node:fs/promises';

const probe = await fs.open(new URL(import.meta.url));
const FileHandle = Object.getPrototypeOf(probe);
await probe.close();

let remainingSteps = Number(process.env.KILL_AT_STEP);
for (const [owner, names] of [
  [FileHandle, ['write', 'truncate']],
  [fs, ['rename', 'link', 'unlink', 'chmod']],
]) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (...args) {
      if (remainingSteps-- === 0) process.kill(process.pid, 'SIGKILL');
      return original.apply(this, args);
    };
  }
}
