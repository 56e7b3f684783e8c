// From an operand to something that the library can read.
/** @import { ArrayFile, ArrayInfo, ListArraysOptions, Source, SourceOptions } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { Task } from './commands.js' */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { open } from 'npy-wasm';
import { UsageError } from './arguments.js';
import { Refusal, forEach } from './failures.js';
import { sourceOptions } from './flags.js';
import { isUrl, labelOf, plainPath } from './operands.js';
import { retryUnlessPrinted } from './retry.js';

const STDIN = 0;
/** Each read of a gzipped .npy inflates it from its start, so the time is quadratic in its arrays. */
const MAX_GZIPPED_ARRAYS = 10_000;
const read = promisify(fs.read);

/** @type {(descriptor: number, name: string) => Source} */
function descriptorSource(descriptor, name) {
  /** @type {(start: number, end: number) => Promise<Uint8Array>} */
  const slice = async (start, end) => {
    const { buffer, bytesRead } = await read(
      descriptor,
      Buffer.allocUnsafe(end - start),
      0,
      end - start,
      start,
    );
    return buffer.subarray(0, bytesRead);
  };
  return Object.assign({ byteLength: fs.fstatSync(descriptor).size, slice }, { name });
}

/** Whether these bytes hold a .npy header, and no pickle follows it. @param {Buffer} start */
const startsPlainNpy = (start) =>
  withOpen(Readable.from([start]), { format: 'npy' }, async (file) => {
    const { kind, compression } = await file.info();
    return kind !== 'object' && compression === 'stored';
  }).catch(() => false);

/**
 * A pipe that starts with a .npy is read as it comes, if `mayStream`. Anything else needs to be
 * read out of order, so it goes to a temporary file that has no name to leave behind.
 * @param {Readable} pipe
 * @param {string} name
 * @param {boolean} mayStream
 * @param {Task} task
 * @returns {Promise<Source>}
 */
async function pipeSource(pipe, name, mayStream, { signal, onProgress }) {
  const chunks = pipe[Symbol.asyncIterator]();
  /** A pipe can stall for ever, and Ctrl-C must not. @returns {Promise<Buffer | undefined>} */
  const next = () =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', reject);
      chunks
        .next()
        .then(({ value }) => resolve(value), reject)
        .finally(() => signal.removeEventListener('abort', reject));
    });

  let chunk = await next();
  if (chunk && mayStream && (await startsPlainNpy(chunk))) {
    const stream = async function* () {
      for (; chunk; chunk = await next()) yield chunk;
    };
    return Object.assign(stream(), { name, destroy: () => pipe.destroy() });
  }
  const file = path.join(tmpdir(), `npy-${randomUUID()}`);
  const descriptor = fs.openSync(file, 'wx+', 0o600);
  fs.unlinkSync(file);
  for (let done = 0; chunk; chunk = await next()) {
    fs.writeFileSync(descriptor, chunk);
    onProgress?.({ done: (done += chunk.length), total: 0, name });
  }
  return descriptorSource(descriptor, name);
}

let isStdinTaken = false;

/**
 * @param {string} operand
 * @param {Task} task
 * @param {boolean} [mayStream] whether the source will be read only once, front to back
 * @returns {Promise<Source>}
 */
export async function sourceOf(operand, task, mayStream = true) {
  if (operand !== '-') {
    const stats = isUrl(operand) ? undefined : await fs.promises.stat(operand).catch(() => {});
    return stats?.isFIFO()
      ? pipeSource(fs.createReadStream(operand), operand, mayStream, task)
      : plainPath(operand);
  }
  if (isStdinTaken) throw new UsageError('standard input can be read only once');
  isStdinTaken = true;
  if (fs.fstatSync(STDIN).isFile()) return descriptorSource(STDIN, 'stdin');
  if (process.stdin.isTTY) throw new UsageError('- reads standard input, which is a terminal');
  return pipeSource(process.stdin, 'stdin', mayStream, task);
}

/**
 * @template T
 * @param {Source} source
 * @param {SourceOptions} options
 * @param {(file: ArrayFile) => Promise<T>} use
 */
export async function withOpen(source, options, use) {
  const file = await open(source, options);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/**
 * Opens each operand in turn. Returns the exit status.
 * @param {string[]} operands
 * @param {Flags} flags
 * @param {Task} task
 * @param {(file: ArrayFile, label: string) => Promise<number | void>} use
 */
export async function forEachFile(operands, flags, task, use) {
  const options = { ...sourceOptions(flags), ...task };
  // A stream cannot go back for an array that is named out of order, and does not know its size.
  const mayStream = !(flags.name?.length > 1) && !flags.recover;
  return forEach(operands, task.signal, async (operand) => {
    const source = await sourceOf(operand, task, mayStream);
    return retryUnlessPrinted(source, task.signal, () =>
      withOpen(source, options, (file) => use(file, labelOf(operand))),
    );
  });
}

/**
 * Calls `use` for each array of a file, or for those that `flags.name` selects. Returns the exit
 * status.
 * @param {ArrayFile} file
 * @param {Flags} flags
 * @param {ListArraysOptions & { signal: AbortSignal }} options
 * @param {(info: ArrayInfo) => Promise<void>} use
 */
export function forEachArray(file, flags, options, use) {
  const maxCount = sourceOptions(flags).limits?.members ?? MAX_GZIPPED_ARRAYS;
  /** @param {string} [name] */
  async function* listReadable(name) {
    let count = 0;
    for await (const array of file.listArrays({ ...options, name })) {
      const isGzipped = array.info?.compression === 'gzip' && file.format === 'npy';
      if (isGzipped && ++count > maxCount)
        throw new Refusal(
          `the gzipped .npy has over ${maxCount} arrays; decompress it, or use --limit members=N`,
        );
      yield array;
    }
  }
  return forEach(flags.name ?? [undefined], options.signal, (/** @type {string} */ name) =>
    forEach(listReadable(name), options.signal, async ({ info, error }) => {
      if (error) throw error;
      await use(info);
    }),
  );
}
