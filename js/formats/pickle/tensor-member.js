// An array of a pickle or a checkpoint, as a member. Nothing is read until it is wanted.
/** @import { Cursor, Extent, Member, Stored, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { PlainTensor, Tensor } from './file-wasm.js' */
import { NpyError, quote } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { countOf } from '../../base/shape.js';
import { MemoryCursor, readExactly } from '../../io/cursor.js';
import { readInterleavedView } from '../torch/columns.js';
import { decodingCursor } from '../torch/encodings.js';

/**
 * Where a pickle's storages are.
 * @typedef {object} Store
 * @property {(job: Job) => Task<Cursor>} [file] the file that the pickle is in
 * @property {number} [start] where the pickle starts in that file
 * @property {number} [expansion] that of all the pickle's members
 * @property {import('../torch/storages.js').ZipStorages} [zip]
 * @property {boolean} [isPlainPickle] whether the file is a pickle alone, without PyTorch's framing
 * @property {Map<PlainTensor, import('../torch/columns.js').Matrix>} [matrices] of interleaved views
 */

/** The cursor of a member whose layout is all that is wanted. */
export const NO_BYTES = new MemoryCursor(new Uint8Array());

const COUNT_BYTES = 8;

/** A cursor that results cannot be views of, since the bytes serve later reads too. @param {Uint8Array} bytes */
const privateCursor = (bytes) => Object.assign(new MemoryCursor(bytes), { share: undefined });

/**
 * Tells callers that a checksum covers a cursor's bytes, where it has been checked already.
 * @type {(cursor: Cursor) => Cursor}
 */
const verified = (cursor) => Object.assign(cursor, { expectWhole: undefined, *verify() {} });

/** The store of a pickle that is all in memory. @type {(bytes: Uint8Array) => Store} */
export const heldStore = (bytes) => ({
  *file() {
    return privateCursor(bytes);
  },
});

/**
 * PyTorch's legacy form repeats a storage's count before its items, which shows that they are where
 * the sizes in the pickle put them.
 * @type {(cursor: Cursor, position: number, count: number, until: number) => Task<void>}
 */
function* checkCount(cursor, position, count, until) {
  const bytes = yield* readExactly(cursor, position - COUNT_BYTES, COUNT_BYTES, until);
  const found = new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true);
  if (found !== BigInt(count))
    throw new NpyError(
      'format',
      `the storage should have ${count} items, and says it has ${found}`,
    );
}

/** @type {(tensor: PlainTensor, store: Store, job: Job, extent: Extent) => Task<Stored>} */
function* locateInStorage(tensor, { file, start = 0, zip, isPlainPickle }, job, extent) {
  const { storage, layout } = tensor;
  /** In a zip, the pickle's own CRC covers what is inside it. @param {Cursor} cursor */
  const inPickle = (cursor) => (zip ? verified(cursor) : cursor);
  if (storage.place === 'memory') return { cursor: inPickle(privateCursor(storage.bytes)), layout };
  if (storage.place === 'zip' && zip)
    return yield* zip.locate(storage.key, storage.size, layout, job, extent);
  if (storage.place === 'zip' && isPlainPickle)
    throw new NpyError(
      'unsupported',
      `this is the data.pkl of an unzipped PyTorch checkpoint, and the tensor's storage is the file ${quote(`data/${storage.key}`)}`,
      { hint: 'open the original checkpoint, or zip the directory that contains data.pkl' },
    );
  if (storage.place === 'zip' || !file)
    throw new NpyError('format', "the tensor's storage is not in this file");
  const offset = start + storage.position + layout.offset;
  if (extent === 'header') return { cursor: NO_BYTES, layout: { ...layout, offset } };
  const cursor = inPickle(yield* file(job));
  const until = extent === 'whole' && !layout.offset ? offset + layout.size : 0;
  if (storage.count >= 0) yield* checkCount(cursor, start + storage.position, storage.count, until);
  return { cursor, layout: { ...layout, offset } };
}

/** @type {typeof locateInStorage} */
function* locatePlain(tensor, store, job, extent) {
  const usesBlocks = extent === 'whole' || (extent === 'part' && job.options.name === undefined);
  const matrix = usesBlocks && store.matrices?.get(tensor);
  const stored = yield* locateInStorage(tensor, store, job, extent);
  return matrix ? yield* readInterleavedView(tensor.layout, stored, matrix) : stored;
}

/** The tensors that a tensor's values are read from. @param {Tensor} tensor */
export const getStoredTensors = (tensor) =>
  tensor.encoding === 'plain' ? [tensor] : tensor.inputs;

/** @param {PlainTensor} tensor */
const expands = ({ layout }) => countOf(layout.shape) * layout.dtype.itemSize > layout.size;

/** @implements {Member} */
export class TensorMember {
  #tensor;
  #store;
  #zipFile;

  /**
   * @param {string} name
   * @param {Tensor} tensor
   * @param {Store} store
   */
  constructor(name, tensor, store) {
    this.#tensor = tensor;
    this.#store = store;
    const parts = getStoredTensors(tensor);
    const storage = parts.at(0)?.storage;
    const file = storage?.place === 'zip' ? store.zip?.file(storage.key) : undefined;
    this.#zipFile = file;
    this.name = name;
    this.size = countOf(tensor.layout.shape) * tensor.layout.dtype.itemSize;
    const stored = parts.reduce((sum, { layout }) => sum + layout.size, 0);
    this.storedSize = file?.size ? Math.round((stored * file.storedSize) / file.size) : stored;
    /** @type {Member['compression']} */
    this.compression = file?.compression ?? 'stored';
    /** Its size, if strides of 0 or sparse indices make that more than the file has for it. */
    this.expansion = tensor.encoding === 'sparse' || parts.some(expands) ? this.size : 0;
    if (tensor.encoding === 'quantized') this.quantization = tensor.note;
  }

  get lacksChecksum() {
    return this.#zipFile?.lacksChecksum;
  }

  /** @type {Member['locate']} */
  *locate(job, extent) {
    const tensor = this.#tensor;
    const { layout, encoding } = tensor;
    if (this.expansion && extent === 'whole') {
      const size = job.options.name === undefined ? this.#store.expansion : undefined;
      const what = 'the dense size of sparse and expanded tensors';
      checkLimit(what, size ?? this.expansion, job.limits.decodedBytes, 'decodedBytes');
    }
    if (encoding === 'plain') return yield* locatePlain(tensor, this.#store, job, extent);
    if (encoding === 'unreadable' && (extent !== 'header' || layout.dtype.kind === 'void'))
      throw new NpyError('unsupported', tensor.note);
    if (extent === 'header') return { cursor: NO_BYTES, layout };
    /** @param {PlainTensor} input */
    const locateInput = (input) => locatePlain(input, this.#store, job, 'whole');
    const cursor = yield* decodingCursor(tensor, locateInput, job);
    return { cursor: this.#zipFile ? verified(cursor) : cursor, layout };
  }
}
