// Built from js/node.js by `make`. Do not edit.
import {
  containerOf,
  readOutline,
  updateAdler
} from "./chunk-4BM5AILP.js";
import {
  InflatingCursor,
  NO_CRC,
  NpyError,
  StoredCursor,
  WINDOW,
  cursorOf,
  denseLayout,
  dtypeNamed,
  isPadding,
  readExactly,
  seekable,
  truncated
} from "./chunk-ABFAAXW3.js";

// js/formats/pickle/trailing-data.js
var MAX_PADDING_BYTES = 64 << 10;
var SIGNATURES = [
  [/^PK/, "a zip archive, as a further torch.save call writes"],
  [/^\x80/, "a pickle, as a further pickle.dump or torch.save call writes"],
  [/^\x93NUMPY/, "a .npy file"]
];
function* listTrailingData({ entries, tensors }, cursor, offset) {
  const size = cursor.size - offset;
  if (size <= 0) return;
  const bytes = yield* cursor.read(offset, Math.min(size, MAX_PADDING_BYTES));
  if (bytes.length === size && bytes.every(isPadding)) return;
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const description = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  const placeholder = (
    /** @type {any} */
    {}
  );
  entries.push(["trailing_data", placeholder, {}]);
  tensors.set(placeholder, {
    encoding: "unreadable",
    layout: denseLayout(dtypeNamed("V1"), [size]),
    note: `${size} bytes at offset ${offset} follow the saved value, and are not read: they start ${description ? `like ${description}` : "with no known signature"}`,
    options: [],
    inputs: []
  });
}

// js/formats/pickle/zlib.js
var ZLIB_SIGNATURE = /^x[\x01^\x9c\xda]/;
var [HEADER, TRAILER] = [2, 4];
function* inflateZlib(source, job) {
  if (source.size <= HEADER + TRAILER) truncated(source.size + 1);
  const file = cursorOf(source, job);
  const deflated = new StoredCursor(file, HEADER, source.size - HEADER - TRAILER, NO_CRC);
  const inflating = new InflatingCursor(deflated, "member", Infinity, NO_CRC);
  inflating.expectWhole();
  const content = yield* seekable({ size: Infinity, cursor: () => inflating }, job);
  if (job.options.verify === false) return content;
  let checksum = 1;
  for (let at = 0; at < content.size; at += WINDOW) {
    checksum = updateAdler(checksum, yield* cursorOf(content, job).read(at, WINDOW));
    yield;
  }
  const trailer = yield* readExactly(file, source.size - TRAILER, TRAILER);
  if (checksum !== new DataView(trailer.buffer, trailer.byteOffset).getUint32(0))
    throw new NpyError("checksum", "the data does not match its Adler-32 checksum");
  return content;
}

// js/formats/pickle/read.js
var COMPRESSORS = { bzip2: /^BZh/, xz: /^\xfd7zXZ/, lzma: /^\]\0\0/, LZ4: /^\x04"M\x18/ };
function* openPickleFile(source, dialect, job) {
  const cursor = cursorOf(source, job);
  const pickle = yield* readOutline(cursor, 0, { dialect, prefix: "" }, job);
  yield* listTrailingData(pickle.listing, cursor, pickle.size);
  const store = {
    isPlainPickle: dialect === "pickle",
    /** @param {Job} readJob */
    *file(readJob) {
      return cursorOf(source, readJob);
    }
  };
  return yield* containerOf(dialect, pickle, store, job);
}
function* open(source, job) {
  const start = String.fromCharCode(...yield* cursorOf(source, job).read(0, 8));
  for (const [name, signature] of Object.entries(COMPRESSORS))
    if (signature.test(start))
      throw new NpyError("unsupported", `the file is compressed with ${name}, which is not read`, {
        hint: "decompress it first"
      });
  if (start.startsWith("ZF0x"))
    throw new NpyError("unsupported", "this is joblib's form from before 0.10, which is not read");
  source = yield* seekable(source, job);
  if (ZLIB_SIGNATURE.test(start)) source = yield* inflateZlib(source, job);
  return yield* openPickleFile(source, "pickle", job);
}

export {
  listTrailingData,
  openPickleFile,
  open
};
