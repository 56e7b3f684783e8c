// Built from js/node.js by `make`. Do not edit.
import {
  Job,
  MemoryCursor,
  Module,
  NpyError,
  WINDOW,
  allocateBytes,
  castObjects,
  checkLimit,
  checkPickleSize,
  copying,
  countOf,
  decodeView,
  denseLayout,
  dtypeNamed,
  extentOf,
  extract,
  fillArrays,
  graphReader,
  nibbleCursor,
  privateMemory,
  quote,
  readExactly,
  readInto,
  storedForm,
  takeLayout,
  truncated,
  viewBytes
} from "./chunk-ABFAAXW3.js";

// js/formats/pickle/file-wasm.js
import embedded from "../../wasm/checkpoint.js";
var checkpointModule = new Module(embedded);
var PLACES = (
  /** @type {const} */
  ["memory", "file", "zip"]
);
var ENCODINGS = (
  /** @type {const} */
  [
    "plain",
    "objects",
    "unreadable",
    "nibbles",
    "signs",
    "quantized",
    "sparse"
  ]
);
var DIALECTS = (
  /** @type {const} */
  ["torch", "pickle", "npy"]
);
var PURPOSES = (
  /** @type {const} */
  ["listing", "objectArrays", "typedArrays", "whole"]
);
var ENTRY_KINDS = [
  {},
  { isPlaceholder: true },
  { isAttribute: true },
  { isPlaceholder: true, isAttribute: true }
];
function takeStorage(reply, storages) {
  const id = reply.number();
  if (id) return storages[id - 1];
  const [place, size] = [PLACES[reply.number()], reply.number()];
  if (place === "memory") storages.push({ place, size, bytes: reply.bytes().slice() });
  else if (place === "zip") storages.push({ place, size, key: reply.text() });
  else storages.push({ place, size, position: reply.number(), count: reply.number() });
  return storages[storages.length - 1];
}
function takeTensor(reply, storages) {
  const [encoding, layout, note] = [ENCODINGS[reply.number()], takeLayout(reply), reply.text()];
  if (encoding === "plain")
    return { encoding, layout, note, storage: takeStorage(reply, storages) };
  const options = [reply.number(), reply.number()];
  const inputs = Array.from({ length: reply.number() }, () => takeTensor(reply, storages));
  return { encoding, layout, note, options, inputs: (
    /** @type {PlainTensor[]} */
    inputs
  ) };
}
function takeWalk(reply, job) {
  const storages = [];
  const tensors = /* @__PURE__ */ new Map();
  const { take, arrays } = graphReader(
    reply,
    job,
    (placeholder) => tensors.set(placeholder, takeTensor(reply, storages))
  );
  const entries = [];
  for (let kind; kind = reply.number(); )
    entries.push([reply.text(), take(), ENTRY_KINDS[kind - 1]]);
  return { entries, tensors, arrays };
}
function walkPickle({ bytes, known, fileSize, dialect, prefix }, purpose, job) {
  const { values, depth, members } = job.limits;
  const request = checkpointModule.begin().bytes(bytes).number(known).number(fileSize);
  request.number(values).number(depth).number(members);
  request.number(DIALECTS.indexOf(dialect)).number(PURPOSES.indexOf(purpose)).text(prefix);
  const reply = request.call("walk_pickle");
  const end = reply.number();
  const additions = Array.from({ length: reply.number() }, () => reply.bytes());
  return { end, additions, walk: reply.number() ? takeWalk(reply, job) : void 0 };
}
var updateAdler = (checksum, bytes) => checkpointModule.begin().bytes(bytes).number(checksum).call("adler").number();

// js/formats/torch/columns.js
var MAX_BLOCK_BYTES = 32 << 20;
var MAX_CACHED_BLOCKS = 4;
var MIN_READ_AMPLIFICATION = 4;
var getWidth = ({ shape, strides, dtype }, rowStride) => extentOf(
  { offset: 0, shape, strides: strides.map((stride) => stride < rowStride ? stride : 0) },
  dtype.itemSize
);
function findRowStride(layout) {
  const strides = layout.strides.filter((stride, axis) => stride && layout.shape[axis] > 1);
  let rowStride;
  let minCoverage = 0.5;
  for (const candidate of strides) {
    if (strides.some((stride) => stride > candidate && stride % candidate)) continue;
    const coverage = getWidth(layout, candidate) / candidate;
    if (coverage <= minCoverage) [rowStride, minCoverage] = [candidate, coverage];
  }
  return rowStride;
}
function findInterleavedViews(tensors) {
  const groups = /* @__PURE__ */ new Map();
  const blocks = [];
  for (const tensor of tensors) {
    const { storage, layout } = tensor;
    const { offset, size, shape, dtype } = layout;
    const itemBytes = countOf(shape) * dtype.itemSize;
    if (storage.place === "memory" || itemBytes >= size || itemBytes > MAX_BLOCK_BYTES) continue;
    const rowStride = findRowStride(layout);
    if (!rowStride) continue;
    const storageId = storage.place === "zip" ? storage.key : storage.position;
    const key = `${rowStride} ${dtype.name} ${offset % dtype.itemSize} ${storage.size} ${storageId}`;
    const matrix = { start: offset, end: 0, rowStride, blocks };
    const group = groups.get(key) ?? { matrix, views: [], spanBytes: 0, itemBytes: 0 };
    groups.set(key, group);
    group.matrix.start = Math.min(group.matrix.start, offset);
    group.matrix.end = Math.max(group.matrix.end, offset + size);
    group.views.push(tensor);
    group.spanBytes += size;
    group.itemBytes += itemBytes;
  }
  const matrices = /* @__PURE__ */ new Map();
  for (const { matrix, views, spanBytes, itemBytes } of groups.values())
    if (spanBytes > MIN_READ_AMPLIFICATION * Math.max(itemBytes, matrix.end - matrix.start))
      for (const view of views) matrices.set(view, matrix);
  return matrices;
}
var countRows = ({ start, end, rowStride }, right) => Math.floor((end - start - right) / rowStride) + 1;
function* readBlock({ cursor, layout: { dtype } }, storageOffset, { matrix, left, right }) {
  const rowCount = countRows(matrix, right);
  const bytes = allocateBytes((right - left) * rowCount);
  yield* extract(copying(cursor, storedForm(dtype), bytes), {
    offset: storageOffset + matrix.start + left,
    shape: [(right - left) / dtype.itemSize, rowCount],
    strides: [dtype.itemSize, matrix.rowStride]
  });
  return { matrix, left, right, rowCount, bytes };
}
function* readInterleavedView(layout, stored, matrix) {
  const { start, end, rowStride, blocks } = matrix;
  const { shape, dtype } = stored.layout;
  const { itemSize } = dtype;
  const left = (layout.offset - start) % rowStride;
  const right = left + getWidth(layout, rowStride);
  const firstRow = Math.floor((layout.offset - start) / rowStride);
  const rowEnd = Math.ceil((layout.offset + layout.size - start) / rowStride);
  const blockWidth = Math.floor(MAX_BLOCK_BYTES / countRows(matrix, itemSize) / itemSize) * itemSize;
  if (right > rowStride || right - left > blockWidth) return stored;
  const storageOffset = stored.layout.offset - layout.offset;
  yield* stored.cursor.read(storageOffset, 1);
  const index = blocks.findIndex(
    (cached) => cached.matrix === matrix && cached.left <= left && cached.right >= right && cached.rowCount >= rowEnd
  );
  let block = index < 0 ? void 0 : blocks.splice(index, 1)[0];
  if (!block) {
    const alignedLeft = left - left % blockWidth;
    const blockLeft = right > alignedLeft + blockWidth ? left : alignedLeft;
    const lastRowWidth = end - start - (rowEnd - 1) * rowStride;
    const blockRight = Math.min(blockLeft + blockWidth, rowStride, lastRowWidth);
    block = yield* readBlock(stored, storageOffset, {
      matrix,
      left: blockLeft,
      right: blockRight
    });
  }
  if (blocks.push(block) > MAX_CACHED_BLOCKS) blocks.shift();
  const { rowCount } = block;
  const view = {
    offset: (left - block.left) * rowCount + firstRow * itemSize,
    shape,
    strides: layout.strides.map(
      (stride) => stride < rowStride ? stride * rowCount : Math.floor(stride / rowStride) * itemSize
    )
  };
  const { region, cursor } = privateMemory(countOf(shape) * itemSize);
  yield* extract(copying(new MemoryCursor(block.bytes), storedForm(dtype), region), view);
  const { expectWhole, verify, isUnverified } = stored.cursor;
  return {
    cursor: Object.assign(cursor, {
      expectWhole: expectWhole?.bind(stored.cursor),
      verify: verify?.bind(stored.cursor),
      isUnverified
    }),
    layout: denseLayout(dtype, shape)
  };
}

// js/formats/torch/encodings.js
function* signs({ layout: { dtype }, options: [flags] }, read) {
  const items = viewBytes(yield* read(0));
  return (first, count) => checkpointModule.begin().number(dtype.key).number(flags).bytes(items.subarray(first * dtype.itemSize, (first + count) * dtype.itemSize)).call("apply_signs").bytes();
}
function* quantized({ inputs, options: [bits, run] }, read) {
  const codes = yield* read(0);
  const scaleType = inputs[1].layout.shape.length ? "float64" : "float32";
  const scales = (
    /** @type {Float64Array} */
    yield* read(1, scaleType)
  );
  const zeroPoints = (
    /** @type {Float64Array} */
    yield* read(2, "float64")
  );
  return (first, count) => {
    const firstChannel = Math.floor(first / run);
    const channels = Math.min(scales.length, Math.ceil((first + count) / run) - firstChannel);
    const parameters = new Float64Array(2 * channels);
    for (let i = 0; i < channels; i++) {
      parameters[2 * i] = scales[(firstChannel + i) % scales.length];
      parameters[2 * i + 1] = zeroPoints[(firstChannel + i) % scales.length];
    }
    const start = Math.floor(first * bits / 8);
    const request = checkpointModule.begin().number(inputs[0].layout.dtype.key).number(bits);
    request.bytes(viewBytes(codes).subarray(start, Math.ceil((first + count) * bits / 8)));
    request.number(first - start * 8 / bits).bytes(viewBytes(parameters));
    return request.number(run).number(first % run).number(count).call("dequantize").bytes();
  };
}
function countBefore(positions, position) {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = low + high >>> 1;
    if (positions[middle] < position) low = middle + 1;
    else high = middle;
  }
  return low;
}
function* sparse({ layout: { dtype, shape }, inputs, options: [sparseLayout] }, read) {
  const parts = [];
  for (let i = 0; i < inputs.length; i++) parts.push(yield* read(i, i ? "int64" : void 0));
  const request = checkpointModule.begin().number(sparseLayout).numbers(shape).number(dtype.key);
  parts.forEach((part, i) => request.numbers(inputs[i].layout.shape).bytes(viewBytes(part)));
  const reply = request.call("sparse_entries");
  const positions = new Float64Array(reply.bytes().slice().buffer);
  const items = reply.bytes().slice();
  return (first, count) => {
    const [start, end] = [countBefore(positions, first), countBefore(positions, first + count)];
    return checkpointModule.begin().bytes(viewBytes(positions.subarray(start, end))).bytes(items.subarray(start * dtype.itemSize, end * dtype.itemSize)).number(first).number(count).number(dtype.itemSize).call("scatter_entries").bytes();
  };
}
var windowedCursor = (decode, size, itemSize) => ({
  size,
  gap: 1024,
  *readSome(position, target) {
    const length = Math.min(target.length, size - position, WINDOW);
    if (length <= 0) return 0;
    const skipped = position % itemSize;
    const items = decode((position - skipped) / itemSize, Math.ceil((skipped + length) / itemSize));
    target.set(items.subarray(skipped, skipped + length));
    return length;
  },
  *read(position, length) {
    const bytes = allocateBytes(Math.max(0, Math.min(length, size - position)));
    yield* readInto(this, position, bytes);
    return bytes;
  }
});
function* decodingCursor(tensor, locate, job) {
  const inputJob = new Job(job.operation, { limits: job.limits });
  function* read(index, dtype) {
    const { cursor, layout: layout2 } = yield* locate(tensor.inputs[index]);
    cursor.expectWhole?.();
    const options = { dtype, bits: true, copy: true };
    const { data } = yield* decodeView(cursor, layout2, storedForm(layout2.dtype), inputJob, options);
    if (cursor.verify) yield* cursor.verify();
    return (
      /** @type {TypedArray} */
      data
    );
  }
  const { encoding, layout } = tensor;
  if (encoding === "nibbles") return nibbleCursor(new MemoryCursor(viewBytes(yield* read(0))));
  const prepare = encoding === "signs" ? signs : encoding === "sparse" ? sparse : quantized;
  return windowedCursor(yield* prepare(tensor, read), layout.size, layout.dtype.itemSize);
}

// js/formats/pickle/tensor-member.js
var NO_BYTES = new MemoryCursor(new Uint8Array());
var COUNT_BYTES = 8;
var privateCursor = (bytes) => Object.assign(new MemoryCursor(bytes), { share: void 0 });
var verified = (cursor) => Object.assign(cursor, { expectWhole: void 0, *verify() {
} });
var heldStore = (bytes) => ({
  *file() {
    return privateCursor(bytes);
  }
});
function* checkCount(cursor, position, count, until) {
  const bytes = yield* readExactly(cursor, position - COUNT_BYTES, COUNT_BYTES, until);
  const found = new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true);
  if (found !== BigInt(count))
    throw new NpyError(
      "format",
      `the storage should have ${count} items, and says it has ${found}`
    );
}
function* locateInStorage(tensor, { file, start = 0, zip, isPlainPickle }, job, extent) {
  const { storage, layout } = tensor;
  const inPickle = (cursor2) => zip ? verified(cursor2) : cursor2;
  if (storage.place === "memory") return { cursor: inPickle(privateCursor(storage.bytes)), layout };
  if (storage.place === "zip" && zip)
    return yield* zip.locate(storage.key, storage.size, layout, job, extent);
  if (storage.place === "zip" && isPlainPickle)
    throw new NpyError(
      "unsupported",
      `this is the data.pkl of an unzipped PyTorch checkpoint, and the tensor's storage is the file ${quote(`data/${storage.key}`)}`,
      { hint: "open the original checkpoint, or zip the directory that contains data.pkl" }
    );
  if (storage.place === "zip" || !file)
    throw new NpyError("format", "the tensor's storage is not in this file");
  const offset = start + storage.position + layout.offset;
  if (extent === "header") return { cursor: NO_BYTES, layout: { ...layout, offset } };
  const cursor = inPickle(yield* file(job));
  const until = extent === "whole" && !layout.offset ? offset + layout.size : 0;
  if (storage.count >= 0) yield* checkCount(cursor, start + storage.position, storage.count, until);
  return { cursor, layout: { ...layout, offset } };
}
function* locatePlain(tensor, store, job, extent) {
  const usesBlocks = extent === "whole" || extent === "part" && job.options.name === void 0;
  const matrix = usesBlocks && store.matrices?.get(tensor);
  const stored = yield* locateInStorage(tensor, store, job, extent);
  return matrix ? yield* readInterleavedView(tensor.layout, stored, matrix) : stored;
}
var getStoredTensors = (tensor) => tensor.encoding === "plain" ? [tensor] : tensor.inputs;
var expands = ({ layout }) => countOf(layout.shape) * layout.dtype.itemSize > layout.size;
var TensorMember = class {
  #tensor;
  #store;
  #zipFile;
  /**
   * @param {string} name
   * @param {Tensor} tensor
   * @param {Store} store
   */
  constructor(name, tensor, store) {
    this.#tensor = tensor;
    this.#store = store;
    const parts = getStoredTensors(tensor);
    const storage = parts.at(0)?.storage;
    const file = storage?.place === "zip" ? store.zip?.file(storage.key) : void 0;
    this.#zipFile = file;
    this.name = name;
    this.size = countOf(tensor.layout.shape) * tensor.layout.dtype.itemSize;
    const stored = parts.reduce((sum, { layout }) => sum + layout.size, 0);
    this.storedSize = file?.size ? Math.round(stored * file.storedSize / file.size) : stored;
    this.compression = file?.compression ?? "stored";
    this.expansion = tensor.encoding === "sparse" || parts.some(expands) ? this.size : 0;
    if (tensor.encoding === "quantized") this.quantization = tensor.note;
  }
  get lacksChecksum() {
    return this.#zipFile?.lacksChecksum;
  }
  /** @type {Member['locate']} */
  *locate(job, extent) {
    const tensor = this.#tensor;
    const { layout, encoding } = tensor;
    if (this.expansion && extent === "whole") {
      const size = job.options.name === void 0 ? this.#store.expansion : void 0;
      const what = "the dense size of sparse and expanded tensors";
      checkLimit(what, size ?? this.expansion, job.limits.decodedBytes, "decodedBytes");
    }
    if (encoding === "plain") return yield* locatePlain(tensor, this.#store, job, extent);
    if (encoding === "unreadable" && (extent !== "header" || layout.dtype.kind === "void"))
      throw new NpyError("unsupported", tensor.note);
    if (extent === "header") return { cursor: NO_BYTES, layout };
    const locateInput = (input) => locatePlain(input, this.#store, job, "whole");
    const cursor = yield* decodingCursor(tensor, locateInput, job);
    return { cursor: this.#zipFile ? verified(cursor) : cursor, layout };
  }
};

// js/formats/pickle/metadata.js
var isTime = (value) => value?.data instanceof BigInt64Array;
function* toMetadata(value, markPlaceholder) {
  if (Object(value) !== value) return value;
  if (isTime(value)) {
    const { formatTimes } = yield import("./time-text-6CAGT7RB.js");
    return formatTimes(viewBytes(value.data), dtypeNamed(value.dtype))[0];
  }
  if ("re" in value) return `(${value.re}${value.im < 0 ? "" : "+"}${value.im}j)`;
  if (value.args === null) return value.pyClass;
  if (!value[Symbol.iterator]) {
    markPlaceholder();
    return `<${value.pyClass ?? value.dtype}>`;
  }
  const list = [];
  for (const item of value)
    list.push(Object(item) === item ? yield* toMetadata(item, markPlaceholder) : item);
  return list;
}

// js/formats/pickle/contents.js
function timeMember(name, { data, dtype }, store) {
  const storage = {
    place: (
      /** @type {const} */
      "memory"
    ),
    size: 8,
    bytes: new Uint8Array(data.buffer)
  };
  const layout = denseLayout(dtypeNamed(dtype), []);
  return new TensorMember(name, { encoding: "plain", layout, note: "", storage }, store);
}
var withInterleavedViews = (store, tensors) => ({
  ...store,
  matrices: findInterleavedViews([...tensors.values()].flatMap(getStoredTensors))
});
var Contents = class {
  #outline;
  #store;
  /** Each job's own walks, so that no two results share a value. @type {WeakMap<Job, Walk>} */
  #objectArrays = /* @__PURE__ */ new WeakMap();
  /** @type {Walk | undefined} */
  #typedArrays;
  /**
   * @param {Outline} outline
   * @param {Store} store
   */
  constructor(outline, store) {
    this.#outline = outline;
    this.#store = store;
  }
  /** @type {(purpose: Purpose, job: Job) => Walk} */
  #walk(purpose, job) {
    return (
      /** @type {Walk} */
      walkPickle(this.#outline, purpose, job).walk
    );
  }
  /** A walk with its arrays read. @type {(purpose: Purpose, job: Job) => Task<Walk>} */
  *#read(purpose, job) {
    const walk = this.#walk(purpose, job);
    yield* fillArrays(walk.arrays, job);
    const store = withInterleavedViews(this.#store, walk.tensors);
    for (const [placeholder, tensor] of walk.tensors) {
      const { cursor, layout } = yield* new TensorMember("", tensor, store).locate(job, "whole");
      const { bits, dtype } = job.options;
      const options = { bits, copy: true, dtype: layout.dtype.Bits ? void 0 : dtype };
      cursor.expectWhole?.();
      const array = yield* decodeView(cursor, layout, storedForm(layout.dtype), job, options);
      if (cursor.verify) yield* cursor.verify();
      Object.assign(
        /** @type {object} */
        placeholder,
        array
      );
      yield;
    }
    return walk;
  }
  /** @type {(job: Job) => Task<PyValue>} */
  *object(job) {
    return (yield* this.#read("whole", job)).entries[0][1];
  }
  /** @type {(job: Job) => Task<PickleGraph>} */
  *readGraph(job) {
    const { entries, arrays, tensors } = this.#walk("whole", job);
    yield* fillArrays(arrays, job);
    const store = withInterleavedViews(this.#store, tensors);
    const members = /* @__PURE__ */ new Map();
    for (const [placeholder, tensor] of tensors)
      members.set(placeholder, new TensorMember("", tensor, store));
    return { root: entries[0][1], tensors: members };
  }
  /** @type {(index: number, job: Job) => Task<ObjectArray>} */
  *objectArray(index, job) {
    const walk = this.#objectArrays.get(job) ?? (yield* this.#read("objectArrays", job));
    this.#objectArrays.set(job, walk);
    return (
      /** @type {ObjectArray} */
      walk.entries[index][1]
    );
  }
  /** @type {(index: number, name: string, job: Job) => Member | undefined} */
  typedArray(index, name, job) {
    const { entries, tensors } = this.#typedArrays ??= this.#walk("typedArrays", job);
    const tensor = tensors.get(entries[index][1]);
    return tensor && new TensorMember(name, tensor, this.#store);
  }
};
function objectMember(name, layout, index, contents) {
  const size = countOf(layout.shape) * layout.dtype.itemSize;
  return {
    name,
    size,
    storedSize: size,
    compression: "stored",
    *locate(job) {
      const pickle = {
        read: () => contents.objectArray(index, job),
        cast: (array) => castObjects(array, job),
        typed: () => contents.typedArray(index, name, job)
      };
      return { cursor: NO_BYTES, layout, pickle };
    }
  };
}
function* containerOf(format, { outline, listing }, store, job, bareName = "arr_0") {
  store = withInterleavedViews(store, listing.tensors);
  const contents = new Contents(outline, store);
  const members = /* @__PURE__ */ new Map();
  const metadata = /* @__PURE__ */ new Map();
  const placeholders = /* @__PURE__ */ new Set();
  const attributeKeys = /* @__PURE__ */ new Set();
  const repeats = /* @__PURE__ */ new Map();
  yield* fillArrays(listing.arrays, job);
  for (const [index, [path, value, { isPlaceholder, isAttribute }]] of listing.entries.entries()) {
    const first = path || bareName;
    let name = first;
    while (members.has(name) || metadata.has(name)) {
      repeats.set(first, (repeats.get(first) ?? 1) + 1);
      name = `${first}#${repeats.get(first)}`;
    }
    const tensor = listing.tensors.get(value);
    if (tensor?.encoding === "objects")
      members.set(name, objectMember(name, tensor.layout, index, contents));
    else if (tensor) members.set(name, new TensorMember(name, tensor, store));
    else if (outline.dialect === "npy" && isTime(value))
      members.set(name, timeMember(name, value, store));
    else metadata.set(name, yield* toMetadata(value, () => placeholders.add(name)));
    if (isPlaceholder) placeholders.add(name);
    if (isAttribute) attributeKeys.add(name);
  }
  store.expansion = 0;
  for (const member of members.values())
    if (member instanceof TensorMember) store.expansion += member.expansion;
  const valueKeys = new Set(metadata.keys());
  return {
    format,
    members,
    metadata,
    valueKeys,
    placeholders,
    attributeKeys,
    object: (objectJob) => contents.object(objectJob),
    readGraph: (graphJob) => contents.readGraph(graphJob)
  };
}

// js/formats/pickle/outline.js
var MIN_STEP = 8 << 10;
var STEP_RATIO = 16;
var MAX_STEP = 32 << 20;
function* readOutline(cursor, start, kind, job) {
  const fileSize = cursor.size - start;
  const limit = Math.min(job.limits.pickleBytes, job.limits.decodedBytes);
  let bytes = new Uint8Array();
  for (let position = 0, known = 0; ; ) {
    if (position === fileSize) truncated(cursor.size + 1);
    const wanted = Math.max(MIN_STEP, known, Math.min(STEP_RATIO * known, MAX_STEP));
    const step = Math.min(wanted, fileSize - position, limit - known + MIN_STEP);
    if (bytes.length < known + step) {
      const outgrown = bytes.subarray(0, known);
      bytes = allocateBytes(Math.min(known + 2 * step, known + fileSize - position));
      bytes.set(outgrown);
    }
    const input = bytes.subarray(0, known + step);
    if ((yield* readInto(cursor, start + position, input.subarray(known))) < step)
      truncated(start + position + step);
    const { end, additions, walk } = walkPickle(
      { ...kind, bytes: input, known, fileSize },
      "listing",
      job
    );
    for (const addition of additions) {
      bytes.set(addition, known);
      known += addition.length;
    }
    checkPickleSize(known, job);
    position = end;
    if (walk) {
      job.budget.charge(known);
      return {
        outline: { ...kind, bytes: bytes.slice(0, known), known, fileSize },
        listing: walk,
        size: end
      };
    }
    yield;
  }
}

export {
  walkPickle,
  updateAdler,
  NO_BYTES,
  heldStore,
  containerOf,
  readOutline
};
