// Reads .npz: a zip whose files are .npy arrays. Any other file in it reads as its bytes.
/** @import { Container, Layout, Member, Reader } from '../../internal.js' */
/** @import { ZipFile } from '../zip/read.js' */
import { isPadding } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { readyArray } from '../../engine/decode.js';
import { bytesLayout } from '../../engine/plain-member.js';
import { parseNote } from '../../io/append-note.js';
import { cursorOf } from '../../io/cursor.js';
import { readNpyLayout, storedNpy } from '../npy/read.js';
import { parseNpyHeader } from '../npy/wasm.js';

export const NPY_SUFFIX = '.npy';

/** @implements {Member} */
class NpzMember {
  #file;
  /** @type {Layout | undefined} */
  #layout;
  #isHeaderChecked = false;

  /**
   * @param {ZipFile} file
   * @param {string} name
   */
  constructor(file, name) {
    this.#file = file;
    this.name = name;
    this.fileName = file.name;
    this.size = file.size;
    this.storedSize = file.storedSize;
    this.compression = file.compression;
  }

  get lacksChecksum() {
    return this.#file.lacksChecksum;
  }

  /** @type {NonNullable<Member['readAtOnce']>} */
  readAtOnce(job) {
    const content = this.#file.readAtHand(job);
    if (!content) return undefined;
    const { bytes, shared } = content;
    const layout = parseNpyHeader(bytes, bytes.length, job.limits);
    if (typeof layout !== 'object') return undefined;
    const array = readyArray(layout, shared ? bytes : undefined, bytes);
    // A view of the input is free. Asking for its buffer would be slow, but only a copy starts at 0.
    if (array && !array.data.byteOffset) job.budget.charge(layout.size);
    return array;
  }

  /** @type {NonNullable<Member['locateStored']>} */
  locateStored(job, extent) {
    return this.#file.openStored(job, extent);
  }

  /** @type {Member['locate']} */
  *locate(job, extent, cursor) {
    const isDeflatedPart = extent === 'part' && this.compression === 'deflate';
    // The header alone costs less to inflate than the chunk or the block that it is in.
    if (!this.#layout && isDeflatedPart) yield* this.locate(job, 'header');
    cursor ??= yield* this.#file.open(job, extent);
    this.#layout ??= yield* readNpyLayout(cursor, 0, job);
    // A chunk's CRC is checked only when it is read, and the header is in the first.
    if (isDeflatedPart && !this.#isHeaderChecked && job.options.verify !== false) {
      yield* cursor.read(0, 1);
      this.#isHeaderChecked = true;
    }
    if (!this.#layout && this.fileName.endsWith(NPY_SUFFIX))
      throw new NpyError('format', 'the member is named .npy, but does not start like one');
    return storedNpy(cursor, (this.#layout ??= bytesLayout(this.size)), job);
  }
}

/** @type {NonNullable<Container['hasSurplus']>} */
function* hasSurplus(member, job) {
  const { layout, pickle } = yield* member.locate(job, 'header');
  return !pickle && layout.offset + layout.size < member.size;
}

/** @type {Reader['open']} */
export function* openNpz(source, job, context) {
  /** @type {NonNullable<typeof context.archive>} */
  const archive = context.archive ?? [];
  /** What NumPy does not read either. @type {NonNullable<Container['unread']>} */
  const unread = new Map();
  // Each np.savez to one open file adds an archive, and only the last is found.
  if (archive.firstOffset) unread.set(`(first ${archive.firstOffset} bytes)`, 'unrecognized');
  const { endOffset = source.size } = archive;
  if (endOffset < source.size) {
    const bytes = yield* cursorOf(source, job).read(endOffset, source.size - endOffset);
    const start = bytes.findIndex((byte) => !isPadding(byte));
    // A note starts what a killed append left.
    if (start >= 0 && !parseNote(bytes.subarray(start)).length)
      unread.set(`(last ${bytes.length} bytes)`, 'unrecognized');
  }
  const fileNames = new Set(archive.map(({ name }) => name));
  /** Of repeated names, the last wins. @type {Map<string, Member>} */
  const members = new Map();
  for (const file of archive) {
    const stem = file.name.slice(0, -NPY_SUFFIX.length);
    const name = file.name.endsWith(NPY_SUFFIX) && !fileNames.has(stem) ? stem : file.name;
    if (members.has(name)) unread.set(`${file.name} (earlier entry)`, 'copy');
    members.set(name, new NpzMember(file, name));
  }
  return {
    format: 'npz',
    members,
    hasSurplus,
    ...(unread.size && { skipped: [...unread.keys()], unread }),
  };
}
