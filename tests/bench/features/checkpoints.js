// PyTorch checkpoints and joblib files. The argument is a seed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { convert, loadAll } from 'npy-wasm';
import { race } from '../measure.js';
import { PYTHON, ratio, run } from '../shared.js';

const NPY = fileURLToPath(new URL('../../../js/cli/npy.js', import.meta.url));
const seed = Number(process.argv[2] ?? 1);
const folder = fs.mkdtempSync(path.join(tmpdir(), 'npy-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const inFolder = (name) => path.join(folder, name);
const python = (code) => run(PYTHON, ['-c', code], { cwd: folder });
const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);

const IMPORTS = 'import torch, safetensors.torch';
const TO_HALF =
  "safetensors.torch.save_file({k: v.half() for k, v in torch.load('model.pt').items()}, 'theirs.safetensors')";

const theirs = JSON.parse(
  python(`${IMPORTS}, joblib, json, timeit
torch.manual_seed(${seed})
shapes = [(30000, 768)] + [(768, 768), (768,), (3072, 768), (3072,), (768, 3072), (768,)] * 10
model = {f'layer.{i}': torch.randn(shape) for i, shape in enumerate(shapes)}
torch.save(model, 'model.pt')
torch.save({f'{i}': torch.randn(64) for i in range(5000)}, 'many.pt')
joblib.dump({k: v.numpy() for k, v in model.items()}, 'model.joblib')
best = lambda work: 1000 * min(timeit.repeat(work, number=1, repeat=3))
print(json.dumps({
    'half': best(lambda: ${TO_HALF}),
    'load': best(lambda: torch.load('model.pt')),
    'many': best(lambda: torch.load('many.pt')),
    'joblib': best(lambda: joblib.load('model.joblib')),
}))`),
);
const ours = await race({
  half: () => convert(inFolder('model.pt'), inFolder('ours.safetensors'), { dtype: 'float16' }),
  load: () => loadAll(inFolder('model.pt')),
  many: () => loadAll(inFolder('many.pt')),
  joblib: () => loadAll(inFolder('model.joblib')),
});
for (const [key, work, against] of [
  ['half', '305 MB checkpoint to float16 safetensors', '`torch.load`, `half`, `save_file`'],
  ['load', '`loadAll` of that checkpoint', '`torch.load`'],
  ['many', '`loadAll` of 5,000 small tensors', '`torch.load`'],
  ['joblib', '`loadAll` of a 305 MB joblib file', '`joblib.load`'],
])
  print(work, against, ratio(theirs[key], ours[key]));

const commands = await race({
  theirs: () => run(PYTHON, ['-c', `${IMPORTS}; ${TO_HALF}`], { cwd: folder }),
  ours: () =>
    run(
      process.execPath,
      [NPY, 'convert', 'model.pt', 'ours.safetensors', '--dtype', 'float16', '--force'],
      { cwd: folder },
    ),
});
print(
  'The conversion as a command',
  'the same as a Python script',
  ratio(commands.theirs, commands.ours),
);
