// Reads the zip container, which gives a cursor on each file in it. It knows nothing of arrays.
/** @import { ByteSource, Cursor, Extent, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { ZipEntry } from './wasm.js' */
import { VALUES_IN_AN_ARRAY } from '../../base/limits.js';
import { InflatingCursor } from '../../engine/inflating-cursor.js';
import { cursorOf, readExactly } from '../../io/cursor.js';
import { NO_CRC } from '../../wasm/codecs.js';
import { onDemand } from '../on-demand.js';
import { StoredCursor } from './stored-cursor.js';
import { parseZipDirectory, parseZipEnd, parseZipLocalHeader, unzipWhole } from './wasm.js';

/** The first guess at the directory and its end record. */
const TAIL = 8192;
/** Covers a file's zip header and a header of its own, so that one request gets both. */
const HEADERS = 2048;
/** A file up to this size can be read in one call into wasm. */
const SMALL_FILE = 4096;
/** A smaller file is inflated from its start for any part of it. */
const MIN_TO_SEEK = 1 << 20;

/** An entry of 64 bytes becomes a member that costs what an array does. */
const DIRECTORY_BYTES_A_VALUE = 64 / VALUES_IN_AN_ARRAY;

/**
 * Most jobs read one file after another, so a new cursor closes the last. If that one is read
 * again, as when columns are read in step, it is kept until the job ends.
 * @type {(cursor: Cursor, job: Job) => Cursor}
 */
function holdInflating(cursor, job) {
  const onStart = () => {
    if (job.cursors?.get(ZipFile) !== cursor && !job.cursors?.has(cursor)) job.hold(cursor, cursor);
  };
  return job.hold(ZipFile, Object.assign(cursor, { onStart }));
}

export class ZipFile {
  #source;
  #entry;
  /** @type {{ start: number, crc: number } | undefined} */
  #data;
  /** @type {import('./seeking.js').Seeker | undefined} */
  #seeker;
  /** @type {{ isVerified: boolean } | undefined} */
  #checksum;

  /**
   * @param {ByteSource} source
   * @param {ZipEntry} entry
   */
  constructor(source, entry) {
    this.#source = source;
    this.#entry = entry;
    this.name = entry.fileName;
    this.size = entry.size;
    this.storedSize = entry.storedSize;
    this.compression = /** @type {'deflate' | 'stored'} */ (entry.method ? 'deflate' : 'stored');
    /** For writers that put 0 beside a data descriptor when they take no CRC, as PyTorch can. */
    this.zeroMeansNoCrc = false;
  }

  /** Whether its writer recorded no CRC. Known once the file has been opened. */
  get lacksChecksum() {
    return this.size > 0 && this.#data?.crc === NO_CRC;
  }

  /**
   * The content of a small file whose bytes need no waiting for, or else undefined. `shared` says
   * whether it is a view of the caller's own bytes.
   * @param {Job} job
   */
  readAtHand(job) {
    const entry = this.#entry;
    const length = entry.limit - entry.offset;
    if (Math.max(length, entry.size) > SMALL_FILE) return undefined;
    const file = cursorOf(this.#source, job);
    const bytes = file.held?.(entry.offset, length);
    if (bytes?.length !== length) return undefined;
    const { start, content } = unzipWhole(bytes, entry, job.options.verify !== false);
    const region = entry.method ? undefined : file.share?.(start, entry.size);
    return { bytes: region ?? content.slice(), shared: !!region };
  }

  /**
   * The bytes as they are stored, and the CRC to check once they are inflated.
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<{ cursor: Cursor, crc: number }>}
   */
  *openStored(job, extent) {
    const entry = this.#entry;
    const file = cursorOf(this.#source, job);
    if (!this.#data) {
      const until = Math.min(entry.limit, extent === 'whole' ? Infinity : entry.offset + HEADERS);
      const header = yield* readExactly(file, entry.offset, entry.headerSize, until);
      this.#data = parseZipLocalHeader(header, entry);
      if (this.zeroMeansNoCrc) this.#data.crc ||= NO_CRC;
    }
    const crc = job.options.verify !== false && extent !== 'header' ? this.#data.crc : NO_CRC;
    const { start } = this.#data;
    return {
      cursor: new StoredCursor(file, start, entry.storedSize, entry.method ? NO_CRC : crc),
      crc,
    };
  }

  /**
   * A cursor on the content. If that is deflated, the job's last such cursor is closed.
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<Cursor>}
   */
  *open(job, extent) {
    const stored = yield* this.openStored(job, extent);
    if (!this.#entry.method) return stored.cursor;
    const checksum = (this.#checksum ??= { isVerified: false });
    if (extent === 'header' || !job.isAsync || this.size < MIN_TO_SEEK) {
      const mode = extent === 'header' ? 'peek' : 'member';
      return holdInflating(
        new InflatingCursor(stored.cursor, mode, this.size, stored.crc, checksum),
        job,
      );
    }
    if (!this.#seeker) {
      /** @type {typeof import('./seeking.js')} */
      const { Seeker } = yield onDemand.zipSeeking();
      this.#seeker ??= new Seeker(this.#source, this.#entry, checksum);
    }
    const { start } = /** @type {{ start: number }} */ (this.#data);
    return holdInflating(
      yield* this.#seeker.open(cursorOf(this.#source, job), start, stored, extent),
      job,
    );
  }
}

/**
 * @param {Cursor} cursor
 * @param {Job} job
 */
export function* readZipDirectory(cursor, job) {
  /** @type {ReturnType<typeof parseZipEnd>} */
  let directory = Math.min(TAIL, cursor.size);
  while (typeof directory === 'number') {
    directory = parseZipEnd(
      yield* readExactly(cursor, cursor.size - directory, directory),
      cursor.size,
      job.limits,
    );
  }
  job.budget.charge(0, directory.size / DIRECTORY_BYTES_A_VALUE);
  const bytes = yield* readExactly(cursor, directory.offset, directory.size);
  return { ...directory, bytes, ...parseZipDirectory(bytes, directory, job.limits) };
}

/**
 * The archive's files, in directory order, without folders and archivers' clutter.
 * The archive lies between `firstOffset` and `endOffset`, and its directory lists nothing outside.
 * @param {ByteSource} source of a known size
 * @param {Job} job
 * @returns {Task<ZipFile[] & { firstOffset: number, endOffset: number }>}
 */
export function* openZip(source, job) {
  const cursor = cursorOf(source, job);
  let directory;
  try {
    directory = yield* readZipDirectory(cursor, job);
  } catch (error) {
    if (!job.isAsync) throw error;
    /** @type {typeof import('./torn-copy.js')} */
    const { beforeTornCopy } = yield onDemand.tornCopy();
    directory = yield* readZipDirectory(yield* beforeTornCopy(cursor, error, job), job);
  }
  const { entries, firstOffset, trailing = 0 } = directory;
  return Object.assign(
    entries.map((entry) => new ZipFile(source, entry)),
    { firstOffset, endOffset: source.size - trailing },
  );
}
