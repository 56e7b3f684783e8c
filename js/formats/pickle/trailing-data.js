// Bytes after the last value that a file's reader understands.
/** @import { Cursor, Task } from '../../internal.js' */
/** @import { Walk } from './file-wasm.js' */
import { isPadding } from '../../base/bytes.js';
import { denseLayout } from '../../base/shape.js';
import { dtypeNamed } from '../../wasm/dtype.js';

const MAX_PADDING_BYTES = 64 << 10;

/** @type {[signature: RegExp, description: string][]} */
const SIGNATURES = [
  [/^PK/, 'a zip archive, as a further torch.save call writes'],
  [/^\x80/, 'a pickle, as a further pickle.dump or torch.save call writes'],
  [/^\x93NUMPY/, 'a .npy file'],
];

/**
 * Lists the bytes from `offset` on as a member whose read is an error, unless they are padding.
 * @param {Walk} listing
 * @param {Cursor} cursor of a known size
 * @param {number} offset
 * @returns {Task<void>}
 */
export function* listTrailingData({ entries, tensors }, cursor, offset) {
  const size = cursor.size - offset;
  if (size <= 0) return;
  const bytes = yield* cursor.read(offset, Math.min(size, MAX_PADDING_BYTES));
  if (bytes.length === size && bytes.every(isPadding)) return;
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const description = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  const placeholder = /** @type {any} */ ({});
  entries.push(['trailing_data', placeholder, {}]);
  tensors.set(placeholder, {
    encoding: 'unreadable',
    layout: denseLayout(dtypeNamed('V1'), [size]),
    note: `${size} bytes at offset ${offset} follow the saved value, and are not read: they start ${description ? `like ${description}` : 'with no known signature'}`,
    options: [],
    inputs: [],
  });
}
