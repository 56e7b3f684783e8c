// Built from js/node.js by `make`. Do not edit.
import {
  blockNewWriters,
  mayHaveChangedUnderLock
} from "./chunk-2LPDLWDU.js";
import {
  resolveLinks
} from "./chunk-LWOBH4KO.js";
import {
  NpyError,
  flattenSources,
  io,
  pause
} from "./chunk-ABFAAXW3.js";

// js/io/node/retry-read.js
var [MAX_ATTEMPTS, MAX_DELAY_MS] = [70, 1e3];
var isRereadable = (source) => typeof source === "string" || ArrayBuffer.isView(source) || [URL, Blob, ArrayBuffer].some((type) => source instanceof type);
async function retryRead(error, sources, signal, call) {
  if (!sources.flatMap(flattenSources).every(isRereadable)) throw error;
  const locks = /* @__PURE__ */ new Map();
  try {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const file = await io(() => resolveLinks(error.cause.path)).catch(() => error.cause.path);
      if (!await io(() => mayHaveChangedUnderLock(file)).catch(() => true)) throw error;
      const delayMs = Math.min(2 ** attempt, MAX_DELAY_MS);
      if (locks.get(file)) await pause(delayMs, signal);
      else locks.set(file, await blockNewWriters(file, delayMs, signal));
      try {
        return await call();
      } catch (nextError) {
        error = nextError;
        if (error?.cause?.code !== "ERR_FILE_CHANGED") throw error;
      }
    }
    throw new NpyError("io", `${error.message} (${MAX_ATTEMPTS} attempts)`);
  } catch (failure) {
    throw signal?.aborted ? signal.reason : failure;
  } finally {
    for (const lock of locks.values()) lock?.release();
  }
}
export {
  retryRead
};
