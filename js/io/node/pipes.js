// Named pipes and devices. A blocking call on one could hold a thread of the pool, and so the
// process, for ever. They are opened not to block, and tried again until they are ready.
/** @import { TargetSink } from '../../internal.js' */
import { closeSync, constants, openSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { io, pause } from '../failures.js';
import { streamSource } from '../sources/stream.js';
import { closeWhenCollected } from './finalizer.js';
import { unless } from './paths.js';

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
/** A pipe's usual capacity. */
const CHUNK = 64 << 10;
/** The other end of a busy pipe is ready within a few tries. Later ones wait up to this many ms. */
const [QUICK_TRIES, MAX_PAUSE] = [16, 25];

/**
 * @template T
 * @param {() => Promise<T | undefined>} attempt gives undefined if the other end is not ready
 * @param {AbortSignal} [signal]
 */
async function whenReady(attempt, signal) {
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    const result = await attempt();
    if (result) return result;
    if (tries >= QUICK_TRIES) await pause(Math.min(tries - QUICK_TRIES, MAX_PAUSE), signal);
  }
}

/**
 * Opening a named pipe to read does block, since nothing else tells of a writer that comes and goes
 * without data. This ends that wait by being such a writer.
 * @param {string} file
 * @param {Promise<unknown>} opening
 */
export async function endWaitForWriter(file, opening) {
  try {
    if (!statSync(file).isFIFO()) return;
    // Not through the pool, whose threads may all be waiting like this.
    const writer = openSync(file, O_RDWR | O_NONBLOCK);
    await opening.finally(() => closeSync(writer));
  } catch {
    // The opening has failed by itself, or the pipe is not ours to write.
  }
}

/** @param {string} file which has had a writer, so that no data means its end */
export async function pipeSource(file) {
  const handle = await fs.open(file, O_RDONLY | O_NONBLOCK);
  const close = closeWhenCollected(handle);
  const stop = new AbortController();
  const buffer = new Uint8Array(CHUNK);
  const read = () => handle.read(buffer, 0, CHUNK, null).catch(unless('EAGAIN'));
  const chunks = {
    async *[Symbol.asyncIterator]() {
      for (let count; (count = (await whenReady(read, stop.signal)).bytesRead);)
        yield buffer.subarray(0, count);
    },
    destroy: () => (stop.abort(), close()),
  };
  return streamSource(chunks);
}

/**
 * @param {string} file
 * @param {boolean} isFifo
 * @param {AbortSignal} [signal]
 * @returns {Promise<TargetSink>}
 */
export async function pipeSink(file, isFifo, signal) {
  // ENXIO says that a named pipe has no reader yet.
  const open = () => fs.open(file, O_WRONLY | O_NONBLOCK).catch(unless(isFifo ? 'ENXIO' : ''));
  const handle = await whenReady(open, signal);
  const close = closeWhenCollected(handle);
  return {
    seekable: false,
    retains: false,
    write: (bytes) =>
      io(async () => {
        for (let done = 0; done < bytes.length;) {
          const write = () => handle.write(bytes, done).catch(unless('EAGAIN'));
          done += (await whenReady(write, signal)).bytesWritten;
        }
      }),
    commit: () => io(close),
    abort: () => close().catch(() => {}),
  };
}
