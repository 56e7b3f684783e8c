// Checks the files under a folder against the reference reader of each format.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { open } from 'npy-wasm';
import { assertAgrees, describe, describeFile } from '../support/canonical.js';
import { compareCheckpoint } from './checkpoints.js';
import { callPython } from './python.js';

const byName = (arrays) => arrays.toSorted(([a], [b]) => (a < b ? -1 : 1));

async function compareModel(file, { arrays, metadata }) {
  assertAgrees(byName(await describeFile(file)), byName(arrays));
  const opened = await open(file);
  await opened.close();
  const entries = describe(new Map(Object.entries(opened.metadata))).dict;
  if (metadata) assertAgrees(byName(entries), byName(metadata.dict ?? []));
}

/** Those with a `module` are described by one run of Python, and then compared. */
const ORACLES = [
  {
    pattern: /\.np[yz]$/i,
    module: 'cases',
    compare: async (file, { arrays }) => assertAgrees(await describeFile(file), arrays),
  },
  {
    pattern: /\.(gguf|onnx|safetensors|safetensors\.index\.json)$/i,
    module: 'models',
    compare: compareModel,
  },
  {
    pattern:
      /(\.(pth?|ckpt|jit|model|pkl|pickle|joblib)(\.(tar|gz|gzip|bz2|xz|z))?|pytorch_model[^/]*\.bin|joblib[^/]*\.gz)$/i,
    compare: compareCheckpoint,
  },
];

/** Yields { name, outcome, note } for each file. The outcome is passed, failed or skipped. */
export async function* compareFiles(folder) {
  const all = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .sort();
  for (const oracle of ORACLES) {
    const { module, compare } = oracle;
    const names = all.filter(
      (name) => ORACLES.find(({ pattern }) => pattern.test(name)) === oracle,
    );
    const files = names.map((name) => path.resolve(folder, name));
    const answers = module && files.length ? callPython('describe_files', [files], module) : [];
    for (const [i, name] of names.entries()) {
      try {
        const note = answers[i]?.error
          ? `its reference reader says ${answers[i].error}`
          : await compare(files[i], answers[i]);
        const isSkipped = answers[i]?.error || note?.startsWith('refused');
        yield { name, outcome: isSkipped ? 'skipped' : 'passed', note };
      } catch (difference) {
        yield { name, outcome: 'failed', note: difference.message.slice(0, 2000) };
      }
    }
  }
}
