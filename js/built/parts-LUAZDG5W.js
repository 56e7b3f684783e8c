// Built from js/node.js by `make`. Do not edit.
import {
  containerOf,
  heldStore,
  readOutline,
  walkPickle
} from "./chunk-4BM5AILP.js";
import {
  parsePickleAt
} from "./chunk-ABFAAXW3.js";

// js/formats/pickle/parts.js
function* openParts(member, prefix, job) {
  const { cursor, layout } = yield* member.locate(job, "whole");
  const kind = { dialect: (
    /** @type {const} */
    "npy"
  ), prefix };
  if (!cursor.verify && cursor.gap < Infinity && cursor.size < Infinity) {
    const pickle2 = yield* readOutline(cursor, layout.offset, kind, job);
    layout.size = pickle2.size;
    const store = {
      start: layout.offset,
      /** @param {Job} readJob */
      *file(readJob) {
        return (yield* member.locate(readJob, "part")).cursor;
      }
    };
    return yield* containerOf("npy", pickle2, store, job, member.name);
  }
  cursor.expectWhole?.();
  const pickle = yield* parsePickleAt(cursor, layout, job, (bytes) => {
    const outline = { ...kind, bytes: bytes.slice(), known: 0, fileSize: Infinity };
    const { end, walk } = walkPickle(outline, "listing", job);
    return walk && { outline, listing: walk, size: end };
  });
  if (cursor.verify) yield* cursor.verify();
  return yield* containerOf("npy", pickle, heldStore(pickle.outline.bytes), job, member.name);
}
export {
  openParts
};
