// One tensor of an ONNX model as a member, however it is stored.
/** @import { ByteSource, Cursor, Layout, Member, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { FileSet, SetFile } from '../file-set/file-set.js' */
/** @import { Fault, Stored, Tensor } from './wasm.js' */
import { allocateBytes } from '../../base/bytes.js';
import { NpyError, quote } from '../../base/errors.js';
import { cursorOf, privateMemory, readInto, truncated } from '../../io/cursor.js';
import { LazyCursor } from '../../io/lazy-cursor.js';
import { BlockCursor } from '../block-cursor.js';
import { EntryCursor } from './entry-cursor.js';
import { locateStrings } from './strings.js';
import { scatter, unpackBits } from './wasm.js';

/**
 * @typedef {object} Model
 * @property {ByteSource} source
 * @property {Member['compression']} compression
 * @property {FileSet<ByteSource>} fileSet
 * @property {(location: string) => SetFile<ByteSource>} dataFile throws if the name is not allowed
 */

/** Plain items, from `offset` in a cursor. @typedef {{ cursor: Cursor, offset: number }} Items */

/** @type {(model: Model, stored: Stored, job: Job) => Task<Items>} */
function* storedBytes({ source, fileSet, dataFile }, stored, job) {
  const { storage, start, end } = stored;
  if (storage === 'nowhere') return { cursor: privateMemory(stored.size).cursor, offset: 0 };
  if (storage === 'raw') return { cursor: cursorOf(source, job), offset: start };
  if (storage === 'entries')
    return { cursor: new EntryCursor(cursorOf(source, job), stored), offset: 0 };
  const part = dataFile(stored.location);
  if (!part.content) yield fileSet.open([part], job);
  const file = /** @type {ByteSource} */ (part.content);
  if (end > file.size) {
    throw new NpyError(
      'truncated',
      `truncated: its data ends at byte ${end} of ${quote(part.name)}, which has ${file.size}`,
    );
  }
  return { cursor: cursorOf(file, job), offset: start };
}

/** @type {typeof storedBytes} */
function* denseItems(model, stored, job) {
  const bytes = yield* storedBytes(model, stored, job);
  if (!stored.packedBits) return bytes;
  /** @param {Uint8Array} packed */
  const decode = (packed) => unpackBits(packed, stored);
  // Three bytes hold a whole number of codes of each width.
  const codec = { stored: 3, decoded: 24 / stored.packedBits, decode };
  return {
    cursor: new BlockCursor(bytes.cursor, bytes.offset, stored.layout.size, codec),
    offset: 0,
  };
}

/** @type {(model: Model, stored: Stored, job: Job) => Task<Uint8Array>} */
function* readWhole(model, stored, job) {
  const { cursor, offset } = yield* denseItems(model, stored, job);
  const bytes = allocateBytes(stored.layout.size);
  if ((yield* readInto(cursor, offset, bytes)) < bytes.length) truncated(offset + bytes.length);
  return bytes;
}

/** @type {(model: Model, sparse: NonNullable<Tensor['sparse']>, layout: Layout, job: Job) => Task<Items>} */
function* sparseItems(model, { values, indices }, layout, job) {
  job.budget.charge(layout.size + values.layout.size + indices.layout.size);
  const dense = scatter(
    yield* readWhole(model, values, job),
    yield* readWhole(model, indices, job),
    layout,
  );
  const { region, cursor } = privateMemory(layout.size);
  region.set(dense);
  return { cursor, offset: 0 };
}

/**
 * Unlike `brokenMember`, it makes its error only when it is read, since a file may have millions.
 * @type {(name: string, fault: Fault) => Member}
 */
export const faultyMember = (name, { code, reason }) => ({
  name,
  size: 0,
  storedSize: 0,
  compression: 'stored',
  *locate() {
    throw new NpyError(code, reason);
  },
});

/** @implements {Member} */
export class OnnxMember {
  #model;
  #stored;
  #sparse;

  /**
   * @param {string} name
   * @param {Model} model
   * @param {Stored} stored
   * @param {Tensor['sparse']} sparse
   */
  constructor(name, model, stored, sparse) {
    this.name = name;
    this.#model = model;
    this.#stored = stored;
    this.#sparse = sparse;
    const parts = sparse ? [sparse.values, sparse.indices] : [stored];
    this.storedSize = parts.reduce((sum, { start, end }) => sum + end - start, 0);
    this.size = stored.layout.dtype.hasObjects ? this.storedSize : stored.layout.size;
    this.compression = model.compression;
  }

  /** @type {(job: Job) => Task<Items>} */
  #items(job) {
    return this.#sparse
      ? sparseItems(this.#model, this.#sparse, this.#stored.layout, job)
      : denseItems(this.#model, this.#stored, job);
  }

  /** @type {Member['locate']} */
  *locate(job, extent) {
    const stored = this.#stored;
    const { layout } = stored;
    const { source } = this.#model;
    if (layout.dtype.hasObjects) return locateStrings(this, source, stored, job);
    if (extent !== 'header' || !(this.#sparse || stored.storage === 'outside')) {
      const { cursor, offset } = yield* this.#items(job);
      return { cursor, layout: { ...layout, offset } };
    }

    // A shape can be told without the data file, and without making a sparse tensor dense.
    const offset = stored.packedBits ? 0 : stored.start;
    const find = () => this.#items(job);
    /** @type {Items | undefined} */
    let items;
    const cursor = new LazyCursor(offset + layout.size, cursorOf(source, job).gap, function* (
      action,
    ) {
      return yield* action((items ??= yield* find()).cursor);
    });
    return { cursor, layout: { ...layout, offset } };
  }
}
