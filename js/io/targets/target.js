// Tells what kind of thing a call was given to write, and opens it.
/** @import { EditableFile, TargetSink } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { OutputDirectory } from './types.js' */
import { NpyError, describe } from '../../base/errors.js';
import { host } from '../../base/host.js';
import { guardStreams, io } from '../failures.js';
import { flattenSources } from '../sources/release.js';
import { isPath, labelOf } from '../sources/source.js';
import { editHandle, handleSink, lockHandle, rewriting } from './handle.js';

/**
 * @param {WritableStream<Uint8Array>} stream
 * @param {AbortSignal} [signal]
 * @returns {TargetSink}
 */
function webStreamSink(stream, signal) {
  if (stream.locked) throw new NpyError('argument', 'the stream is being written already');
  const writer = stream.getWriter();
  return {
    seekable: false,
    retains: true,
    write: (bytes) => io(() => writer.write(bytes), signal),
    commit: () => io(() => writer.close(), signal),
    // A stalled stream would never confirm.
    abort: async (reason) => void writer.abort(reason).catch(() => {}),
  };
}

/** @type {(target: unknown) => target is string | URL} */
const isLocation = (target) => typeof target === 'string' || target instanceof URL;

/** @param {any} target */
function isHandle(target) {
  if (typeof target?.createWritable === 'function') return true;
  if (typeof target?.getFile !== 'function') return false;
  throw new NpyError('unsupported', 'this browser cannot write to a file handle', {
    hint: 'use a stream, or `encode()`',
  });
}

/**
 * Lets the caller reuse a URL or a `{ folder, name }` once the call has returned.
 * @type {<T>(target: T) => T}
 */
export const copyTarget = (/** @type {any} */ target) =>
  target instanceof URL
    ? new URL(target)
    : target?.constructor === Object && target.folder
      ? { ...target }
      : target;

/** @param {any} target */
export function labelOfTarget(target) {
  if (isLocation(target)) return labelOf(target);
  return [target?.name, target?.path].find((name) => typeof name === 'string');
}

/** @param {unknown} target */
const isLocalPath = (target) => !!host.files && isLocation(target) && isPath(target);

const createLocationError = () =>
  new NpyError('argument', 'only a local path in Node can be written', {
    hint: 'use a stream or a file handle, or `encode()`',
  });

/** @param {string | URL} path */
export function filesFor(path) {
  if (host.files && isPath(path)) return host.files();
  throw createLocationError();
}

/**
 * @param {any} target anything but a local path
 * @param {AbortSignal} [signal]
 * @returns {Promise<TargetSink>}
 */
async function openSink(target, signal) {
  if (isLocation(target)) throw createLocationError();
  if (isHandle(target)) return handleSink(target, signal);
  if (typeof target?.getWriter === 'function') return webStreamSink(target, signal);
  if (host.files && typeof target?.write === 'function' && typeof target.on === 'function')
    return (await host.files()).streamSink(target, signal);
  throw new NpyError(
    'argument',
    `expected a path, a writable stream or a file handle, not ${describe(target)}`,
  );
}

/**
 * The directory in which a target is written. A target that is not a path is neither checked nor
 * opened before it is staged, so a dry run leaves it alone.
 * @param {any} target
 * @param {boolean} [isSharded] whether the target only names a model, whose files go beside it
 * @returns {Promise<OutputDirectory>}
 */
export async function getOutputDirectory(target, isSharded) {
  if (isLocalPath(target)) return (await filesFor(target)).getTargetDirectory(target, isSharded);
  const { folder, name } = target ?? {};
  if (typeof folder?.getFileHandle === 'function' && typeof name === 'string')
    return new (await import('./handle-directory.js')).HandleDirectory(folder, name);
  return {
    targetName: name,
    getTarget: typeof name === 'string' && typeof folder === 'function' ? folder : undefined,
    async stage(_, signal) {
      if (!isSharded && !folder) return openSink(target, signal);
      throw new NpyError(
        'argument',
        'expected a path, or { folder, name } with a directory handle or a function as the folder',
      );
    },
  };
}

/**
 * Whether a call may read the file that it replaces. Any folder may hold it.
 * @type {(target: any, source: any) => Promise<boolean>}
 */
async function mayBeRead(target, source) {
  // Locks on file handles go by name, and a File tells no more than that.
  if (!isLocation(target))
    return (
      !!target?.createWritable && (source?.name === target.name || source?.kind === 'directory')
    );
  const path = source?.path ?? source;
  if (!host.files || !isLocation(path) || !isPath(path) || !isPath(target)) return false;
  return (await host.files()).mayBeReadWith(target, path);
}

/**
 * Runs a call that writes to `target`. If that is also one of its sources, appends wait for the
 * call. If it fails, even before the target is opened, a stream is aborted, so that its reader does
 * not wait for ever.
 * @template T
 * @param {any} target
 * @param {() => Promise<T>} call
 * @param {{ sources: unknown[], signal?: AbortSignal }} [reading] what the call reads
 * @returns {Promise<T>}
 */
export async function writingTo(target, call, { sources, signal } = { sources: [] }) {
  guardStreams(target);
  try {
    for (const source of sources.flatMap(flattenSources)) {
      if (!(await mayBeRead(target, source))) continue;
      const locked = isLocation(target)
        ? (await filesFor(target)).rewriteFile(target, signal, call)
        : lockHandle(target, signal, () => rewriting(target, call));
      return await locked.catch((error) => Promise.reject(signal?.aborted ? signal.reason : error));
    }
    return await call();
  } catch (error) {
    const isStream = target?.write || target?.getWriter;
    if (isStream)
      await openSink(target).then(
        (sink) => sink.abort(error),
        () => {},
      );
    throw error;
  }
}

/**
 * Runs `edit` while no other appender has the file. It gets undefined if the file is missing or empty.
 * @param {any} target
 * @param {Job} job
 * @param {(file: EditableFile | undefined) => Promise<void>} edit
 * @returns {Promise<void>}
 */
export async function editTarget(target, job, edit) {
  const { signal } = job.options;
  if (isLocation(target)) return (await filesFor(target)).editFile(target, signal, edit);
  if (!isHandle(target))
    throw new NpyError('argument', `expected a path or a file handle, not ${describe(target)}`);
  return lockHandle(target, signal, () => editHandle(target, job, edit));
}
