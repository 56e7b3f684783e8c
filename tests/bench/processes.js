// What only a whole process shows: the `npy` command, and the cost of importing the library.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { loadDiff } from 'npy-wasm';
import { race } from './measure.js';
import { PYTHON, inRoot, ratio, run, startTable } from './shared.js';

/** A command, and the Python that does the same. Those that write must write equal files. */
const COMMANDS = [
  [
    'info layers.deflated.npz',
    "print([(name, a.shape) for name, a in np.load('layers.deflated.npz').items()])",
  ],
  [
    'stats large.npy',
    "a = np.load('large.npy'); print(a.min(), a.max(), a.mean(dtype='f8'), a.std(dtype='f8'))",
  ],
  [
    'convert layers.npz ours.safetensors --dtype float16',
    "from safetensors.numpy import save_file; save_file({name: a.astype('f2') for name, a in np.load('layers.npz').items()}, 'theirs.safetensors')",
  ],
  [
    'convert layers.npz ours.npz --compress',
    "np.savez_compressed('theirs.npz', **np.load('layers.npz'))",
  ],
];

export async function benchCommands(cwd) {
  const print = startTable('The command, with the start of each process', [
    'Work',
    'Against a NumPy script',
  ]);
  for (const [command, script] of COMMANDS) {
    const output = /ours\.\w+/.exec(command)?.[0];
    const { ours, theirs } = await race({
      ours() {
        if (output) rmSync(path.join(cwd, output), { force: true });
        run(process.execPath, [inRoot('js/cli/npy.js'), ...command.split(' ')], {
          cwd,
          stdio: 'pipe',
        });
      },
      theirs: () => run(PYTHON, ['-c', `import numpy as np; ${script}`], { cwd }),
    });
    if (output)
      assert.ok(
        (await loadDiff(path.join(cwd, output), path.join(cwd, output.replace('ours', 'theirs'))))
          .equal,
      );
    print([`\`npy ${command.replace(/ours/, 'out')}\``, ratio(theirs, ours)]);
  }
}

export function benchStartUp(folder) {
  const time = (module, parse) => {
    const script = `const bytes = (await import('node:fs')).readFileSync(process.argv[1]), start = performance.now();
      (await import('${module}')).${parse}(bytes);
      console.log(performance.now() - start);`;
    return Number(
      run(process.execPath, ['--input-type=module', '-e', script, path.join(folder, 'small.npy')]),
    );
  };
  const rounds = Array.from({ length: 11 }, () => [
    time('npy-wasm', 'parse'),
    time('numpy-ts/core', 'parseNpy'),
  ]);
  const [ours, theirs] = [0, 1].map(
    (side) => rounds.map((round) => round[side]).sort((a, b) => a - b)[5],
  );
  startTable('Start-up', ['Work', 'Against numpy-ts/core'])([
    'Import, and a first small parse',
    ratio(theirs, ours),
  ]);
}
