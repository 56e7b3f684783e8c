// Compares a PyTorch, pickle or joblib file with its reference reader.
import { open } from 'npy-wasm';
import { assertAgrees, describeFile } from '../support/canonical.js';
import { callPython } from './python.js';

/** The forms that docs/checkpoints.md lists as refused. */
const REFUSED = /tar form|model\.json|\.pt2|compressed with|before 0\.10/;

/** Resolves to a short account of the file, and rejects on any difference. */
export async function compareCheckpoint(path) {
  let file;
  try {
    file = await open(path);
  } catch (error) {
    if (error.code === 'unsupported' && REFUSED.test(error.reason))
      return `refused: ${error.reason}`;
    throw error;
  }
  await file.close();
  const expected = callPython('describe_file', [path, file.format === 'torch'], 'checkpoints');
  assertAgrees(await describeFile(path), expected, path);
  return `${expected.length} arrays equal`;
}
