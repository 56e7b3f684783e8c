// Files that we know and do not read, so that an error can say what they are.
/* eslint-disable no-control-regex -- signatures are bytes */
import { NpyError } from '../base/errors.js';

const TO_NPZ = 'save its arrays with np.savez';

/** @type {[signature: RegExp, what: string, hint: string][]} */
const FILES = [
  [
    /^(\xef\xbf\xbd|\xc2\x93)NUMPY/,
    'a .npy file that was damaged by being handled as text',
    'transfer it as binary',
  ],
  [/^\x89HDF/, 'an HDF5 file, as h5py and Keras write', TO_NPZ],
  [/^MATLAB \d\.\d MAT-file/, 'a MATLAB file', TO_NPZ],
  [
    /^[^\0].{98}\0([0-7 ]{6}[0-7 ]?[\0 ]{1,2}){3}/s,
    'a tar archive, such as a .nemo model',
    'extract it, and open the files inside',
  ],
  [/^PAR1[\0-\x1f]/, 'a Parquet file', TO_NPZ],
  [
    /^(\xef\xbb\xbf)?\s*version https:\/\/git-lfs/,
    'a Git LFS pointer, not the file itself',
    'run git lfs pull',
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(!|\?xml|(html|head|body|error|h\d|title|meta|script|div|p|a)[\s>])/i,
    'an HTML or XML page, not an array file',
    'check that the URL is a direct download',
  ],
  [
    /^\s*\{.*("(modelTopology|weightsManifest)"|"format":\s*"(layers|graph)-model")/s,
    'a TensorFlow.js model',
    'load it with TensorFlow.js, and pass its weights to `save()`',
  ],
];

/** @type {[fileName: string, what: string, hint: string][]} */
const ZIPS = [
  ['model.weights.h5', 'a Keras model', TO_NPZ],
  ['xl/workbook.xml', 'an Excel workbook', 'export the sheet as CSV'],
];

/** @param {[unknown, string, string] | undefined} known */
function refuse(known) {
  if (known) throw new NpyError('format', `this is ${known[1]}`, { hint: known[2] });
}

/** @param {string} start a file's first bytes, as Latin-1 */
export const refuseForeignFile = (start) => refuse(FILES.find(([mark]) => mark.test(start)));

/** @param {string[]} names of the files in a zip */
export const refuseForeignZip = (names) => refuse(ZIPS.find(([name]) => names.includes(name)));

/**
 * A .distcp file starts like a checkpoint, and holds unnamed shards of tensors.
 * @param {string} [fileName]
 */
export function rejectForeignFileName(fileName) {
  if (fileName?.endsWith('.distcp'))
    throw new NpyError('unsupported', 'this is one file of a PyTorch distributed checkpoint', {
      hint: 'join its directory with dcp_to_torch_save',
    });
}
