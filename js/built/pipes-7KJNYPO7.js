// Built from js/node.js by `make`. Do not edit.
import {
  closeWhenCollected
} from "./chunk-UPIIA2O2.js";
import {
  unless
} from "./chunk-LWOBH4KO.js";
import {
  streamSource
} from "./chunk-ZRDSBSVL.js";
import "./chunk-5NJFMCEU.js";
import {
  io,
  pause
} from "./chunk-ABFAAXW3.js";

// js/io/node/pipes.js
import { closeSync, constants, openSync, statSync } from "node:fs";
import fs from "node:fs/promises";
var { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
var CHUNK = 64 << 10;
var [QUICK_TRIES, MAX_PAUSE] = [16, 25];
async function whenReady(attempt, signal) {
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    const result = await attempt();
    if (result) return result;
    if (tries >= QUICK_TRIES) await pause(Math.min(tries - QUICK_TRIES, MAX_PAUSE), signal);
  }
}
async function endWaitForWriter(file, opening) {
  try {
    if (!statSync(file).isFIFO()) return;
    const writer = openSync(file, O_RDWR | O_NONBLOCK);
    await opening.finally(() => closeSync(writer));
  } catch {
  }
}
async function pipeSource(file) {
  const handle = await fs.open(file, O_RDONLY | O_NONBLOCK);
  const close = closeWhenCollected(handle);
  const stop = new AbortController();
  const buffer = new Uint8Array(CHUNK);
  const read = () => handle.read(buffer, 0, CHUNK, null).catch(unless("EAGAIN"));
  const chunks = {
    async *[Symbol.asyncIterator]() {
      for (let count; count = (await whenReady(read, stop.signal)).bytesRead; )
        yield buffer.subarray(0, count);
    },
    destroy: () => (stop.abort(), close())
  };
  return streamSource(chunks);
}
async function pipeSink(file, isFifo, signal) {
  const open = () => fs.open(file, O_WRONLY | O_NONBLOCK).catch(unless(isFifo ? "ENXIO" : ""));
  const handle = await whenReady(open, signal);
  const close = closeWhenCollected(handle);
  return {
    seekable: false,
    retains: false,
    write: (bytes) => io(async () => {
      for (let done = 0; done < bytes.length; ) {
        const write = () => handle.write(bytes, done).catch(unless("EAGAIN"));
        done += (await whenReady(write, signal)).bytesWritten;
      }
    }),
    commit: () => io(close),
    abort: () => close().catch(() => {
    })
  };
}
export {
  endWaitForWriter,
  pipeSink,
  pipeSource
};
