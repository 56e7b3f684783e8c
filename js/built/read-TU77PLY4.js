// Built from js/node.js by `make`. Do not edit.
import {
  BlockCursor
} from "./chunk-XMQRGI7N.js";
import {
  FileSet,
  normalizeName
} from "./chunk-TT4TS5U5.js";
import {
  LazyCursor,
  MemoryCursor,
  Module,
  NpyError,
  WINDOW,
  allocateBytes,
  castObjects,
  checkLimit,
  countOf,
  cursorOf,
  denseLayout,
  heldForm,
  hold,
  makeArray,
  privateMemory,
  quote,
  readExactly,
  readInto,
  seekable,
  takeLayout,
  truncated
} from "./chunk-ABFAAXW3.js";

// js/formats/onnx/wasm.js
import embedded from "../../wasm/onnx.js";
var onnxModule = new Module(embedded);
var STORAGES = (
  /** @type {const} */
  ["badly", "raw", "outside", "entries", "nowhere"]
);
function scanWindow(window, { position, frames }, fileSize, maxDepth) {
  const request = onnxModule.begin().bytes(window).number(position).number(fileSize);
  const reply = request.number(maxDepth).numbers(frames).call("onnx_scan");
  const [outline, values, longestField] = [reply.bytes().slice(), reply.number(), reply.number()];
  const next = reply.hasMore ? { position: reply.number(), needed: reply.number(), frames: reply.numbers() } : void 0;
  return { outline, values, longestField, next };
}
function takeStored(reply) {
  const [storage, text] = [STORAGES[reply.number()], reply.text()];
  if (storage === "badly") return { code: reply.number() ? "unsupported" : "format", reason: text };
  return {
    storage,
    location: text,
    layout: takeLayout(reply),
    start: reply.number(),
    end: reply.number(),
    size: reply.number(),
    field: reply.number(),
    entrySize: reply.number(),
    packedBits: reply.number(),
    codeType: reply.number()
  };
}
function listTensors(outline) {
  const reply = onnxModule.begin().bytes(outline).call("onnx_list");
  const takeSound = () => (
    /** @type {Stored} */
    takeStored(reply)
  );
  const tensors = [];
  const metadata = /* @__PURE__ */ new Map();
  while (reply.hasMore) {
    if (!reply.number()) {
      metadata.set(reply.text(), reply.text());
      continue;
    }
    tensors.push({
      name: reply.text(),
      isInner: !!reply.number(),
      stored: takeStored(reply),
      sparse: reply.number() ? { values: takeSound(), indices: takeSound() } : void 0
    });
  }
  return { tensors, metadata };
}
function decodeEntries(window, { position, packedEnd }, { end, field, entrySize }) {
  const request = onnxModule.begin().bytes(window).number(position).number(packedEnd).number(end);
  const reply = request.number(field).number(entrySize).call("onnx_entries");
  return { items: reply.bytes().slice(), position: reply.number(), packedEnd: reply.number() };
}
function decodeStrings(bytes, { field }) {
  const reply = onnxModule.begin().bytes(bytes).number(field).call("onnx_strings");
  const strings = [];
  while (reply.hasMore) strings.push(reply.text());
  return strings;
}
function unpackBits(packed, { packedBits, codeType }) {
  const request = onnxModule.begin().bytes(packed).number(packedBits);
  return request.number(codeType).call("onnx_unpack").bytes();
}
function scatter(values, indices, { shape, dtype }) {
  const request = onnxModule.begin().bytes(values).bytes(indices).numbers(shape);
  return request.number(dtype.itemSize).call("onnx_scatter").bytes();
}

// js/formats/onnx/entry-cursor.js
var PAGE = WINDOW / 4;
var marksOf = /* @__PURE__ */ new WeakMap();
var EntryCursor = class {
  #parent;
  #stored;
  #marks;
  #page = { offset: 0, items: new Uint8Array() };
  /**
   * @param {Cursor} parent
   * @param {Stored} stored
   */
  constructor(parent, stored) {
    this.#parent = parent;
    this.#stored = stored;
    this.#marks = marksOf.get(stored) ?? [{ offset: 0, position: stored.start, packedEnd: 0 }];
    marksOf.set(stored, this.#marks);
    this.size = stored.size;
    this.gap = parent.gap;
  }
  /** The last known page that starts at or before an offset. @param {number} offset */
  #pageAt(offset) {
    let [low, high] = [0, this.#marks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      [low, high] = this.#marks[middle].offset <= offset ? [middle, high] : [low, middle - 1];
    }
    return low;
  }
  /** @type {(index: number, until: number) => Task<void>} */
  *#load(index, until) {
    const mark = this.#marks[index];
    const { start, end, entrySize } = this.#stored;
    const length = Math.min(PAGE, end - mark.position);
    const storedUntil = Math.ceil(start + (end - start) * Math.min(1, until / this.size));
    const window = yield* readExactly(this.#parent, mark.position, length, storedUntil);
    const { items, ...next } = decodeEntries(window, mark, this.#stored);
    const offset = mark.offset + items.length;
    if (next.position === end ? offset !== this.size : offset >= this.size) {
      throw new NpyError(
        "format",
        `its shape and type need ${this.size / entrySize} values, and it has ${offset < this.size ? offset / entrySize : "more"}`
      );
    }
    this.#marks[index + 1] ??= { offset, ...next };
    this.#page = { offset: mark.offset, items };
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (position >= this.size) return 0;
    for (; ; ) {
      const { offset, items } = this.#page;
      const held = items.subarray(position - offset, position - offset + target.length);
      if (position >= offset && held.length) {
        target.set(held);
        return held.length;
      }
      yield* this.#load(this.#pageAt(position), until);
      yield;
    }
  }
  /** @type {Cursor['read']} */
  *read(position, length, until = position + length) {
    const bytes = allocateBytes(Math.max(0, Math.min(length, this.size - position)));
    for (let done = 0; done < bytes.length; )
      done += yield* this.readSome(position + done, bytes.subarray(done), until);
    return bytes;
  }
};

// js/formats/onnx/strings.js
function* readStrings(source, stored, job) {
  const { start, end, layout } = stored;
  const count = countOf(layout.shape);
  job.budget.charge(2 * (end - start), 2 * count);
  if (stored.storage === "nowhere") return Array(count).fill("");
  return decodeStrings(yield* readExactly(cursorOf(source, job), start, end - start), stored);
}
var asFixedWidth = (member, source, stored) => ({
  ...member,
  *locate(job) {
    const data = yield* readStrings(source, stored, job);
    const width = data.reduce((longest, text) => Math.max(longest, [...text].length), 1);
    job.budget.charge(4 * width * data.length);
    const { region, dtype } = hold({ data, dtype: `U${width}` });
    return { cursor: new MemoryCursor(region), layout: denseLayout(dtype, stored.layout.shape) };
  }
});
function locateStrings(member, source, stored, job) {
  const { layout } = stored;
  return {
    cursor: cursorOf(source, job),
    layout,
    pickle: {
      *read() {
        const strings = yield* readStrings(source, stored, job);
        return (
          /** @type {ObjectArray} */
          makeArray(strings, layout.shape, heldForm(layout.dtype))
        );
      },
      cast: (array) => castObjects(array, job),
      typed: () => asFixedWidth(member, source, stored)
    }
  };
}

// js/formats/onnx/member.js
function* storedBytes({ source, fileSet, dataFile }, stored, job) {
  const { storage, start, end } = stored;
  if (storage === "nowhere") return { cursor: privateMemory(stored.size).cursor, offset: 0 };
  if (storage === "raw") return { cursor: cursorOf(source, job), offset: start };
  if (storage === "entries")
    return { cursor: new EntryCursor(cursorOf(source, job), stored), offset: 0 };
  const part = dataFile(stored.location);
  if (!part.content) yield fileSet.open([part], job);
  const file = (
    /** @type {ByteSource} */
    part.content
  );
  if (end > file.size) {
    throw new NpyError(
      "truncated",
      `truncated: its data ends at byte ${end} of ${quote(part.name)}, which has ${file.size}`
    );
  }
  return { cursor: cursorOf(file, job), offset: start };
}
function* denseItems(model, stored, job) {
  const bytes = yield* storedBytes(model, stored, job);
  if (!stored.packedBits) return bytes;
  const decode = (packed) => unpackBits(packed, stored);
  const codec = { stored: 3, decoded: 24 / stored.packedBits, decode };
  return {
    cursor: new BlockCursor(bytes.cursor, bytes.offset, stored.layout.size, codec),
    offset: 0
  };
}
function* readWhole(model, stored, job) {
  const { cursor, offset } = yield* denseItems(model, stored, job);
  const bytes = allocateBytes(stored.layout.size);
  if ((yield* readInto(cursor, offset, bytes)) < bytes.length) truncated(offset + bytes.length);
  return bytes;
}
function* sparseItems(model, { values, indices }, layout, job) {
  job.budget.charge(layout.size + values.layout.size + indices.layout.size);
  const dense = scatter(
    yield* readWhole(model, values, job),
    yield* readWhole(model, indices, job),
    layout
  );
  const { region, cursor } = privateMemory(layout.size);
  region.set(dense);
  return { cursor, offset: 0 };
}
var faultyMember = (name, { code, reason }) => ({
  name,
  size: 0,
  storedSize: 0,
  compression: "stored",
  *locate() {
    throw new NpyError(code, reason);
  }
});
var OnnxMember = class {
  #model;
  #stored;
  #sparse;
  /**
   * @param {string} name
   * @param {Model} model
   * @param {Stored} stored
   * @param {Tensor['sparse']} sparse
   */
  constructor(name, model, stored, sparse) {
    this.name = name;
    this.#model = model;
    this.#stored = stored;
    this.#sparse = sparse;
    const parts = sparse ? [sparse.values, sparse.indices] : [stored];
    this.storedSize = parts.reduce((sum, { start, end }) => sum + end - start, 0);
    this.size = stored.layout.dtype.hasObjects ? this.storedSize : stored.layout.size;
    this.compression = model.compression;
  }
  /** @type {(job: Job) => Task<Items>} */
  #items(job) {
    return this.#sparse ? sparseItems(this.#model, this.#sparse, this.#stored.layout, job) : denseItems(this.#model, this.#stored, job);
  }
  /** @type {Member['locate']} */
  *locate(job, extent) {
    const stored = this.#stored;
    const { layout } = stored;
    const { source } = this.#model;
    if (layout.dtype.hasObjects) return locateStrings(this, source, stored, job);
    if (extent !== "header" || !(this.#sparse || stored.storage === "outside")) {
      const { cursor: cursor2, offset: offset2 } = yield* this.#items(job);
      return { cursor: cursor2, layout: { ...layout, offset: offset2 } };
    }
    const offset = stored.packedBits ? 0 : stored.start;
    const find = () => this.#items(job);
    let items;
    const cursor = new LazyCursor(offset + layout.size, cursorOf(source, job).gap, function* (action) {
      return yield* action((items ??= yield* find()).cursor);
    });
    return { cursor, layout: { ...layout, offset } };
  }
};

// js/formats/onnx/read.js
var AFTER_JUMP = 2 << 10;
function* readOutline(source, job) {
  const cursor = cursorOf(source, job);
  const { directoryBytes, depth } = job.limits;
  const pieces = [];
  let [size, ahead] = [0, WINDOW / 4];
  let scan = { position: 0, needed: 0, frames: [] };
  while (scan) {
    const { position, needed } = scan;
    checkLimit("the size of the model's outline", size + needed, directoryBytes, "directoryBytes");
    const length = Math.min(Math.max(needed, ahead), source.size - position);
    const window = yield* readExactly(cursor, position, length);
    const step = scanWindow(window, scan, source.size, depth);
    job.budget.charge(0, step.values);
    pieces.push(step.outline);
    size += step.outline.length;
    scan = step.next;
    ahead = step.longestField > Math.min(cursor.gap, WINDOW) ? AFTER_JUMP : Math.min(2 * ahead, 8 * WINDOW);
    yield;
  }
  const outline = allocateBytes(size);
  pieces.reduce((at, piece) => (outline.set(piece, at), at + piece.length), 0);
  return outline;
}
function makeNamesDistinct(tensors) {
  const given = new Set(tensors.map(({ name }) => name));
  const counts = /* @__PURE__ */ new Map();
  for (const tensor of tensors.toSorted((a, b) => Number(a.isInner) - Number(b.isInner))) {
    const { name } = tensor;
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && given.has(`${name}#${count}`)) count++;
    counts.set(name, count);
    if (count > 1) tensor.name = `${name}#${count}`;
  }
}
function* open(source, job) {
  const whole = yield* seekable(source, job);
  const { tensors, metadata } = listTensors(yield* readOutline(whole, job));
  checkLimit("the number of tensors", tensors.length, job.limits.members, "members");
  makeNamesDistinct(tensors);
  const fileSet = new FileSet(job, source);
  const dataFile = (location) => fileSet.getSibling("data file", normalizeName("data file", location), seekable, true);
  const model = { source: whole, compression: source.compression ?? "stored", fileSet, dataFile };
  const members = /* @__PURE__ */ new Map();
  for (const { name, stored, sparse } of tensors) {
    if ("reason" in stored) {
      members.set(name, faultyMember(name, stored));
      continue;
    }
    for (const { storage, location } of sparse ? [sparse.values, sparse.indices] : [stored])
      if (storage === "outside") dataFile(location);
    members.set(name, new OnnxMember(name, model, stored, sparse));
  }
  const files = fileSet.files.map(({ name }) => name);
  return { format: "onnx", members, metadata, files, resources: [fileSet] };
}
export {
  open
};
