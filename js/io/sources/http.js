// A URL or a Response as a source: what is kept, what is queued, and what is read as it arrives.
/** @import { ByteSource } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import '../core.js';
import { drive } from '../../base/drivers.js';
import { NpyError } from '../../base/errors.js';
import { BufferedCursor, readQueued } from '../buffered-cursor.js';
import { RangeQueue } from '../range-queue.js';
import { seekable } from '../spool.js';
import { HttpAddress, checkUrl } from './http-address.js';
import { HttpFile } from './http-file.js';
import { HttpReader } from './http-reader.js';
import { checkStatus, contentLength } from './http-reply.js';
import { getVerifiedBody } from './http-size.js';
import { createSequentialSource, streamSource } from './stream.js';

/** The first request's length, and the least that is asked for of a zip's end. */
const [HEAD_BYTES, TAIL_BYTES] = [32 << 10, 64 << 10];
/** Replies up to the first length are kept, up to the second in all. */
const [MAX_KEPT, KEPT_BYTES] = [256 << 10, 2 << 20];
const MAX_KEPT_REPLIES = 64;
/** A longer run is read as it arrives. */
const MAX_QUEUED = 1 << 20;
const [WIDTH, MIN_GAP] = [12, 8 << 10];
/** How far a job that reads everything skips within its one long reply. */
const MAX_SKIP = 1 << 20;
const NO_BYTES = new Uint8Array();

/**
 * Random access to a file that has a strong validator.
 * @implements {ByteSource}
 */
class HttpSource {
  size = Infinity;
  #file;
  #queue = new RangeQueue((start, end, signal) => this.#fetch(start, end, signal), WIDTH, MIN_GAP);
  /** The head, then recent small replies. @type {{ start: number, bytes: Uint8Array }[]} */
  #kept = [];
  #isZip = false;
  /** Has a reply of the whole file, which the next job takes over. @type {HttpReader | undefined} */
  #spare;

  /** @param {HttpFile} file */
  constructor(file) {
    this.#file = file;
  }

  get sizeHint() {
    return this.#file.sizeHint;
  }

  /**
   * Sends the first request. If its validator is strong, reads the head and learns the size.
   * @param {HttpReader} reader
   */
  async probe(reader) {
    const file = this.#file;
    await this.#queue.measure(() => reader.connect(HEAD_BYTES).then(() => NO_BYTES));
    if (!file.version?.isStrong) return;
    if (file.isSeekable && file.size === Infinity) await file.requestSize(reader.signal);
    const head = await reader.readRange(0, HEAD_BYTES);
    this.#kept.push({ start: 0, bytes: head });
    this.#isZip = head[0] === 0x50 && head[1] === 0x4b;
    this.size = head.length < HEAD_BYTES ? head.length : file.isSeekable ? file.size : Infinity;
    if (this.size === Infinity) return void (this.#spare = reader);
    file.minSize = this.size;
    reader.close();
  }

  /** @type {(position: number, length: number) => Uint8Array | undefined} */
  #recall(position, length) {
    const kept = this.#kept.find(
      ({ start, bytes }) => start <= position && position < start + bytes.length,
    );
    return kept?.bytes.subarray(position - kept.start, position - kept.start + length);
  }

  /** @type {(start: number, bytes: Uint8Array) => void} */
  #keep(start, bytes) {
    const kept = this.#kept;
    if (bytes.length <= MAX_KEPT) kept.push({ start, bytes });
    const total = () => kept.reduce((sum, { bytes }) => sum + bytes.length, 0);
    while (kept.length > MAX_KEPT_REPLIES || total() > KEPT_BYTES) kept.splice(1, 1);
  }

  /** @type {(start: number, end: number, signal: AbortSignal) => Promise<Uint8Array>} */
  async #fetch(start, end, signal) {
    end = Math.max(start, Math.min(end, this.size));
    // A zip's directory, and often some small files, lie just before its end.
    const isTail = this.#isZip && end === this.size;
    const from = isTail ? Math.max(0, Math.min(start, end - TAIL_BYTES)) : start;
    const reader = new HttpReader(this.#file, signal);
    const bytes = await reader.readRange(from, end).finally(() => reader.close());
    this.#keep(from, bytes);
    return bytes.subarray(start - from);
  }

  /** @param {Job} job */
  cursor(job) {
    const { readsAll, options } = job;
    const [file, queue] = [this.#file, this.#queue];
    let reader = new HttpReader(file, options.signal);
    /** @type {(position: number, target: Uint8Array, until: number) => Promise<number> | number} */
    const readInto = (position, target, until) => {
      if (position >= this.size) return 0;
      const maxSkip = readsAll ? MAX_SKIP : queue.gap;
      if (!reader.reaches(position, maxSkip)) {
        const kept = this.#recall(position, target.length);
        if (kept) return (target.set(kept), kept.length);
        if (this.#spare) {
          [reader, this.#spare] = [this.#spare, undefined];
          reader.signal = options.signal;
        }
        // A job that reads everything leaves its long reply only for another long read.
        const isShort = readsAll
          ? reader.isConnected && target.length < MAX_KEPT
          : until - position <= Math.min(target.length, MAX_QUEUED);
        if (isShort && file.isSeekable) return readQueued(queue, position, target, options.signal);
      }
      return reader.readInto(position, target, readsAll ? Infinity : until, maxSkip);
    };
    const isRanged = file.isSeekable && !readsAll;
    return new BufferedCursor(
      {
        readInto,
        // Each queued request to a server that has begun to ignore ranges would start from 0.
        skips: (start, end) =>
          !file.isSeekable || this.#recall(start, end - start)?.length === end - start,
        get queue() {
          return isRanged && file.isSeekable ? queue : undefined;
        },
        close: () => reader.close(),
      },
      this.size,
      isRanged ? queue.gap : Infinity,
      { options },
    );
  }

  close() {
    this.#spare?.close();
  }
}

/**
 * Reads by ranges if they can be joined, and otherwise in one request.
 * @param {HttpFile} file
 * @param {HttpReader} reader
 * @param {Job} job
 * @param {boolean} mayStream whether the job can use a source that is read once, front to back
 * @returns {Promise<ByteSource>}
 */
async function openFile(file, reader, job, mayStream) {
  if (mayStream && job.readsAll) {
    await reader.connect(Infinity);
  } else {
    const source = new HttpSource(file);
    await source.probe(reader).catch((error) => {
      if (error.code !== 'io' || error.cause?.status || !file.isSeekable) throw error;
      // A browser rejects or garbles a range of an encoded file, and does not say why.
      reader.close();
      file.restartWithoutRanges();
      return source.probe(reader);
    });
    file.demandRanges(file.isSeekable || Math.min(source.size, file.size) <= HEAD_BYTES);
    if (file.version?.isStrong) return source;
  }
  const stream = createSequentialSource(reader, file.sizeHint);
  return mayStream ? stream : drive(seekable(stream, job), job);
}

/** @type {(address: HttpAddress, job: Job, mayStream: boolean) => Promise<ByteSource>} */
async function openAddress(address, job, mayStream) {
  const file = new HttpFile(address);
  const reader = new HttpReader(file, job.options.signal);
  const source = await openFile(file, reader, job, mayStream).catch((error) => {
    reader.close();
    throw error;
  });
  /** @type {ByteSource['sibling']} */
  const sibling = async (name, siblingJob) =>
    openAddress(address.getSibling(name), siblingJob, false);
  /** @type {ByteSource['checkUnchanged']} */
  const checkUnchanged = ({ options }) => file.checkUnchanged(options.signal);
  return Object.assign(source, { remote: true, sibling, checkUnchanged });
}

/** @type {(url: string, job: Job) => Promise<ByteSource>} */
export async function openUrl(url, job) {
  checkUrl(url);
  const mayStream = ['load', 'loadAll', 'loadBlob'].includes(job.operation);
  return openAddress(new HttpAddress(url, job.options), job, mayStream);
}

/** @type {(response: Response, job: Job) => ByteSource} */
export function openResponse(response, job) {
  checkStatus(response);
  if (response.bodyUsed || response.body?.locked)
    throw new NpyError('argument', "the Response's body has been read already");
  // After a redirect, the URL may be of an origin that the job's credentials are not for.
  const options = response.redirected ? {} : job.options;
  const canRequest = response.status === 200 && /^https?:/.test(response.url);
  const address = canRequest ? new HttpAddress(response.url, options) : undefined;
  return streamSource(getVerifiedBody(response, address), contentLength(response) || undefined);
}
