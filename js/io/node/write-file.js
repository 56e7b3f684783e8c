// Opens a path or a Node stream to write.
/** @import { Writable } from 'node:stream' */
/** @import { NodeWritable } from '../../index.js' */
/** @import { TargetSink } from '../../internal.js' */
/** @import { OutputDirectory } from '../targets/types.js' */
import { createWriteStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { finished } from 'node:stream';
import { quote } from '../../base/errors.js';
import { guardStreams, io } from '../failures.js';
import { LocalDirectory } from './local-directory.js';
import { followLinks, resolveDirectory, statOf, toPath } from './paths.js';

/**
 * The descriptor of this process that a path such as /dev/stdout stands for, if any.
 * @param {string[]} steps from `followLinks`
 */
async function descriptorOf(steps) {
  const step = steps.find((it) => /^\/(dev|proc\/\d+)\/fd\/\d+$/.test(it));
  const isOwn = step && path.dirname(step) === (await fs.realpath('/dev/fd'));
  return isOwn ? Number(path.basename(step)) : undefined;
}

/** @type {(fd: number, signal?: AbortSignal) => TargetSink} */
function descriptorSink(fd, signal) {
  if (fd === 1 || fd === 2) return streamSink(fd === 1 ? process.stdout : process.stderr, signal);
  const stream = createWriteStream('', { fd, autoClose: false });
  guardStreams(stream);
  return streamSink(stream, signal, true);
}

/**
 * A directory that is created if it is missing, and whose symbolic links are replaced.
 * @param {string | URL} location
 */
export function getLocalDirectory(location) {
  return io(async () => {
    const directory = toPath(location);
    if ((await statOf(directory))?.isDirectory() === false)
      throw new Error(`${quote(directory)} is not a directory`);
    return new LocalDirectory(await resolveDirectory(directory));
  });
}

/**
 * The directory of a target's path.
 * @param {string | URL} location
 * @param {boolean} [isSharded] whether the path only names a model, whose files go beside it
 * @returns {Promise<OutputDirectory>}
 */
export function getTargetDirectory(location, isSharded) {
  return io(async () => {
    const file = toPath(location);
    if (isSharded) return getLocalDirectory(path.dirname(file));
    const old = await statOf(file);
    // The path functions ignore a trailing separator.
    if (old?.isDirectory() || file.endsWith('/') || file.endsWith(path.sep))
      throw new Error('EISDIR: the target is a directory; expected the path of a file in it');
    // A pipe or a device cannot be replaced.
    if (old && !old.isFile() && !old.isSocket()) {
      const { pipeSink } = await import('./pipes.js');
      return { stage: (_, signal) => io(() => pipeSink(file, old.isFIFO(), signal)) };
    }
    const steps = await followLinks(file);
    const fd = await descriptorOf(steps);
    if (fd !== undefined) return { stage: async (_, signal) => descriptorSink(fd, signal) };
    if (old?.isSocket()) throw new Error('ENXIO: a socket cannot be written by its path');
    return new LocalDirectory(path.dirname(steps[0]), steps);
  });
}

/**
 * Goes by what `write` returns and by "drain", as `pipe` does. Middleware that wraps a response,
 * such as Express's compression, never calls a write's callback.
 * @param {NodeWritable} writable
 * @param {AbortSignal} [signal]
 * @param {boolean} [staysOpen] as the process's own streams do in `stream.pipeline`
 * @returns {TargetSink}
 */
export function streamSink(
  writable,
  signal,
  staysOpen = writable === process.stdout || writable === process.stderr,
) {
  const stream = /** @type {Writable} */ (writable);
  /** @type {{ error: unknown } | undefined} */
  let failure;
  let [isFinished, unconfirmed, isFull] = [false, 0, false];
  let wake = () => {};
  const fail = (/** @type {unknown} */ error) => ((failure ??= { error }), wake());
  const onDrain = () => ((isFull = false), wake());
  const stopWatching = finished(stream, { readable: false }, (error) => {
    isFinished = true;
    if (error) fail(error);
    else wake();
  });
  stream.on('drain', onDrain);

  /** @param {() => boolean} isDone */
  async function until(isDone) {
    while (!failure && !isDone()) await new Promise((resolve) => (wake = () => resolve(0)));
    if (failure) throw failure.error;
  }
  function letGo() {
    stopWatching();
    stream.off('drain', onDrain);
  }
  /** @param {Uint8Array} bytes */
  function write(bytes) {
    if (isFinished) fail(new Error('the stream has ended'));
    if (failure) throw failure.error;
    unconfirmed++;
    isFull = true;
    const hasRoom = stream.write(bytes, (error) => {
      unconfirmed--;
      if (error) fail(stream.errored ?? error);
      else wake();
    });
    if (hasRoom !== false) isFull = false;
    return until(() => !isFull || isFinished);
  }
  return {
    seekable: false,
    retains: true,
    write: (bytes) => io(() => write(bytes), signal),
    async commit() {
      if (!staysOpen) stream.end();
      await io(() => until(() => (staysOpen ? !unconfirmed : isFinished)), signal);
      letGo();
    },
    async abort(reason) {
      fail(reason);
      if (!staysOpen) stream.destroy(/** @type {Error} */ (reason));
      // A failed write's "error" event comes after its callback.
      await new Promise((resolve) => setImmediate(resolve));
      letGo();
    },
  };
}
