// Built from js/node.js by `make`. Do not edit.
var __defProp = Object.defineProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};

// js/formats/npy/write.js
var write_exports4 = {};
__export(write_exports4, {
  Writer: () => Writer
});

// js/base/errors.js
var MAX_REASON = 1e3;
function placeOf({ operation, file, member }) {
  if (operation === void 0) return "";
  const inFile = file === void 0 ? "" : ` ${quote(file)}`;
  return `${operation}${inFile}${member === void 0 ? "" : `, array ${quote(member)}`}: `;
}
function parseHintPart(part, index) {
  if (index % 2 === 0) return part;
  if (part.endsWith("()")) return { call: part.slice(0, -2) };
  const [option, value] = part.split(/: (.*)/);
  return value ? { option, value: JSON.parse(value.replaceAll("'", '"')) } : { option };
}
var wordHintPart = (part, index) => index % 2 && /^\w+$/.test(part) ? `\`${part}\`` : part;
var NpyError = class extends Error {
  #reason;
  #details;
  /**
   * Also true of the errors of another copy of this class, such as the one-file viewer's.
   * @param {any} error
   * @returns {boolean}
   */
  static [Symbol.hasInstance](error) {
    const isSubclass = !Object.hasOwn(this, Symbol.hasInstance);
    return isSubclass ? super[Symbol.hasInstance](error) : error?.name === "NpyError";
  }
  /**
   * @param {ErrorCode} code
   * @param {string} reason
   * @param {Details} [details]
   */
  constructor(code, reason, details = {}) {
    if (reason.length > MAX_REASON) reason = `${reason.slice(0, MAX_REASON)}...`;
    const advice = details.hint ? `; ${details.hint.split("`").map(wordHintPart).join("")}` : "";
    super(placeOf(details) + reason + advice, details);
    this.code = code;
    if (details.file !== void 0) this.file = details.file;
    if (details.member !== void 0) this.member = details.member;
    this.#reason = reason;
    this.#details = details;
  }
  get reason() {
    return this.#reason;
  }
  /** @returns {Hint | undefined} */
  get hint() {
    return this.#details.hint?.split("`").map(parseHintPart).filter(Boolean);
  }
  /**
   * The same failure, saying where it happened. A place that it has already, such as a shard,
   * becomes part of the reason.
   * @param {Pick<Details, 'operation' | 'file' | 'member'>} place
   * @returns {this}
   */
  at(place) {
    const reason = placeOf(this.#details) + this.#reason;
    return Reflect.construct(this.constructor, [this.code, reason, { ...this.#details, ...place }]);
  }
  static {
    this.prototype.name = "NpyError";
  }
};
function quote(text) {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}...` : text).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
  );
}
function describe(value) {
  if (typeof value === "string") return quote(value);
  return Object(value) === value ? Object.prototype.toString.call(value).slice(8, -1) : String(value);
}

// js/base/bytes.js
var WINDOW = 128 << 10;
var IN_PARTS = "read it in parts with `slice` or `batches()`";
var viewBytes = ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength);
var createDetachedError = () => new NpyError(
  "argument",
  "the data's buffer has been transferred away, or resized below its length"
);
function checkLength(bytes, length) {
  if (bytes.length < length) throw createDetachedError();
}
function toBytes(value) {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) return void 0;
  if (value.constructor === Uint8Array && value.length) return value;
  try {
    value.at?.(0);
    return isView ? viewBytes(value) : new Uint8Array(value, 0, value.byteLength);
  } catch {
    throw createDetachedError();
  }
}
function typedArray(Class, byteLength, region) {
  const length = byteLength / Class.BYTES_PER_ELEMENT;
  try {
    return region ? new Class(region.buffer, region.byteOffset, length) : new Class(length);
  } catch (cause) {
    throw new NpyError("limit", `this runtime cannot make an array of ${byteLength} bytes`, {
      cause,
      hint: IN_PARTS
    });
  }
}
var allocateBytes = (length) => (
  /** @type {Uint8Array<ArrayBuffer>} */
  typedArray(Uint8Array, length)
);
var isPadding = (byte) => !byte || /\s/.test(String.fromCharCode(byte));

// js/base/options.js
var ofType = (type) => [`a ${type}`, (value) => typeof value === type];
var oneOf = (...values) => [
  values.map(describe).join(" or "),
  (value) => values.includes(value)
];
var OBJECT = ["an object", (value) => typeof value === "object" && value !== null];
var LIST = ["a list", Array.isArray];
var STRING = ofType("string");
var BOOLEAN = ofType("boolean");
var FUNCTION = ofType("function");
var CAST_RULES = { dtype: STRING, overflow: oneOf("error", "saturate") };
function checkOptions(options, rules, noun = "option") {
  if (options === void 0) return;
  if (options?.constructor !== Object && describe(options) !== "Object")
    throw new NpyError("argument", `options must be an object, not ${describe(options)}`);
  for (const key of Object.keys(
    /** @type {object} */
    options
  )) {
    const value = (
      /** @type {Record<string, unknown>} */
      options[key]
    );
    if (value === void 0) continue;
    if (!Object.hasOwn(rules, key)) {
      throw new NpyError(
        "argument",
        `unknown ${noun} ${quote(key)}; expected one of ${Object.keys(rules).join(", ")}`
      );
    }
    const { 0: expected, 1: accepts } = rules[key];
    if (!accepts(value))
      throw new NpyError("argument", `${noun} ${key} must be ${expected}, not ${describe(value)}`);
  }
}
var MAX_OPTION_DEPTH = 5;
var freezeOptions = (options) => copyOption(options, 0);
function copyOption(value, depth) {
  if (typeof value !== "object" || !value || depth === MAX_OPTION_DEPTH) return value;
  const copy = (item) => copyOption(item, depth + 1);
  if (Array.isArray(value)) return value.map(copy);
  if (ArrayBuffer.isView(value) && "length" in value)
    return Reflect.construct(Object(globalThis)[describe(value)], [value]);
  const className = value.constructor === Object ? "Object" : describe(value);
  if (className === "Map") return new Map(Array.from(value, copy));
  if (className === "Headers") return new Headers(value);
  const isInstance2 = depth > 0 && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype);
  if (className !== "Object" || isInstance2) return value;
  const entries = [];
  for (const key in value) entries.push([key, copy(value[key])]);
  return Object.freeze(Object.fromEntries(entries));
}
function withOverrides(defaults, overrides = {}) {
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== void 0))
  };
}

// js/base/shape.js
function countOf(shape) {
  let count = 1;
  for (const length of shape) count *= length;
  return count;
}
var showShape = (shape) => `[${shape.join(", ")}]`;
var isSize = (value) => Number.isSafeInteger(value) && /** @type {number} */
value >= 0;
function stridesOf(shape, itemSize, fortran) {
  const strides = new Array(shape.length);
  for (let i = 0, stride = itemSize; i < shape.length; i++) {
    const axis = fortran ? i : shape.length - 1 - i;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return (
    /** @type {number[]} */
    strides
  );
}
function viewOf({ offset, shape, fortran }, itemSize) {
  return { offset, shape, strides: stridesOf(shape, itemSize, fortran) };
}
function denseLayout(dtype, shape, offset = 0) {
  const strides = stridesOf(shape, dtype.itemSize);
  return { dtype, shape, strides, offset, size: countOf(shape) * dtype.itemSize };
}
var isFortran = (layout) => !isContiguous(layout, layout.dtype.itemSize) && orderMatters(layout.shape) && isContiguous(transposed(layout), layout.dtype.itemSize);
function transposed({ offset, shape, strides }) {
  return { offset, shape: shape.toReversed(), strides: strides.toReversed() };
}
function narrowed({ offset, shape, strides }, axis, start, length) {
  return {
    offset: offset + start * strides[axis],
    shape: shape.with(axis, Math.min(length, shape[axis] - start)),
    strides
  };
}
function isContiguous({ shape, strides }, itemSize) {
  for (let axis = shape.length - 1, stride = itemSize; axis >= 0; stride *= shape[axis--]) {
    if (shape[axis] > 1 && strides[axis] !== stride) return false;
  }
  return true;
}
var extentOf = ({ shape, strides }, itemSize) => strides.reduce((extent, stride, axis) => extent + (shape[axis] - 1) * Math.abs(stride), itemSize);
var firstRowOf = ({ offset, shape, strides }) => ({
  offset,
  shape: shape.slice(1),
  strides: strides.slice(1)
});
var overlaps = (view, itemSize) => view.shape.length > 0 && (rowsInterleave(view, itemSize) || overlaps(firstRowOf(view), itemSize));
var rowsInterleave = (view, itemSize) => view.shape[0] > 1 && Math.abs(view.strides[0]) < extentOf(firstRowOf(view), itemSize);
var orderMatters = (shape) => countOf(shape) > 0 && shape.filter((length) => length > 1).length > 1;
function resolveShape(shape, count) {
  const known = Array.isArray(shape) ? shape.filter((length) => length !== -1) : void 0;
  if (!known?.every(isSize) || shape.length > Math.min(known.length + 1, 64)) {
    throw new NpyError(
      "argument",
      "a shape must be a list of up to 64 whole numbers, of which one may be -1"
    );
  }
  const resolved = shape.map((length) => length === -1 ? count / countOf(known) : length);
  return resolved.every(isSize) && countOf(resolved) === count ? resolved : void 0;
}
function pickItems(items, { offset, shape, strides }) {
  const picked = [];
  const visit = (axis, at) => {
    if (axis === shape.length) picked.push(items[at]);
    else for (let i = 0; i < shape[axis]; i++) visit(axis + 1, at + i * strides[axis]);
  };
  if (countOf(shape)) visit(0, offset);
  return picked;
}
function movesForward({ shape, strides }) {
  const steps = strides.filter((_, axis) => shape[axis] > 1);
  return !countOf(shape) || steps.every((stride, axis) => stride > 0 && !(stride < steps[axis + 1]));
}

// js/base/limits.js
var DEFAULT_LIMITS = {
  headerBytes: 2 ** 23,
  directoryBytes: 2 ** 28,
  members: 2 ** 21,
  rank: 64,
  depth: 256,
  pickleBytes: 2 ** 30,
  lineBytes: 2 ** 26,
  values: 2e7,
  decodedBytes: 2 ** 34
};
var VALUE_BYTES = 32;
var VALUES_IN_AN_ARRAY = 16;
var MAX_DEPTH = 1e3;
function resolveLimits(limits2) {
  if (!limits2) return DEFAULT_LIMITS;
  const rules = {};
  for (const key in DEFAULT_LIMITS)
    rules[key] = ["a whole number or Infinity", (value) => isSize(value) || value === Infinity];
  rules.depth = [`at most ${MAX_DEPTH}`, (value) => isSize(value) && value <= MAX_DEPTH];
  checkOptions(limits2, rules, "limit");
  return withOverrides(DEFAULT_LIMITS, limits2);
}
function checkLimit(what, found, limit, name, otherWay) {
  if (found <= limit) return;
  throw new NpyError("limit", `${what} is ${found}, over the limit of ${limit}`, {
    hint: `${otherWay ? `${otherWay}, or ` : ""}raise \`limits.${name}\` if you trust the file`
  });
}
function checkArrayCount(count, limits2) {
  checkLimit("the number of arrays", count, limits2.members, "members");
  checkLimit("the number of JS values", count * 4 * VALUES_IN_AN_ARRAY, limits2.values, "values");
}
var Budget = class {
  limits = DEFAULT_LIMITS;
  #bytes = 0;
  #values = 0;
  /**
   * Accounts for memory before it is allocated. Negative amounts give it back.
   * @param {number} bytes
   * @param {number} [values] how many JS values it is made of
   */
  charge(bytes, values = 0) {
    const { limits: limits2 } = this;
    this.#bytes += bytes;
    this.#values += Math.ceil(values);
    checkLimit("the decoded size", this.#bytes, limits2.decodedBytes, "decodedBytes", IN_PARTS);
    checkLimit("the number of JS values", this.#values, limits2.values, "values", IN_PARTS);
  }
  /** Starts again, for a call that has let go of all that it made, as between batches. */
  reset() {
    this.#bytes = this.#values = 0;
  }
};

// js/base/progress.js
var Progress = class {
  done = 0;
  total = 0;
  /** Set once a stream has been copied to memory. That was the slow part, so it alone counts. */
  isSettled = false;
  #expected = 0;
  #report;
  /** @param {(done: number, total: number) => void} [report] */
  constructor(report) {
    this.#report = report;
  }
  /** @param {number} bytes of work that is about to start */
  expect(bytes) {
    this.#expected += bytes;
    this.foresee(this.#expected);
  }
  /** @param {number} bytes of work in all, some of which expect() will announce later */
  foresee(bytes) {
    if (!this.isSettled) this.total = Math.max(this.total, bytes);
  }
  /** @param {number} bytes */
  advance(bytes) {
    this.done = Math.min(this.total, this.done + bytes);
    this.#report?.(this.done, this.total);
  }
  /** Reports completion, unless the last report did. */
  complete() {
    if (this.done < this.total || !this.total) this.advance(Infinity);
  }
};

// js/base/job.js
var NO_OPTIONS = {};
var Job = class {
  /** The file, for messages and for its extension. @type {string | undefined} */
  label;
  /** The member at hand. @type {string | undefined} */
  member;
  budget = new Budget();
  /** Whether the job reads its file from end to end, so that reading ahead is never wasted. */
  readsAll = false;
  /** Whether other jobs may read its file after it. */
  isOnOpenFile = false;
  /** Whether a driver that can wait is running it. */
  isAsync = false;
  /** To be closed when the job ends. @type {Map<object, Pick<Cursor, 'close'>> | undefined} */
  cursors;
  /** @type {NpyError | undefined} */
  #explained;
  /**
   * @param {string} operation
   * @param {JobOptions} [options]
   * @param {Record<string, Rule>} [rules] given for a caller's options, which are then copied,
   *   frozen and checked
   */
  constructor(operation, options, rules) {
    this.operation = operation;
    if (rules) options = freezeOptions(options);
    this.options = options ?? NO_OPTIONS;
    const { onProgress } = this.options;
    this.progress = new Progress(
      onProgress && ((done, total) => onProgress({ done, total, name: this.member }))
    );
    if (options === void 0) return;
    try {
      if (rules) checkOptions(options, rules);
      this.limits = resolveLimits(options.limits);
    } catch (error) {
      throw this.explain(error);
    }
  }
  get limits() {
    return this.budget.limits;
  }
  set limits(limits2) {
    this.budget.limits = limits2;
  }
  /**
   * Keeps a cursor open, in place of the last one with the same key.
   * @template {Pick<Cursor, 'close'>} C
   * @param {object} key
   * @param {C} cursor
   */
  hold(key, cursor) {
    (this.cursors ??= /* @__PURE__ */ new Map()).get(key)?.close?.();
    this.cursors.set(key, cursor);
    return cursor;
  }
  /**
   * Adds the call, the file and the member to an NpyError, once.
   * @param {unknown} error
   */
  explain(error) {
    if (!(error instanceof NpyError) || error === this.#explained) return error;
    const { operation, label: file, member } = this;
    return this.#explained = error.at({ operation, file, member });
  }
};

// js/base/run-sync.js
function runSync(task, job) {
  const { signal } = job.options;
  try {
    signal?.throwIfAborted();
    let step = task.next();
    while (!step.done) step = signal?.aborted ? task.throw(signal.reason) : task.next();
    job.progress.complete();
    return step.value;
  } catch (error) {
    throw job.explain(error);
  } finally {
    job.cursors?.forEach((cursor) => cursor.close?.());
  }
}

// js/wasm/read-module.js
import embedded from "../../wasm/read.js";

// js/wasm/instance.js
var CODES = ["format", "truncated", "checksum", "unsupported", "range", "limit", "argument"];
var MAX_KEPT_MEMORY = 48 << 20;
var Heap = class {
  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.units = new Uint16Array(buffer);
    this.pointers = new Uint32Array(buffer);
    this.words = new Float64Array(buffer);
  }
};
var Reply = class {
  /** @type {string | undefined} */
  #pool;
  /**
   * @param {Heap} heap
   * @param {number} mailbox
   */
  constructor(heap, mailbox) {
    this.heap = heap;
    this.mailbox = mailbox;
    this.next = heap.pointers[mailbox + 1] / 8;
    this.end = this.next + heap.pointers[mailbox + 3];
  }
  get hasMore() {
    return this.next < this.end;
  }
  number() {
    const number = this.heap.words[this.next++];
    return number > 0 && number === (number | 0) ? number | 0 : number;
  }
  /** A count, then that many numbers. */
  numbers() {
    const numbers = [];
    for (let count = this.number(); count > 0; count--) numbers.push(this.number());
    return numbers;
  }
  /** @param {number} words */
  skip(words) {
    this.next += words;
  }
  /** Wasm memory: copy it before the next call. */
  bytes() {
    return new Uint8Array(this.heap.buffer, this.number(), this.number());
  }
  text() {
    const start = this.number();
    return (this.#pool ??= this.#decodePool()).slice(start, start + this.number());
  }
  // TextDecoder would replace lone surrogates, which NumPy's strings may hold.
  #decodePool() {
    const { pointers, units } = this.heap;
    const start = pointers[this.mailbox + 2] / 2;
    const end = start + pointers[this.mailbox + 4];
    let pool = "";
    for (let at = start; at < end; at += 8192) {
      pool += Reflect.apply(
        String.fromCharCode,
        null,
        units.subarray(at, Math.min(end, at + 8192))
      );
    }
    return pool;
  }
};
var Instance = class {
  /** @type {Record<string, any>} */
  #exports;
  #heap;
  #mailbox = 0;
  #request = 0;
  #capacity = 0;
  #length = 0;
  #stack;
  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} retire called when new work should go to a fresh instance
   */
  constructor(module, retire) {
    const env = {
      emscripten_notify_memory_growth: () => {
        this.#heap = new Heap(this.#exports.memory.buffer);
        if (this.#heap.buffer.byteLength > MAX_KEPT_MEMORY) retire();
      },
      unwind: () => {
        this.#exports._emscripten_stack_restore(this.#stack);
        const reply = new Reply(this.#heap, this.#mailbox);
        throw new NpyError(CODES[reply.number()], reply.text(), { hint: reply.text() });
      }
    };
    this.#exports = new WebAssembly.Instance(module, { env }).exports;
    this.#exports._initialize();
    this.#heap = new Heap(this.#exports.memory.buffer);
    this.#stack = this.#exports.emscripten_stack_get_current();
    this.#reserve(2 * WINDOW);
  }
  /** @param {number} capacity */
  #reserve(capacity) {
    this.#mailbox = this.#exports.reserve_request(Math.min(capacity, 2 ** 31)) / 4;
    this.#request = this.#heap.pointers[this.#mailbox];
    this.#capacity = capacity;
  }
  /**
   * Adds room to the request, and returns its address.
   * @param {number} size
   */
  #extend(size) {
    const start = this.#length;
    this.#length += size + (-size & 7);
    if (this.#length > this.#capacity)
      this.#reserve(this.#length + Math.min(start, 1 << 26) + WINDOW);
    return this.#request + start;
  }
  begin() {
    this.#length = 0;
    return this;
  }
  /** @param {number | boolean} value */
  number(value) {
    const address = this.#extend(8);
    this.#heap.words[address >> 3] = +value;
    return this;
  }
  /** @param {ReadonlyArray<number>} values */
  numbers(values) {
    this.number(values.length);
    for (const value of values) this.number(value);
    return this;
  }
  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    const address = this.number(bytes.length).#extend(bytes.length);
    this.#heap.bytes.set(bytes, address);
    return this;
  }
  /**
   * Bytes that are gathered from runs of one size.
   * @param {Uint8Array} region
   * @param {number[]} offsets
   * @param {number} size
   */
  runs(region, offsets, size) {
    let address = this.number(offsets.length * size).#extend(offsets.length * size);
    for (const offset of offsets) {
      this.#heap.bytes.set(region.subarray(offset, offset + size), address);
      address += size;
    }
    return this;
  }
  /** @param {string} text */
  text(text) {
    const start = this.number(2 * text.length).#extend(2 * text.length) / 2;
    const { units } = this.#heap;
    for (let i = 0; i < text.length; i++) units[start + i] = text.charCodeAt(i);
    return this;
  }
  /** @param {string} entry */
  call(entry) {
    this.#exports[entry]();
    return new Reply(this.#heap, this.#mailbox);
  }
};

// js/wasm/runtime.js
var precompiled = {};
var Module = class {
  /** @type {WebAssembly.Module | undefined} */
  compiled;
  /** @type {Instance | undefined} */
  #instance;
  #name;
  #embedded;
  /** @param {{ name: string, text: string }} embedded as wasm/toolchain/embed.js writes it */
  constructor({ name, text: embedded10 }) {
    this.#name = name;
    this.#embedded = embedded10;
  }
  /** Starts a request. */
  begin() {
    if (!this.#instance) {
      try {
        this.#instance = new Instance(this.compile(), () => this.#instance = void 0);
      } catch (cause) {
        throw new NpyError(
          "unsupported",
          "cannot start WebAssembly with SIMD; a Content Security Policy needs 'wasm-unsafe-eval'",
          { cause }
        );
      }
    }
    return this.#instance.begin();
  }
  compile() {
    return this.compiled ??= precompiled[this.#name] ?? this.#decode();
  }
  #decode() {
    const [FIRST, BASE, RANKS] = [35, 88, 256];
    const text = this.#embedded;
    const bytes = new Uint8Array(text.length);
    let length = 0;
    for (let i = 0; i < text.length; length++) {
      let number = text.charCodeAt(i++) - FIRST;
      if (number >= BASE) number = (number - BASE + 1) * BASE + text.charCodeAt(i++) - FIRST;
      bytes[length] = length < RANKS ? number : bytes[number];
    }
    return new WebAssembly.Module(bytes.subarray(RANKS, length));
  }
};

// js/wasm/read-module.js
var readModule = new Module(embedded);

// js/wasm/codecs.js
var NO_CRC = -1;
var MODES = (
  /** @type {const} */
  ["member", "peek", "gzip"]
);
function updateCrc(crc, bytes, recorded = NO_CRC) {
  for (; bytes.length > WINDOW; bytes = bytes.subarray(WINDOW))
    crc = updateCrc(crc, bytes.subarray(0, WINDOW));
  return readModule.begin().bytes(bytes).number(crc).number(recorded).call("crc").number();
}
var Inflater = class {
  #instance = readModule.begin();
  #handle;
  /**
   * @param {InflateMode} mode
   * @param {number} size
   * @param {number} crc
   */
  constructor(mode, size, crc) {
    this.#handle = this.#instance.number(MODES.indexOf(mode)).number(size).number(crc).call("inflater_open").number();
  }
  #begin() {
    return this.#instance.begin().number(this.#handle);
  }
  /**
   * @param {Uint8Array} input
   * @param {boolean} isLast
   */
  feed(input, isLast) {
    this.#begin().bytes(input).number(isLast).call("inflater_feed");
  }
  /**
   * @param {number} position
   * @param {number} length
   * @returns {Uint8Array | number} the bytes, or how many to feed before trying again
   */
  read(position, length) {
    const reply = this.#begin().number(position).number(length).call("inflater_read");
    return reply.number() ? reply.bytes() : reply.number();
  }
  /**
   * The state is wasm memory.
   * @param {number} fed how much input it has been given
   * @returns {Mark}
   */
  mark(fed) {
    const reply = this.#begin().call("inflater_mark");
    return { position: reply.number(), input: fed - reply.number(), state: reply.bytes() };
  }
  /** @param {Mark} mark whose `input` is to be fed next */
  resume({ position, state }) {
    this.#begin().number(position).bytes(state).call("inflater_resume");
  }
  close() {
    this.#begin().call("inflater_close");
  }
};

// js/wasm/dtype.js
var KINDS = [
  "bool",
  "integer",
  "float",
  "complex",
  "datetime",
  "timedelta",
  "unicode",
  "bytes",
  "void",
  "record",
  "object",
  "opaque"
];
var ARRAYS = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array
];
var MAX_CACHED = 256;
var WORDS_AFTER_KEY = 6;
var cache = /* @__PURE__ */ new Map();
function remember(key, dtype) {
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, dtype);
  return dtype;
}
function takeDtype(reply) {
  const key = reply.number();
  const cached = cache.get(key);
  if (cached) {
    reply.skip(WORDS_AFTER_KEY);
    return cached;
  }
  const name = String.fromCharCode(...reply.bytes());
  const kind = KINDS[reply.number()];
  const dtype = {
    key,
    name,
    kind,
    Bits: ARRAYS[reply.number()],
    itemSize: reply.number(),
    bigEndian: !!reply.number(),
    hasObjects: kind === "record" ? !!reply.number() : kind === "object",
    fieldCount: 0
  };
  if (kind !== "record") return remember(key, dtype);
  dtype.fields = Array.from({ length: reply.number() }, () => ({
    name: reply.text(),
    title: reply.number() ? reply.text() : void 0,
    offset: reply.number(),
    shape: reply.numbers(),
    dtype: takeDtype(reply)
  }));
  for (const field2 of dtype.fields) dtype.fieldCount += 1 + field2.dtype.fieldCount;
  return dtype;
}
function putDtype(request, { key, itemSize, fields }) {
  request.number(key);
  if (!fields) return request;
  request.number(itemSize).number(fields.length);
  for (const { name, title, offset, shape, dtype } of fields) {
    request.text(name).number(title !== void 0);
    if (title !== void 0) request.text(title);
    putDtype(request.number(offset).numbers(shape), dtype);
  }
  return request;
}
function takeLayout(reply) {
  return {
    dtype: takeDtype(reply),
    shape: reply.numbers(),
    strides: reply.numbers(),
    offset: reply.number(),
    size: reply.number()
  };
}
function dtypeNamed(spelling) {
  try {
    return cache.get(spelling) ?? remember(spelling, takeDtype(readModule.begin().text(spelling).call("dtype_from_string")));
  } catch (error) {
    throw error instanceof NpyError && !error.cause ? new NpyError("argument", error.message) : error;
  }
}
var emptyRecord = () => takeDtype(readModule.begin().call("empty_record"));
var unpackNibbles = (packed) => readModule.begin().bytes(packed).call("unpack_nibbles").bytes();

// js/wasm/items.js
var putView = (request, view) => request.number(view.offset).numbers(view.shape).numbers(view.strides);
var takeView = (reply) => ({
  offset: reply.number(),
  shape: reply.numbers(),
  strides: reply.numbers()
});
var putForm = (request, form) => request.number(form.dtype.key).number(form.bigEndian).number(form.widened).number(form.size);
var FIT_EXACT = 2;
var beginConversion = ({ from, to, saturate, exact }) => putForm(putForm(readModule.begin(), from), to).number(exact ? FIT_EXACT : saturate);
function takeConverted(reply) {
  const index = reply.number();
  if (index < 0) return reply.bytes();
  const [re, im] = [reply.number(), reply.number()];
  return { index, value: reply.text() || (im === 0 ? `${re}` : `${re}${im < 0 ? "" : "+"}${im}j`) };
}
var convertItems = (conversion, items) => takeConverted(beginConversion(conversion).bytes(items).call("convert"));
var sliceView = (view, slice) => takeView(putView(readModule.begin(), view).text(slice).call("slice"));
function planView(view, itemSize) {
  const reply = putView(readModule.begin(), view).number(itemSize).call("plan_view");
  return { ascending: takeView(reply), packed: takeView(reply) };
}
function* spansOf(ascending, itemSize, maxCount, maxGap) {
  for (let first = 0, total = countOf(ascending.shape); first < total; ) {
    const request = putView(readModule.begin(), ascending).number(itemSize).number(first);
    const reply = request.number(maxCount).number(Math.min(maxGap, 2 ** 53)).call("spans");
    const spans = [];
    while (reply.hasMore)
      spans.push({
        start: reply.number(),
        end: reply.number(),
        count: reply.number(),
        until: reply.number()
      });
    for (const span of spans) {
      yield span;
      first += span.count;
    }
  }
}
function gatherItems(conversion, ascending, first, count, span) {
  return takeConverted(
    putView(beginConversion(conversion), ascending).number(first).number(count).bytes(span).call("gather")
  );
}
function arrangeTile(conversion, source, from, to, index) {
  const begin2 = () => putView(putView(beginConversion(conversion), from), to).number(index);
  const reply = begin2().call("tile_runs");
  if (!reply.hasMore) return void 0;
  const [input, runs] = [0, 1].map(() => ({ size: reply.number(), offsets: reply.numbers() }));
  return {
    items: takeConverted(begin2().runs(source, input.offsets, input.size).call("tile")),
    runs
  };
}
function unpackStrings(items, itemSize, strings, index) {
  const reply = readModule.begin().number(itemSize).bytes(items).call("unpack_strings");
  let length = 0;
  while (reply.hasMore) length += (strings[index++] = reply.text()).length;
  return length;
}

// js/io/append-note.js
var NOTE_SIZE = 32;
var MAGIC = "npy-wasm append\n";
function formatNote(first, second) {
  const note = new Uint8Array(NOTE_SIZE);
  const view = new DataView(note.buffer);
  new TextEncoder().encodeInto(MAGIC, note);
  view.setFloat64(16, first, true);
  view.setFloat64(24, second, true);
  return note;
}
function parseNote(bytes) {
  if (bytes.length < NOTE_SIZE || String.fromCharCode(...bytes.subarray(0, 16)) !== MAGIC)
    return [];
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return [view.getFloat64(16, true), view.getFloat64(24, true)];
}
function* isUnfinishedAppend(cursor, end) {
  const at = cursor.size - NOTE_SIZE;
  return end <= at && at < Infinity && parseNote(yield* cursor.read(at, NOTE_SIZE)).includes(end);
}

// js/io/cursor.js
var MAX_READ_BYTES = 2 ** 30;
var MemoryCursor = class {
  gap = 1024;
  #bytes;
  #start;
  /**
   * @param {Uint8Array} bytes
   * @param {number} [start] the position of `bytes[0]`. Earlier positions must not be read
   */
  constructor(bytes, start = 0) {
    this.#bytes = bytes;
    this.#start = start;
    this.size = start + bytes.length;
  }
  cursor() {
    return this;
  }
  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    const start = this.#start;
    checkLength(this.#bytes, this.size - start);
    return this.#bytes.subarray(position - start, Math.min(position + length, this.size) - start);
  }
  /** @type {Cursor['read']} */
  *read(position, length) {
    return this.held(position, length);
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target) {
    const bytes = this.held(position, Math.min(target.length, WINDOW));
    target.set(bytes);
    return bytes.length;
  }
  /** @type {(position: number, length: number) => Uint8Array} */
  share(position, length) {
    return this.held(position, length);
  }
};
function privateMemory(byteLength) {
  const region = allocateBytes(byteLength);
  return { region, cursor: Object.assign(new MemoryCursor(region), { share: void 0 }) };
}
var checkAttached = (cursor) => void cursor.share?.(0, 0);
function cursorOf(source, job) {
  if (source.once || source instanceof MemoryCursor) return source.cursor(job);
  return (
    /** @type {Cursor | undefined} */
    job.cursors?.get(source) ?? job.hold(source, source.cursor(job))
  );
}
function truncated(needed) {
  throw new NpyError(
    "truncated",
    `truncated: the data should reach byte ${needed}, and ends before that`
  );
}
function* readExactly(cursor, position, length, until) {
  const bytes = yield* cursor.read(position, length, until);
  return bytes.length === length ? bytes : truncated(position + length);
}
function* readInto(cursor, position, target, advance) {
  const length = target.byteLength;
  let done = 0;
  while (done < length) {
    if (done) yield;
    const rest = target.subarray(done, done + MAX_READ_BYTES);
    const count = yield* cursor.readSome(position + done, rest, position + length);
    if (!count) break;
    done += count;
    advance?.(count);
  }
  return done;
}
function* parseAt(cursor, position, parse2) {
  const result = parse2(yield* cursor.read(position, PREFIX));
  if (typeof result !== "number") return result;
  return result ? (
    /** @type {T} */
    parse2(yield* readExactly(cursor, position, result))
  ) : void 0;
}
var PREFIX = 256;

// js/io/spool.js
var PAGE = 256 << 10;
function freePage(page) {
  const buffer = (
    /** @type {ArrayBuffer} */
    page.buffer
  );
  if (buffer.resizable) buffer.resize(0);
}
function* readPages(source, job) {
  const cursor = cursorOf(source, job);
  const pages = [];
  let size = 0;
  for (let count = PAGE; count === PAGE; size += count) {
    const page = new Uint8Array(new ArrayBuffer(PAGE, { maxByteLength: PAGE }));
    count = yield* readInto(cursor, size, page);
    pages.push(page.subarray(0, count));
    checkLimit(
      "the size of a stream that must be held in memory",
      size + count,
      job.limits.decodedBytes,
      "decodedBytes"
    );
    job.progress.foresee(Math.max(source.sizeHint ?? 0, size + count));
    job.progress.advance(count);
    yield;
  }
  job.progress.isSettled = true;
  return { pages, size };
}
function* seekable(source, job) {
  if (source.size < Infinity) return source;
  if (job.readsAll && source.forWholeRead) return yield* source.forWholeRead(job);
  const { pages, size } = yield* readPages(source, job);
  const copy = privateMemory(size);
  for (const [index, page] of pages.entries()) {
    copy.region.set(page, index * PAGE);
    freePage(page);
  }
  return copy.cursor;
}

// js/engine/inflating-cursor.js
var InflatingCursor = class {
  gap = Infinity;
  #parent;
  #mode;
  #crc;
  #checksum;
  #whole = false;
  /** Called when it takes wasm memory, which a read after `close` does again. @type {(() => void) | undefined} */
  onStart;
  /** @protected @type {Inflater | undefined} */
  inflater;
  /** @protected The start of the last read. */
  position = 0;
  /** @protected Where in the input this inflater began, and how far it has been fed. */
  input = { start: 0, end: 0 };
  /**
   * @param {Cursor} parent exactly the compressed bytes
   * @param {InflateMode} mode
   * @param {number} size
   * @param {number} crc
   * @param {{ isVerified: boolean }} [checksum] shared by all the cursors of an open file's member
   */
  constructor(parent, mode, size, crc, checksum = { isVerified: false }) {
    this.#checksum = checksum;
    this.#parent = parent;
    this.#mode = mode;
    this.#crc = crc;
    this.size = size;
  }
  get isUnverified() {
    return !this.#checksum.isVerified && (this.#mode === "gzip" || this.#crc !== NO_CRC);
  }
  expectWhole() {
    this.#whole = true;
  }
  /** @protected */
  start() {
    if (!this.inflater) this.onStart?.();
    return this.inflater ??= new Inflater(this.#mode, this.size, this.#crc);
  }
  /** @type {Cursor['read']} */
  *read(position, length) {
    length = Math.min(length, this.size - position);
    if (length > WINDOW) {
      const bytes = allocateBytes(length);
      return bytes.subarray(0, yield* readInto(this, position, bytes));
    }
    if (position < this.position) this.close();
    this.position = position;
    const parent = this.#parent;
    for (; ; ) {
      const { input } = this;
      const inflater = this.start();
      const result = inflater.read(position, length);
      if (typeof result !== "number") {
        const isAtEnd = result.length < length || position + length === this.size;
        if (isAtEnd && this.isUnverified) this.#checksum.isVerified = true;
        return result;
      }
      if (result) {
        const until = Math.min(parent.size, this.#whole ? Infinity : 2 * input.end - input.start);
        const bytes = yield* parent.read(input.end, result, until);
        input.end += bytes.length;
        inflater.feed(bytes, bytes.length < result || input.end === parent.size);
      }
      if (!result || input.end > result) yield;
    }
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    const bytes = yield* this.read(position, Math.min(target.length, WINDOW), until);
    target.set(bytes);
    return bytes.length;
  }
  /** @returns {Task<void>} */
  *verify() {
    if (this.#mode === "member") yield* this.read(this.size, 0);
  }
  close() {
    this.inflater?.close();
    this.inflater = void 0;
    this.input = { start: 0, end: 0 };
    this.position = 0;
  }
};

// js/engine/cast-rule.js
function castRule(wanted, dtypes) {
  const isKin = ({ kind }) => kind === wanted.kind;
  const hasKin = dtypes.some(isKin);
  return { takes: (dtype) => !hasKin || isKin(dtype), exact: !hasKin && dtypes.length > 1, hasKin };
}

// js/arrays/item-form.js
var NOT_A_TIME = -(2n ** 63n);
var isSmallFloat = (dtype) => dtype.kind === "float" && dtype.itemSize <= 2;
var isNumeric = ({ kind }) => kind === "float" || kind === "integer" || kind === "bool" || kind === "complex";
var storedForm = (dtype) => ({
  dtype,
  bigEndian: dtype.bigEndian,
  widened: false,
  size: dtype.itemSize
});
function heldForm(dtype, bits) {
  const widened = !bits && isSmallFloat(dtype);
  return { dtype, bigEndian: false, widened, size: widened ? 4 : dtype.itemSize };
}
function arrayClassOf({ dtype, widened }) {
  if (dtype.kind === "opaque")
    throw new NpyError("unsupported", `${dtype.name} can be listed and converted, but not decoded`);
  if (dtype.Bits) return widened ? Float32Array : dtype.Bits;
  const nearest = dtype.kind === "complex" ? "complex128" : "float64";
  throw new NpyError("unsupported", `JS has no ${dtype.name}`, {
    hint: `pass \`dtype: '${nearest}'\` to round it`
  });
}
var isTime = ({ kind }) => kind === "datetime" || kind === "timedelta";
function canCast(from, to) {
  const isSameKind = from.kind === to.kind;
  if (isTime(to)) return (isSameKind || from.kind === "integer") && to.name.includes("[");
  if (isNumeric(to)) return to.Bits && (isTime(from) ? to.kind !== "complex" : isNumeric(from));
  return isSameKind && /^[US]/.test(to.name) && from.itemSize && from.itemSize < to.itemSize;
}
function conversionOf(from, to, options) {
  if (from.dtype.name !== to.dtype.name && !canCast(from.dtype, to.dtype))
    throw new NpyError("unsupported", `cannot cast ${from.dtype.name} to ${to.dtype.name}`);
  return { from, to, saturate: options.overflow === "saturate", exact: options.exact };
}
function getStoringConversion(from, to, options) {
  const conversion = conversionOf(from, to, options);
  const dropsFractions = /float|complex/.test(from.dtype.kind) && to.dtype.kind === "integer";
  conversion.exact ||= dropsFractions && !conversion.saturate;
  return conversion;
}
function describeFields(fields) {
  return fields.map(({ name, title, offset, shape, dtype }) => ({
    name,
    ...title !== void 0 && { title },
    dtype: dtype.name,
    offset,
    shape: shape.slice(),
    itemSize: dtype.itemSize,
    bigEndian: dtype.bigEndian,
    ...dtype.fields && { fields: describeFields(dtype.fields) }
  }));
}
function makeArray(data, shape, { dtype, widened }, fortran) {
  const array = {
    data,
    shape: shape.slice(),
    dtype: dtype.hasObjects ? "object" : dtype.name,
    order: fortran ? "F" : "C",
    strides: stridesOf(shape, 1, fortran)
  };
  if (isSmallFloat(dtype) && !widened) array.bits = true;
  if (dtype.fields) array.fields = describeFields(dtype.fields);
  if (dtype.fields && !dtype.hasObjects) array.itemSize = dtype.itemSize;
  return (
    /** @type {AnyArray} */
    /** @type {unknown} */
    array
  );
}

// js/engine/extract.js
var SLAB = 16 << 20;
var MIN_RUN = 256;
var SPAN_COST = 1024;
function isIdentity({ from, to }) {
  return from.dtype.name === to.dtype.name && from.bigEndian === to.bigEndian && from.widened === to.widened;
}
var unravel = (flat, shape) => stridesOf(shape, 1).map((stride, axis) => Math.floor(flat / stride) % shape[axis]);
function fitting({ conversion, indexOf }, items, first) {
  if (!("index" in items)) return items;
  const value = `the value ${items.value} at index ${showShape(indexOf(first + items.index))}`;
  throw new NpyError("range", `${value} does not fit ${conversion.to.dtype.name}`, {
    hint: conversion.exact ? "`dtype` does not quantise, and here it may not change a value" : "use `overflow: 'saturate'` to clamp it"
  });
}
function* rangesOf(ascending, itemSize, maxGap) {
  for (const { start, end } of spansOf(ascending, itemSize, WINDOW, maxGap)) yield [start, end];
}
function* gather(extraction, ascending) {
  const { cursor, conversion, target, advance } = extraction;
  const { from, to } = conversion;
  const isCopy = isIdentity(conversion);
  const contiguous = isContiguous(ascending, from.size);
  if (contiguous && isCopy) {
    if ((yield* readInto(cursor, ascending.offset, target, advance)) < target.byteLength)
      truncated(ascending.offset + target.byteLength);
    return;
  }
  const { gap } = cursor;
  if (!contiguous && !extraction.isPlanned) cursor.plan?.(rangesOf(ascending, from.size, gap));
  const mayBePacked = contiguous || !overlaps(ascending, from.size);
  const maxCount = Math.ceil(WINDOW / Math.max(from.size, to.size));
  let first = 0;
  let sincePause = 0;
  for (const { start, end, count, until } of spansOf(ascending, from.size, maxCount, gap)) {
    if (sincePause >= WINDOW) {
      sincePause = 0;
      yield;
    }
    const bytes = yield* readExactly(cursor, start, end - start, until);
    let items;
    if (!mayBePacked || bytes.length !== count * from.size)
      items = gatherItems(conversion, ascending, first, count, bytes);
    else items = isCopy ? bytes : convertItems(conversion, bytes);
    target.set(fitting(extraction, items, first), first * to.size);
    advance(count * from.size);
    first += count;
    sincePause += Math.max(bytes.length, count * to.size, SPAN_COST);
  }
}
function chooseSlabs({ shape, strides }, itemSize, cursor) {
  const reach = strides.map((stride, axis2) => shape[axis2] > 1 ? Math.abs(stride) : 0);
  let axis = reach.indexOf(Math.max(...reach));
  const lengthFor = () => Math.ceil(SLAB * shape[axis] / (countOf(shape) * itemSize));
  const minLength = Math.ceil(MIN_RUN / (countOf(shape.slice(axis + 1)) * itemSize));
  if (lengthFor() >= minLength || cursor.gap === Infinity)
    return { axis, length: Math.max(lengthFor(), minLength) };
  axis = shape.indexOf(Math.max(...shape));
  return { axis, length: lengthFor() };
}
function* rearrange(extraction, view) {
  const { cursor, conversion, target, advance } = extraction;
  const { from, to } = conversion;
  const output = { offset: 0, shape: view.shape, strides: stridesOf(view.shape, to.size) };
  const { axis, length } = chooseSlabs(view, from.size, cursor);
  const slabCount = Math.ceil(view.shape[axis] / length);
  let spare;
  for (let i = 0; i < slabCount; i++) {
    const start = (view.strides[axis] < 0 ? slabCount - 1 - i : i) * length;
    const { ascending, packed } = planView(narrowed(view, axis, start, length), from.size);
    const byteLength = countOf(packed.shape) * from.size;
    let slab = isContiguous(ascending, from.size) ? cursor.share?.(ascending.offset, byteLength) : void 0;
    if (!slab) {
      spare ??= allocateBytes(countOf(narrowed(view, axis, 0, length).shape) * from.size);
      slab = spare.subarray(0, byteLength);
      yield* gather(
        { ...extraction, conversion: { ...conversion, to: from }, target: slab, advance() {
        } },
        ascending
      );
    }
    const place = narrowed(output, axis, start, length);
    for (let index = 0, tile; tile = arrangeTile(conversion, slab, packed, place, index); index++) {
      const items = fitting(extraction, tile.items, 0);
      const { buffer, byteOffset } = items;
      const { size, offsets } = tile.runs;
      offsets.forEach(
        (offset, run) => target.set(new Uint8Array(buffer, byteOffset + run * size, size), offset)
      );
      advance(items.length / to.size * from.size);
      yield;
    }
  }
}
var copying = (cursor, form, target) => ({
  cursor,
  conversion: { from: form, to: form, saturate: false },
  target,
  advance() {
  },
  indexOf: () => []
});
function extract(extraction, view) {
  const itemSize = extraction.conversion.from.size;
  if (isContiguous(view, itemSize))
    return gather(extraction, {
      offset: view.offset,
      shape: [countOf(view.shape)],
      strides: [itemSize]
    });
  const { ascending, packed } = planView(view, itemSize);
  return isContiguous(packed, itemSize) ? gather(extraction, ascending) : rearrange(extraction, view);
}

// js/engine/decode.js
function* toJsStrings(items, count, itemSize, budget) {
  const strings = new Array(count).fill("");
  const step = Math.ceil(WINDOW / itemSize);
  for (let first = 0; itemSize && first < count; first += step) {
    const length = unpackStrings(
      items.subarray(first * itemSize, Math.min(first + step, count) * itemSize),
      itemSize,
      strings,
      first
    );
    budget?.charge(0, Math.floor(2 * length / VALUE_BYTES));
    yield;
  }
  return strings;
}
function dataIn({ dtype, offset, size }, region) {
  const Bits = (
    /** @type {TypedArrayClass} */
    dtype.Bits
  );
  const width = Bits.BYTES_PER_ELEMENT;
  if (!region || (offset += region.byteOffset) % width) return void 0;
  return new Bits(region.buffer, offset, size / width);
}
function readyArray(layout, shared, content) {
  const { dtype, shape } = layout;
  if (dtype.bigEndian || !dtype.Bits || !isNumeric(dtype) || isSmallFloat(dtype)) return void 0;
  if (!isContiguous(layout, dtype.itemSize)) return void 0;
  const { offset, size } = layout;
  const data = dataIn(layout, shared) ?? (content && new dtype.Bits(
    content.slice(offset, offset + size).buffer,
    0,
    size / dtype.Bits.BYTES_PER_ELEMENT
  ));
  return (
    /** @type {NumericArray | undefined} */
    data && { data, shape, dtype: dtype.name, order: "C", strides: stridesOf(shape, 1) }
  );
}
function* decodeView(cursor, view, from, job, options, fortran, firstRow = 0) {
  const dtype = options.dtype === void 0 ? from.dtype : dtypeNamed(options.dtype);
  const conversion = conversionOf(from, heldForm(dtype, options.bits), options);
  const { to } = conversion;
  const Class = arrayClassOf(to);
  const { shape } = view;
  const count = countOf(shape);
  const byteLength = count * to.size;
  const isText = dtype.kind === "unicode";
  if (fortran) view = transposed(view);
  const isAsStored = byteLength && isIdentity(conversion) && isContiguous(view, to.size);
  let region = isAsStored && (!options.copy || isText) ? cursor.share?.(view.offset, byteLength) : void 0;
  if (region && region.byteOffset % Class.BYTES_PER_ELEMENT) region = void 0;
  job.budget.charge(region ? 0 : byteLength, isText ? count : 0);
  if (isAsStored && cursor.take && !region && (!job.options.onProgress || job.progress.isSettled))
    region = yield* cursor.take(view.offset, byteLength);
  const data = typedArray(Class, byteLength, region);
  try {
    if (byteLength && !region) {
      const indexOf = (flat) => {
        const index = unravel(flat, view.shape);
        return (fortran ? index.reverse() : index).map((at, axis) => axis ? at : at + firstRow);
      };
      yield* extract(
        {
          cursor,
          conversion,
          target: viewBytes(data),
          advance: (bytes) => job.progress.advance(bytes),
          indexOf
        },
        view
      );
    }
    return makeArray(
      isText ? yield* toJsStrings(viewBytes(data), count, to.size, job.budget) : data,
      shape,
      to,
      fortran
    );
  } finally {
    checkAttached(cursor);
  }
}

// js/engine/find-member.js
var MAX_LISTED = 8;
function listMembers(container, job) {
  const { members } = container;
  const iterator = members.values();
  let count = 0;
  return function* () {
    while (count === members.size && container.discover && (yield* container.discover(job))) ;
    count++;
    return iterator.next().value;
  };
}
function* scanHeaders(container, source, job) {
  if (source.size === Infinity || container.resources) return;
  while (container.discover && (yield* container.discover(job, true))) yield;
}
function lookUp({ members, firstIsDefault }, name) {
  if (name === void 0)
    return members.size === 1 || firstIsDefault ? members.values().next().value : void 0;
  const byFileName = members.get(name.replace(/\.npy$/, ""));
  return byFileName?.fileName === name ? byFileName : members.get(name);
}
var knownParts = /* @__PURE__ */ new WeakMap();
var getPartsPrefix = ({ firstIsDefault }, { name }) => firstIsDefault && name === "arr_0" ? "" : name;
function* walkMember(container, member, job) {
  if (knownParts.has(member)) return knownParts.get(member);
  job.member = member.name;
  const { pickle, layout } = yield* member.locate(job, "header");
  const prefix = layout.shape.length ? member.name : getPartsPrefix(container, member);
  const parts = pickle?.parts && (yield* pickle.parts(member, prefix));
  if (parts) knownParts.set(member, parts);
  return parts;
}
var itselfIn = (parts, { name }) => parts?.members.size === 1 && !parts.metadata?.size ? parts.members.get(name) : void 0;
function* partsOf(container, member, job) {
  const parts = yield* walkMember(container, member, job);
  const itself = itselfIn(parts, member);
  return itself && (yield* itself.locate(job, "header")).pickle ? void 0 : parts;
}
function* typedMember(container, member, job) {
  const listed = itselfIn(yield* walkMember(container, member, job), member) ?? member;
  return (yield* listed.locate(job, "header")).pickle?.typed?.();
}
function* lookInside(container, name, job) {
  const owners = Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));
  for (const owner of [...owners.reverse(), ...container.firstIsDefault ? ["arr_0"] : []]) {
    const member = container.members.get(owner);
    const found = member && (yield* partsOf(container, member, job))?.members.get(name);
    if (found) return found;
  }
  job.member = void 0;
  return void 0;
}
function notFound({ members, firstIsDefault }, name) {
  const first = firstIsDefault && members.size === 1 ? members.get("arr_0") : void 0;
  const names = [...((first && knownParts.get(first))?.members ?? members).keys()];
  const listed = names.slice(0, MAX_LISTED).map(quote).join(", ");
  const holds = names.length ? `it holds ${names.length}: ${listed}${names.length > MAX_LISTED ? ", ..." : ""}` : "it holds no arrays";
  if (name !== void 0)
    return new NpyError("not-found", `there is no array ${quote(name)}; ${holds}`);
  if (!names.length) return new NpyError("not-found", holds);
  return new NpyError("argument", holds, { hint: "choose an array with `name`" });
}
function* findMember(container, name, job) {
  let member = lookUp(container, name);
  if (!member && name !== void 0 && job.isAsync)
    member = yield* lookInside(container, name, job);
  while (!member && container.discover && (yield* container.discover(job)))
    member = lookUp(container, name);
  if (!member && name !== void 0) member = yield* lookInside(container, name, job);
  if (!member) throw notFound(container, name);
  job.member = member.name;
  return member;
}

// js/engine/take.js
var BAND = 16 << 20;
var ROWS_A_PAUSE = 256;
function resolveRows(take, { shape: [length] }) {
  if (length === void 0) throw new NpyError("argument", "a 0-d array has no rows to take");
  const rows = new Float64Array(take.length);
  for (let i = 0; i < rows.length; i++) {
    const index = typeof take[i] === "bigint" ? Number(take[i]) : (
      /** @type {number} */
      take[i]
    );
    if (!Number.isInteger(index))
      throw new NpyError("argument", `an index must be an integer, not ${describe(index)}`);
    if (index < -length || index >= length)
      throw new NpyError(
        "range",
        `index ${index} is out of bounds for axis 0, of length ${length}`
      );
    rows[i] = index < 0 ? index + length : index;
  }
  return rows;
}
function* bandsOf(rows, order, maxStep, maxLength) {
  for (let first = 0, end = 1; first < order.length; first = end++) {
    const distance = (from) => Math.abs(rows[order[end]] - rows[order[from]]);
    while (end < order.length && distance(end - 1) <= maxStep && distance(first) < maxLength) end++;
    const [a, b] = [rows[order[first]], rows[order[end - 1]]];
    yield {
      start: Math.min(a, b),
      length: Math.abs(a - b) + 1,
      places: order.subarray(first, end)
    };
  }
}
function* copyRows(cursor, { offset, strides: [stride] }, rows, order, target) {
  const size = target.length / rows.length;
  function* ranges() {
    for (const place of order)
      yield [offset + rows[place] * stride, offset + rows[place] * stride + size];
  }
  cursor.plan?.(ranges());
  for (let i = 0; i < order.length; i++) {
    const start = offset + rows[order[i]] * stride;
    const at = order[i] * size;
    if (i && rows[order[i]] === rows[order[i - 1]]) {
      target.copyWithin(at, order[i - 1] * size, (order[i - 1] + 1) * size);
    } else {
      const held = cursor.held?.(start, size);
      if (held?.length === size) target.set(held, at);
      else if ((yield* readInto(cursor, start, target.subarray(at, at + size))) < size)
        truncated(start + size);
    }
    if (i % ROWS_A_PAUSE === ROWS_A_PAUSE - 1) yield;
  }
}
function* gatherRows(cursor, view, form, rows, order, target) {
  const size = target.length / rows.length;
  const { gap } = cursor;
  const maxLength = rowsInterleave(view, form.size) ? Math.ceil(BAND / size) : 1;
  const bands = () => bandsOf(rows, order, gap / Math.abs(view.strides[0]), maxLength);
  function* ranges() {
    for (const { start, length } of bands())
      yield* rangesOf(
        planView(narrowed(view, 0, start, length), form.size).ascending,
        form.size,
        gap
      );
  }
  cursor.plan?.(ranges());
  let spare = new Uint8Array();
  for (const { start, length, places } of bands()) {
    if (spare.length < length * size) spare = allocateBytes(length * size);
    const band = copying(cursor, form, spare.subarray(0, length * size));
    yield* extract({ ...band, isPlanned: true }, narrowed(view, 0, start, length));
    for (const place of places)
      target.set(
        spare.subarray((rows[place] - start) * size, (rows[place] - start + 1) * size),
        place * size
      );
    yield;
  }
}
function* takeRows(cursor, view, form, rows, job, spare) {
  const shape = view.shape.with(0, rows.length);
  const byteLength = countOf(shape) * form.size;
  job.budget.charge(byteLength);
  const region = spare && spare.length >= byteLength ? spare.subarray(0, byteLength) : allocateBytes(byteLength);
  if (byteLength) {
    const order = new Uint32Array(rows.length).map((_, place) => place);
    const direction = Math.sign(view.strides[0]);
    const areRanges = isContiguous(firstRowOf(view), form.size) && !rowsInterleave(view, form.size);
    if (!areRanges || !(cursor instanceof MemoryCursor))
      order.sort((a, b) => (rows[a] - rows[b]) * direction || rows[a] - rows[b]);
    yield* areRanges ? copyRows(cursor, view, rows, order, region) : gatherRows(cursor, view, form, rows, order, region);
  }
  return { region, view: { offset: 0, shape, strides: stridesOf(shape, form.size) } };
}

// js/engine/select.js
function storedDtype({ dtype, shape }, job, isOneOfMany) {
  checkLimit("the number of dimensions", shape.length, job.limits.rank, "rank");
  const { storedAs } = job.options;
  if (storedAs === void 0) return dtype;
  const named = dtypeNamed(storedAs);
  if (dtype.kind === "void" && dtype.itemSize === named.itemSize && !named.hasObjects) return named;
  if (isOneOfMany || named.name === dtype.name) return dtype;
  throw new NpyError("argument", `the array is stored as ${dtype.name}, not ${named.name}`, {
    hint: "use `dtype` to cast it"
  });
}
function selectedView(layout, { options }) {
  const { dtype, shape } = layout;
  const view = dtype.hasObjects ? viewOf({ offset: 0, shape, fortran: false }, 1) : layout;
  return options.slice === void 0 ? view : sliceView(view, options.slice);
}
function passesOverAll({ gap }, view, { dtype: { itemSize }, offset, size }) {
  if (!size || !countOf(view.shape)) return !size;
  const { ascending } = planView(view, itemSize);
  const [step = 1] = ascending.strides;
  const [{ until }] = spansOf(ascending, itemSize, 1, gap);
  return offset + size - until < step && (gap === Infinity || ascending.offset - offset < step);
}
function* selectView(container, member, job, isOneOfMany, isShuffled) {
  const { slice, take } = job.options;
  const extent = slice === void 0 && !take && !isShuffled ? "whole" : "part";
  const { cursor, layout, pickle } = yield* member.locate(job, extent);
  const from = storedForm(storedDtype(layout, job, isOneOfMany));
  const view = selectedView(layout, job);
  const rows = take && resolveRows(take, view);
  const isWhole = !!pickle || !rows && (slice === void 0 || countOf(view.shape) === countOf(layout.shape)) || !rows && !!cursor.verify && passesOverAll(cursor, view, layout);
  const finish = isWhole || cursor.isUnverified ? expectChecksum(container, member, cursor, job) : void 0;
  return { cursor, layout, pickle, from, view, rows, finish };
}
function expectChecksum(container, member, cursor, job) {
  cursor.expectWhole?.();
  return cursor.verify && (() => verifyMember(container, member, cursor, job));
}
function* verifyMember(container, member, cursor, job) {
  if (job.options.verify === false) return;
  if (container.verify) yield* container.verify(member, job);
  if (cursor.verify) yield* cursor.verify();
}
var staysFortran = (layout, view, job) => job.options.order === "keep" && isFortran(layout) && orderMatters(view.shape);
function selectObjects(array, view, rows) {
  const shape = rows ? view.shape.with(0, rows.length) : view.shape;
  const views = rows ? Array.from(rows, (row) => narrowed(view, 0, row, 1)) : [view];
  const pick2 = (items) => views.flatMap((part) => pickItems(items, part));
  const mask = array.mask && { mask: Uint8Array.from(pick2(array.mask)) };
  return { ...array, data: pick2(array.data), shape, strides: stridesOf(shape, 1), ...mask };
}
var withColumns = (array, { table }, job) => table?.columns && job.options.slice === void 0 ? Object.assign(array, { columns: table.columns.slice() }) : array;

// js/engine/member.js
var SMALL_ARRAYS_A_PAUSE = 64;
var totalSize = (members) => [...members].reduce((sum, { size }) => sum + size, 0);
function* selectItems(container, member, job, isOneOfMany) {
  const selection = yield* selectView(container, member, job, isOneOfMany);
  const { cursor, view, from, rows, pickle } = selection;
  if (!rows || pickle) return selection;
  const taken = yield* takeRows(cursor, view, from, rows, job);
  const layout = denseLayout(selection.layout.dtype, taken.view.shape);
  return { ...selection, cursor: new MemoryCursor(taken.region), layout, view: taken.view };
}
function* readMember(container, member, job, isOneOfMany) {
  job.member = member.name;
  const { options } = job;
  const shortcut = member.read && !options.take && (yield* member.read(job));
  if (shortcut) return shortcut;
  const { cursor, layout, pickle, from, view, rows, finish } = yield* selectItems(
    container,
    member,
    job,
    isOneOfMany
  );
  job.progress.expect(pickle ? member.size : countOf(view.shape) * from.size);
  let array;
  if (pickle) {
    array = yield* pickle.read();
    if (rows || options.slice !== void 0) array = selectObjects(array, view, rows);
    array = yield* pickle.cast(array);
  } else {
    array = yield* decodeView(cursor, view, from, job, options, staysFortran(layout, view, job));
  }
  if (finish) yield* finish();
  return withColumns(array, member, job);
}
function readAtOnce(member, job) {
  const { slice, take, dtype, storedAs, copy, recover } = job.options;
  if ((slice ?? take ?? dtype ?? storedAs ?? recover) !== void 0 || copy) return void 0;
  job.member = member.name;
  const array = member.readAtOnce?.(job);
  if (!array) return void 0;
  checkLimit("the number of dimensions", array.shape.length, job.limits.rank, "rank");
  job.progress.expect(member.size);
  job.progress.advance(member.size);
  return array;
}
function* readNamedMember(container, job) {
  const { name } = job.options;
  const member = lookUp(container, name) ?? (yield* findMember(container, name, job));
  return readAtOnce(member, job) ?? (yield* readMember(container, member, job));
}
function* castNothing() {
}
function* planCasts(container, job, isRead = () => true) {
  const { options } = job;
  const { members } = container;
  if (options.dtype === void 0 || members.size < 2 && !container.discover) return castNothing;
  const wanted = dtypeNamed(options.dtype);
  const dtypes = /* @__PURE__ */ new Map();
  const nextMember = listMembers(container, job);
  for (let member, count = 1; member = yield* nextMember(); count++) {
    if (!isRead(job.member = member.name)) continue;
    const { cursor, layout } = yield* member.locate(job, "header");
    dtypes.set(member, storedDtype(layout, job, true));
    if (cursor.gap === Infinity && count === members.size) break;
    yield;
  }
  const { takes, exact, hasKin } = castRule(wanted, [...dtypes.values()]);
  return function* (member) {
    if (!dtypes.has(member) && !hasKin)
      throw new NpyError("unsupported", "the stream holds several arrays; cast them from a file");
    const own = dtypes.get(member) ?? (yield* member.locate(job, "header")).layout.dtype;
    job.options = { ...options, exact, dtype: takes(own) ? options.dtype : void 0 };
  };
}
function* readAllMembers(container, job) {
  if (job.options.name !== void 0)
    throw new NpyError("argument", "this call reads every array", {
      hint: "use `name` with `parse()` or `load()`"
    });
  const arrays = /* @__PURE__ */ new Map();
  const prepareCast = yield* planCasts(container, job);
  job.progress.foresee(totalSize(container.members.values()));
  const nextMember = listMembers(container, job);
  for (let member; member = yield* nextMember(); ) {
    job.budget.charge(0, VALUES_IN_AN_ARRAY);
    yield* prepareCast(member);
    const small = readAtOnce(member, job);
    arrays.set(member.name, small ?? (yield* readMember(container, member, job, true)));
    if (!small || arrays.size % SMALL_ARRAYS_A_PAUSE === 0 || job.options.signal?.aborted) yield;
  }
  return arrays;
}

// js/engine/plain-member.js
var PlainMember = class {
  /**
   * @param {string} name
   * @param {ByteSource} source
   * @param {Layout} layout
   */
  constructor(name, source, layout) {
    this.name = name;
    this.source = source;
    this.layout = layout;
    const isPickle = layout.dtype.hasObjects && source.size < Infinity;
    this.size = this.storedSize = isPickle ? source.size - layout.offset : layout.size;
    this.compression = source.compression ?? "stored";
  }
  /** @type {Member['locate']} */
  *locate(job) {
    return { cursor: cursorOf(this.source, job), layout: this.layout };
  }
};
function brokenMember(name, error) {
  return {
    name,
    size: 0,
    storedSize: 0,
    compression: "stored",
    *locate() {
      throw error;
    }
  };
}
var bytesLayout = (size) => denseLayout(dtypeNamed("uint8"), [size]);

// js/engine/values/nibbles.js
function nibbleCursor(packed) {
  let [nextPosition, nextCode] = [0, 0];
  return {
    size: 2 * packed.size,
    gap: 2 * packed.gap,
    expectWhole: packed.expectWhole?.bind(packed),
    verify: packed.verify?.bind(packed),
    *readSome(position, target, until) {
      const skipped = position % 2;
      if (skipped && position === nextPosition) {
        target[0] = nextCode;
        return 1;
      }
      const length = Math.min(target.length, WINDOW);
      const [start, size] = [(position - skipped) / 2, Math.ceil((skipped + length) / 2)];
      const codes = unpackNibbles(yield* readExactly(packed, start, size, Math.ceil(until / 2)));
      target.set(codes.subarray(skipped, skipped + length));
      [nextPosition, nextCode] = [position + length, codes[skipped + length]];
      return length;
    },
    *read(position, length, until = position + length) {
      const codes = new Uint8Array(length);
      for (let done = 0; done < length; )
        done += yield* this.readSome(position + done, codes.subarray(done), until);
      return codes;
    }
  };
}
var nibbleMember = (member) => ({
  ...member,
  size: 2 * member.size,
  *locate(job, extent) {
    const { cursor, layout } = yield* member.locate(job, extent);
    return {
      cursor: nibbleCursor(cursor),
      layout: { ...layout, offset: 2 * layout.offset, size: 2 * layout.size }
    };
  }
});

// js/formats/foreign.js
var TO_NPZ = "save its arrays with np.savez";
var FILES = [
  [
    /^(\xef\xbf\xbd|\xc2\x93)NUMPY/,
    "a .npy file that was damaged by being handled as text",
    "transfer it as binary"
  ],
  [/^\x89HDF/, "an HDF5 file, as h5py and Keras write", TO_NPZ],
  [/^MATLAB \d\.\d MAT-file/, "a MATLAB file", TO_NPZ],
  [
    /^[^\0].{98}\0([0-7 ]{6}[0-7 ]?[\0 ]{1,2}){3}/s,
    "a tar archive, such as a .nemo model",
    "extract it, and open the files inside"
  ],
  [/^PAR1[\0-\x1f]/, "a Parquet file", TO_NPZ],
  [
    /^(\xef\xbb\xbf)?\s*version https:\/\/git-lfs/,
    "a Git LFS pointer, not the file itself",
    "run git lfs pull"
  ],
  [
    /^(\xef\xbb\xbf)?\s*<(!|\?xml|(html|head|body|error|h\d|title|meta|script|div|p|a)[\s>])/i,
    "an HTML or XML page, not an array file",
    "check that the URL is a direct download"
  ],
  [
    /^\s*\{.*("(modelTopology|weightsManifest)"|"format":\s*"(layers|graph)-model")/s,
    "a TensorFlow.js model",
    "load it with TensorFlow.js, and pass its weights to `save()`"
  ]
];
var ZIPS = [
  ["model.weights.h5", "a Keras model", TO_NPZ],
  ["xl/workbook.xml", "an Excel workbook", "export the sheet as CSV"]
];
function refuse(known) {
  if (known) throw new NpyError("format", `this is ${known[1]}`, { hint: known[2] });
}
var refuseForeignFile = (start) => refuse(FILES.find(([mark]) => mark.test(start)));
var refuseForeignZip = (names) => refuse(ZIPS.find(([name]) => names.includes(name)));
function rejectForeignFileName(fileName) {
  if (fileName?.endsWith(".distcp"))
    throw new NpyError("unsupported", "this is one file of a PyTorch distributed checkpoint", {
      hint: "join its directory with dcp_to_torch_save"
    });
}

// js/formats/gzip/read.js
var GzipCursor = class extends InflatingCursor {
  /** @type {Job | undefined} the one that reads at present */
  job;
  isStream = false;
  /** A stream's later arrays are still to be read, so its container checks it after the last. */
  *verify() {
    if (this.job && this.isUnverified && !this.isStream)
      yield* drain(this, this.position, this.job);
  }
};
function gunzipped(source) {
  const checksum = { isVerified: false };
  let shared;
  return {
    size: Infinity,
    once: source.once,
    compression: "gzip",
    cursor(job) {
      const parent = cursorOf(source, job);
      const cursor = shared ?? new GzipCursor(parent, "gzip", Infinity, NO_CRC, checksum);
      if (source.once) shared = cursor;
      return Object.assign(cursor, { job, isStream: !!source.once });
    },
    close: () => shared?.close?.()
  };
}
function* openGzip(source, job, { openPart }) {
  if (source.compression) throw new NpyError("unsupported", "this is gzip inside gzip");
  if (source.once && job.operation === "open" && job.options.verify !== false)
    source = yield* seekable(source, job);
  const content = gunzipped(source);
  const container = yield* openPart(content, job);
  (container.resources ??= []).push(content);
  return container;
}
function* drain(cursor, start, job) {
  for (let at = start; (yield* cursor.read(at, WINDOW)).length === WINDOW; at += WINDOW) {
    checkLimit(
      "the size of what follows the array",
      at - start,
      job.limits.decodedBytes,
      "decodedBytes"
    );
    yield;
  }
}

// js/formats/on-demand.js
var onDemand = (
  /** @type {OnDemand} */
  {}
);

// js/formats/pickle/cast.js
function* castObjects(array, job) {
  const { data, shape, mask } = array;
  const { kind, name } = dtypeNamed(job.options.dtype ?? "object");
  if (kind === "object") return array;
  const values = data.map((value, i) => (mask?.[i] ? null : value) ?? (kind === "bool" ? 0 : NaN));
  const misfit = values.findIndex(
    (value) => typeof value === "string" || typeof value === "object" && !(kind === "complex" && "re" in value)
  );
  if (misfit >= 0)
    throw new NpyError(
      "unsupported",
      `cannot cast object to ${name}: value ${misfit} is not a number`
    );
  let [from, items] = (
    /** @type {[string, ArrayBufferView]} */
    kind === "complex" ? [
      "c16",
      Float64Array.from(
        values.flatMap((value) => [value.re ?? value, value.im ?? 0]),
        Number
      )
    ] : ["f8", Float64Array.from(values, Number)]
  );
  if (/int64/.test(name) && values.every((value) => Number.isFinite(Number(value)))) {
    const whole = values.map(
      (value) => typeof value === "bigint" ? value : BigInt(Math.trunc(value))
    );
    const exact = name === "int64" ? new BigInt64Array(whole) : new BigUint64Array(whole);
    if (whole.every((value, i) => value === exact[i])) [from, items] = [name, exact];
  }
  const layout = denseLayout(dtypeNamed(from), shape);
  const cast = yield* decodeView(
    new MemoryCursor(viewBytes(items)),
    layout,
    storedForm(layout.dtype),
    job,
    job.options
  );
  return mask ? { ...cast, mask } : cast;
}

// js/formats/pickle/time-zones.js
var DAY = 864e5;
var formats = /* @__PURE__ */ new Map();
function namedOffset(format2, clock, fold) {
  const offsetAt = (instant) => {
    const [, sign, h = 0, m = 0, s = 0] = /GMT(.)?(\d+)?:?(\d+)?:?(\d+)?/.exec(format2.format(instant)) ?? [];
    return (sign === "+" ? 1e3 : -1e3) * (3600 * +h + 60 * +m + +s);
  };
  const [first, second] = (fold ? [DAY, -DAY] : [-DAY, DAY]).map((step) => offsetAt(clock + step));
  return first === second || offsetAt(clock - first) === first || offsetAt(clock - second) !== second ? first : second;
}
function utcOffset(zone, clock, fold) {
  const { pyClass, args, state } = zone;
  const [first, second] = Array.isArray(args) ? args : [];
  if (/^(pytz\._UTC|dateutil.*\.tzutc)$/.test(pyClass)) return 0n;
  const delta = pyClass === "datetime.timezone" ? first : state?.get?.("_offset");
  if (delta?.dtype === "timedelta64[us]") return delta.data?.[0];
  const seconds = pyClass === "pytz.FixedOffset" ? 60 * first : pyClass === "pytz._p" && second;
  if (Number.isInteger(seconds)) return BigInt(seconds) * 1000000n;
  const name = first ?? second;
  if (typeof name !== "string" || !/^(\w+\.getattr|zoneinfo|pytz|dateutil)/.test(pyClass))
    return void 0;
  const timeZone = name.replace(/^\/.*\/zoneinfo\//, "").toLowerCase();
  try {
    const format2 = formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    formats.set(timeZone, format2);
    return BigInt(1e3 * namedOffset(format2, Number(clock / 1000n), fold));
  } catch {
    return void 0;
  }
}

// js/formats/pickle/wasm.js
var INSTANCE_PARTS = (
  /** @type {const} */
  ["kwargs", "items", "entries"]
);
var toDistinctKey = (collection, key) => Number.isNaN(key) && collection.has(key) ? makeArray(Float64Array.of(NaN), [], heldForm(dtypeNamed("float64"))) : key;
function graphReader(reply, job, takeTensor) {
  job.budget.charge(0, reply.heap.words[reply.end - 1]);
  const shared = [null];
  const dtypes = [];
  const arrays = [];
  const share = (value) => (shared.push(value), value);
  const take = () => takers[reply.number()]();
  const newList = () => new Array(reply.number());
  const fill = (list) => {
    for (let i = 0; i < list.length; i++) list[i] = take();
    return list;
  };
  const takers = [
    () => null,
    () => !!reply.number(),
    () => reply.number(),
    () => shared[reply.number()],
    () => share(reply.text()),
    () => {
      const hex = reply.text();
      return share(BigInt.asIntN(4 * hex.length, BigInt(`0x${hex}`)));
    },
    () => share(reply.bytes().slice()),
    () => share({ re: reply.number(), im: reply.number() }),
    () => fill(share(newList())),
    () => {
      const set = share(/* @__PURE__ */ new Set());
      for (const item of fill(newList())) set.add(toDistinctKey(set, item));
      return set;
    },
    () => {
      const map = share(/* @__PURE__ */ new Map());
      for (let count = reply.number(); count > 0; count -= 2)
        map.set(toDistinctKey(map, take()), take());
      return map;
    },
    () => Object.assign(share({}), { pyClass: fill(newList()).join("."), args: null, state: null }),
    () => {
      const instance = share(
        /** @type {PyInstance} */
        {}
      );
      Object.assign(instance, { pyClass: take()?.pyClass ?? "", args: take(), state: take() });
      for (const part of INSTANCE_PARTS) {
        const value = take();
        if (value) instance[part] = value;
      }
      return instance;
    },
    () => {
      const placeholder = share(
        /** @type {{ mask?: Uint8Array }} */
        {}
      );
      const dtype = dtypes[(reply.number() || dtypes.push(takeDtype(reply))) - 1];
      const [shape, fortran, axisOrder] = [reply.numbers(), !!reply.number(), reply.numbers()];
      if (reply.number()) placeholder.mask = reply.bytes().slice();
      const items = reply.number() ? fill(newList()) : reply.bytes().slice();
      arrays.push({ placeholder, dtype, shape, fortran, axisOrder, items });
      return placeholder;
    },
    () => {
      const form = heldForm(takeDtype(reply));
      const data = BigInt64Array.of((BigInt(reply.number()) << 32n) + BigInt(reply.number()));
      const time = share(makeArray(data, [], form));
      const id = shared.length - 1;
      const [fold, zone] = [!!reply.number(), take()];
      const offset = zone ? utcOffset(zone, data[0], fold) : 0n;
      if (offset === void 0)
        return shared[id] = { pyClass: "datetime.datetime", args: [time, zone], state: null };
      data[0] -= offset;
      return time;
    },
    () => {
      const placeholder = share({});
      takeTensor?.(placeholder);
      return placeholder;
    }
  ];
  return { take, arrays };
}
function unpickle(bytes, job) {
  const { values, depth } = job.limits;
  const reply = readModule.begin().bytes(bytes).number(values).number(depth).call("unpickle");
  const size = reply.number();
  if (!size) return void 0;
  const { take, arrays } = graphReader(reply, job);
  return { size, root: take(), arrays };
}

// js/formats/pickle/objects.js
var FIRST_GUESS = 4096;
var VALUES_IN_A_FIELD = 4;
function* parsePickleAt(cursor, layout, job, parse2) {
  const { pickleBytes, decodedBytes } = job.limits;
  const limit = Math.min(pickleBytes, decodedBytes);
  const rest = cursor.size - layout.offset;
  const isFirst = !layout.follows && rest < Infinity;
  let length = isFirst ? rest : FIRST_GUESS;
  for (; ; length = Math.max(length + 1, Math.min(8 * length, limit))) {
    if (length > FIRST_GUESS || isFirst) checkPickleSize(length, job);
    const bytes = yield* cursor.read(layout.offset, length);
    const isAll = bytes.length < length || length >= rest;
    const end = layout.offset + bytes.length;
    const pickle = parse2(bytes);
    if (pickle) {
      job.budget.charge(layout.size = pickle.size);
      return pickle;
    }
    if (isAll) truncated(end + 1);
  }
}
function checkPickleSize(size, { limits: limits2 }) {
  for (
    const name of
    /** @type {const} */
    ["pickleBytes", "decodedBytes"]
  )
    checkLimit("the pickle's size", size, limits2[name], name);
}
function* fillArrays(arrays, job) {
  const { dtype: wanted, bits } = job.options;
  for (const { placeholder, dtype, shape, fortran, axisOrder, items } of arrays) {
    job.budget.charge(0, VALUES_IN_A_FIELD * dtype.fieldCount);
    if (Array.isArray(items)) {
      Object.assign(placeholder, makeArray(items, shape, heldForm(dtype)));
      continue;
    }
    const view = viewOf({ offset: 0, shape, fortran }, dtype.itemSize);
    if (axisOrder.length) {
      view.shape = axisOrder.map((axis) => shape[axis]);
      view.strides = axisOrder.map((axis) => view.strides[axis]);
    }
    const options = { bits, dtype: dtype.Bits ? void 0 : wanted };
    Object.assign(
      placeholder,
      yield* decodeView(new MemoryCursor(items), view, storedForm(dtype), job, options)
    );
  }
}
function* readObjects(cursor, layout, job) {
  const { root, arrays } = yield* parsePickleAt(
    cursor,
    layout,
    job,
    (bytes) => unpickle(bytes, job)
  );
  const top = arrays.at(-1);
  if (top?.placeholder !== root || !top.dtype.hasObjects || `${top.shape}` !== `${layout.shape}`) {
    throw new NpyError(
      "format",
      `the pickle does not hold the object array of shape ${showShape(layout.shape)} that the header describes`
    );
  }
  yield* fillArrays(arrays, job);
  return { root: (
    /** @type {ObjectArray} */
    root
  ), arrays };
}
function pickleAt(cursor, layout, job) {
  let hasLongDoubles = false;
  return {
    *read() {
      const { root, arrays } = yield* readObjects(cursor, layout, job);
      hasLongDoubles = arrays.some(({ dtype }) => !dtype.Bits);
      return root;
    },
    *cast(array) {
      return hasLongDoubles ? array : yield* castObjects(array, job);
    },
    *parts(member, prefix) {
      if (!job.isAsync)
        throw new NpyError("not-found", "there is no such array, unless it is inside this pickle", {
          hint: "use `load()`"
        });
      const { openParts } = yield onDemand.pickleParts();
      return yield* openParts(member, prefix, job);
    }
  };
}

// js/formats/npy/wasm.js
function parseNpyHeader(prefix, available, limits2) {
  const request = readModule.begin().bytes(prefix).number(available);
  const reply = request.number(limits2.headerBytes).number(limits2.depth).call("npy_header");
  const size = reply.number();
  return reply.hasMore ? takeLayout(reply) : size;
}

// js/formats/npy/read.js
var HEADER_BYTES_A_VALUE = 4;
function* recovered(cursor, layout, job) {
  const { dtype, shape, offset } = layout;
  const end = offset + layout.size;
  if (end === cursor.size || (yield* isUnfinishedAppend(cursor, end))) return layout;
  const next = end < cursor.size && (yield* cursor.read(end, PREFIX));
  if (next && parseNpyHeader(next, Infinity, job.limits)) return layout;
  const axis = isFortran(layout) ? shape.length - 1 : 0;
  const rowBytes = shape.length && countOf(shape.with(axis, 1)) * dtype.itemSize;
  if (!rowBytes) return end < cursor.size ? layout : truncated(end);
  const rows = Math.floor((cursor.size - offset) / rowBytes);
  return { ...layout, shape: shape.with(axis, rows), size: rows * rowBytes };
}
function* readNpyLayout(cursor, position, job) {
  const { recover } = job.options;
  const layout = yield* parseAt(cursor, position, (prefix) => {
    const parsed = parseNpyHeader(prefix, recover ? Infinity : cursor.size - position, job.limits);
    if (typeof parsed === "number") job.budget.charge(0, parsed / HEADER_BYTES_A_VALUE);
    return parsed;
  });
  if (layout && position)
    Object.assign(layout, { offset: layout.offset + position, follows: true });
  if (layout?.dtype.hasObjects) layout.size = 0;
  else if (layout && recover) return yield* recovered(cursor, layout, job);
  return layout;
}
var storedNpy = (cursor, layout, job) => ({
  cursor,
  layout,
  pickle: layout.dtype.hasObjects ? pickleAt(cursor, layout, job) : void 0
});
var NpyMember = class extends PlainMember {
  /** @type {Member['locate']} */
  *locate(job) {
    return storedNpy(cursorOf(this.source, job), this.layout, job);
  }
};
var NpyContainer = class {
  format = (
    /** @type {const} */
    "npy"
  );
  firstIsDefault = true;
  /** @type {Map<string, Member>} */
  members = /* @__PURE__ */ new Map();
  #source;
  #end = 0;
  /** The last array so far, unless it is known to be the last of all. @type {Layout | undefined} */
  last;
  /**
   * @param {ByteSource} source
   * @param {Layout} first
   */
  constructor(source, first) {
    this.#source = source;
    this.last = first;
    this.members.set("arr_0", new NpyMember("arr_0", source, first));
  }
  /** @type {NonNullable<Container['discover']>} */
  *discover(job, headersOnly) {
    const { last, members } = this;
    if (!last || headersOnly && last.dtype.hasObjects) return false;
    const cursor = cursorOf(this.#source, job);
    if (last.dtype.hasObjects && !last.size) yield* readObjects(cursor, last, job);
    const position = last.offset + last.size;
    const name = `arr_${members.size}`;
    let next, member;
    try {
      next = position < cursor.size ? yield* readNpyLayout(cursor, position, job) : void 0;
      member = next && new NpyMember(name, this.#source, next);
    } catch (error) {
      if (!(error instanceof NpyError) || error.code === "io" || this.#source.compression)
        throw error;
      member = brokenMember(name, error);
    }
    if (this.last !== last) return true;
    if (member) checkArrayCount(members.size + 1, job.limits);
    if (member) members.set(name, member);
    this.last = next;
    this.#end = position;
    return !!member;
  }
  /** @type {NonNullable<Container['hasSurplus']>} */
  *hasSurplus(member, job) {
    if (member.name !== `arr_${this.members.size - 1}` || (yield* this.discover(job))) return false;
    const cursor = cursorOf(this.#source, job);
    if (yield* isUnfinishedAppend(cursor, this.#end)) return false;
    return !!(yield* cursor.read(this.#end, 1)).length;
  }
  /** Only the cursors of a gzipped .npy lead here. @type {NonNullable<Container['verify']>} */
  *verify(member, job) {
    if (member.name !== `arr_${this.members.size - 1}` || (yield* this.discover(job))) return;
    yield* drain(cursorOf(this.#source, job), this.#end, job);
  }
};
function* openNpy(source, job) {
  if (job.options.recover) source = yield* seekable(source, job);
  const layout = yield* readNpyLayout(cursorOf(source, job), 0, job);
  if (!layout) throw new NpyError("truncated", "truncated inside the .npy magic string");
  if (layout.dtype.hasObjects && source.compression) source = yield* seekable(source, job);
  return new NpyContainer(source, layout);
}

// js/formats/npz/read.js
var NPY_SUFFIX = ".npy";
var NpzMember = class {
  #file;
  /** @type {Layout | undefined} */
  #layout;
  #isHeaderChecked = false;
  /**
   * @param {ZipFile} file
   * @param {string} name
   */
  constructor(file, name) {
    this.#file = file;
    this.name = name;
    this.fileName = file.name;
    this.size = file.size;
    this.storedSize = file.storedSize;
    this.compression = file.compression;
  }
  get lacksChecksum() {
    return this.#file.lacksChecksum;
  }
  /** @type {NonNullable<Member['readAtOnce']>} */
  readAtOnce(job) {
    const content = this.#file.readAtHand(job);
    if (!content) return void 0;
    const { bytes, shared } = content;
    const layout = parseNpyHeader(bytes, bytes.length, job.limits);
    if (typeof layout !== "object") return void 0;
    const array = readyArray(layout, shared ? bytes : void 0, bytes);
    if (array && !array.data.byteOffset) job.budget.charge(layout.size);
    return array;
  }
  /** @type {NonNullable<Member['locateStored']>} */
  locateStored(job, extent) {
    return this.#file.openStored(job, extent);
  }
  /** @type {Member['locate']} */
  *locate(job, extent, cursor) {
    const isDeflatedPart = extent === "part" && this.compression === "deflate";
    if (!this.#layout && isDeflatedPart) yield* this.locate(job, "header");
    cursor ??= yield* this.#file.open(job, extent);
    this.#layout ??= yield* readNpyLayout(cursor, 0, job);
    if (isDeflatedPart && !this.#isHeaderChecked && job.options.verify !== false) {
      yield* cursor.read(0, 1);
      this.#isHeaderChecked = true;
    }
    if (!this.#layout && this.fileName.endsWith(NPY_SUFFIX))
      throw new NpyError("format", "the member is named .npy, but does not start like one");
    return storedNpy(cursor, this.#layout ??= bytesLayout(this.size), job);
  }
};
function* hasSurplus(member, job) {
  const { layout, pickle } = yield* member.locate(job, "header");
  return !pickle && layout.offset + layout.size < member.size;
}
function* openNpz(source, job, context) {
  const archive = context.archive ?? [];
  const unread = /* @__PURE__ */ new Map();
  if (archive.firstOffset) unread.set(`(first ${archive.firstOffset} bytes)`, "unrecognized");
  const { endOffset = source.size } = archive;
  if (endOffset < source.size) {
    const bytes = yield* cursorOf(source, job).read(endOffset, source.size - endOffset);
    const start = bytes.findIndex((byte) => !isPadding(byte));
    if (start >= 0 && !parseNote(bytes.subarray(start)).length)
      unread.set(`(last ${bytes.length} bytes)`, "unrecognized");
  }
  const fileNames = new Set(archive.map(({ name }) => name));
  const members = /* @__PURE__ */ new Map();
  for (const file of archive) {
    const stem = file.name.slice(0, -NPY_SUFFIX.length);
    const name = file.name.endsWith(NPY_SUFFIX) && !fileNames.has(stem) ? stem : file.name;
    if (members.has(name)) unread.set(`${file.name} (earlier entry)`, "copy");
    members.set(name, new NpzMember(file, name));
  }
  return {
    format: "npz",
    members,
    hasSurplus,
    ...unread.size && { skipped: [...unread.keys()], unread }
  };
}

// js/formats/raw/read.js
function* openRaw(source, job) {
  source = yield* seekable(source, job);
  const { storedAs, shape: wanted = [-1] } = job.options;
  const dtype = storedAs === void 0 ? void 0 : dtypeNamed(storedAs);
  if (!dtype?.itemSize || dtype.hasObjects)
    throw new NpyError("argument", "raw bytes need a type with a size", {
      hint: "give one, such as `storedAs: 'float32'`"
    });
  const { size } = source;
  const shape = resolveShape(wanted, size / dtype.itemSize);
  if (!shape) {
    const needed = countOf(wanted) * dtype.itemSize;
    throw new NpyError(
      size < needed ? "truncated" : "format",
      `shape ${showShape(wanted)} of ${dtype.name} needs ${needed < 0 ? "a multiple of " : ""}${Math.abs(needed)} bytes, and there are ${size}`
    );
  }
  const member = new PlainMember("arr_0", source, denseLayout(dtype, shape));
  return { format: "raw", members: /* @__PURE__ */ new Map([[member.name, member]]) };
}

// js/formats/safetensors/wasm.js
function parseSafetensorsHeader(prefix, fileSize, budget) {
  const { limits: limits2 } = budget;
  const request = readModule.begin().bytes(prefix).number(fileSize).number(limits2.directoryBytes);
  const reply = request.number(limits2.depth).number(limits2.values).number(limits2.members).call("safetensors_header");
  const size = reply.number();
  if (!reply.hasMore) return size;
  const [tensorCount, keyCount] = [reply.number(), reply.number()];
  budget.charge(0, (tensorCount + keyCount) * VALUES_IN_AN_ARRAY);
  const metadata = /* @__PURE__ */ new Map();
  for (let i = 0; i < keyCount; i++) metadata.set(reply.text(), reply.text());
  const layouts = /* @__PURE__ */ new Map();
  while (reply.hasMore) layouts.set(reply.text(), takeLayout(reply));
  return { metadata, layouts };
}

// js/formats/safetensors/read.js
var refuseTrailing = (source, end) => function* (job) {
  if (!(yield* cursorOf(source, job).read(end, 1)).length) return false;
  throw new NpyError("format", "trailing bytes follow the last tensor");
};
function* openSafetensors(source, job) {
  if (!job.readsAll || source.compression) source = yield* seekable(source, job);
  const header = yield* parseAt(
    cursorOf(source, job),
    0,
    (prefix) => parseSafetensorsHeader(prefix, source.size, job.budget)
  );
  const members = /* @__PURE__ */ new Map();
  let end = 0;
  header?.layouts.forEach((layout, name) => {
    const member = new PlainMember(name, source, layout);
    members.set(name, layout.dtype.name === "float4_e2m1fn" ? nibbleMember(member) : member);
    end = layout.offset + layout.size;
  });
  const discover = end && source.size === Infinity ? refuseTrailing(source, end) : void 0;
  return { format: "safetensors", members, metadata: header?.metadata, discover };
}

// js/formats/table.js
var FORMATS = {
  npy: {
    extensions: ["npy"],
    signature: /^\x93(NUMPY|N?U?M?P?$)/,
    holds: { fortran: true, bigEndian: true }
  },
  npz: {
    extensions: ["npz"],
    inZip: (names) => names.some((name) => name.endsWith(".npy")),
    named: true,
    holds: { fortran: true, bigEndian: true },
    writeOptions: ["compress"]
  },
  safetensors: {
    extensions: ["safetensors"],
    // A length that is far too small to be eight characters of text, then a JSON object.
    signature: /^.{5}\0\0\0[\x01- ]*\{(?!\0)/s,
    named: true,
    sharded: true,
    holds: { metadata: true },
    writeOptions: ["metadata"]
  },
  raw: { extensions: ["raw", "bin"], holds: { bigEndian: true } },
  text: {
    extensions: ["txt", "csv", "tsv"],
    byExtension: true,
    holds: {},
    readOptions: ["delimiter", "decimal", "comment", "header", "emptyRows", "skipRows", "columns"],
    writeOptions: ["delimiter"]
  },
  torch: {
    extensions: ["pt", "pth", "ckpt"],
    // The legacy form's magic number, as each protocol pickles it, or the start of the tar form.
    signature: /^((\x80[\x02-\x05](\x95.{8})?\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19)|L119547037146038801333356L|(\.\/\.\/@PaxHeader|sys_info|storages)\0{40})/s,
    inZip: (names) => names.some(
      (name) => /^[^/]+\/(data\.pkl|model\.json|archive_format|\.data\/extern_modules)$/.test(name)
    ) && names.some((name) => /^[^/]+\/(\.data\/)?(archive_)?version$/.test(name)),
    named: true,
    sharded: true
  },
  pickle: {
    extensions: ["pkl", "pickle", "joblib"],
    byExtension: true,
    // A protocol's first opcodes, or what joblib wraps them in: zlib, its old form, and the
    // compressors that are refused by name.
    likeness: /^(\x80[\x02-\x05]|\([dl]p\d+\n|[}\]]q[\0\x01]|c[\w.]+\n\w+\n[pq(]|x[\x01^\x9c\xda]|ZF0x|BZh\d1AY|\xfd7zXZ|\]\0\0|\x04"M\x18)/,
    named: true
  },
  gguf: { extensions: ["gguf"], signature: /^GGUF(.\0\0\0|\0\0\0.)/s, named: true },
  onnx: {
    extensions: ["onnx"],
    byExtension: true,
    // Protobuf has no magic. A model usually starts with its small IR version, then another field.
    likeness: /^\x08[\x01-\x1f][\x12\x1a"(2:B]/,
    named: true
  }
};
var WRAPPERS = {
  gzip: { signature: /^\x1f\x8b\x08/ },
  zip: { signature: /^P(K(\x03\x04|\x05\x06|\x06\x06|\x07\x08)|K?\x03?$)/ },
  shards: {
    signature: /^(\xef\xbb\xbf)?\s*\{\s*"(metadata|weight_map)"/,
    likeness: /^(\xef\xbb\xbf)?\s*\{/
  }
};
var BUILT_IN = {
  npy: { open: openNpy },
  npz: { open: openNpz },
  safetensors: { open: openSafetensors },
  raw: { open: openRaw },
  gzip: { open: openGzip }
};
var FORMAT_NAMES = (
  /** @type {Format[]} */
  Object.keys(FORMATS)
);
function formatOfName(fileName = "") {
  const extension = /\.(\w+)$/.exec(fileName)?.[1].toLowerCase() ?? "";
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}

// js/formats/identify.js
var ROWS = Object.entries({ ...FORMATS, ...WRAPPERS });
var findBy = (evidence, start) => ROWS.find(([, row]) => row[evidence]?.test(start))?.[0];
var formatOfLabel = ({ label }) => formatOfName(label?.replace(/\.gz$/i, ""));
function confirm(format2, start) {
  const { signature: signature2, inZip, likeness, sharded } = FORMATS[format2];
  const signed = findBy("signature", start);
  if (signed && signed !== "shards") return signed;
  if (sharded && WRAPPERS.shards.likeness.test(start)) return "shards";
  if (signature2 || inZip || likeness) refuseForeignFile(start);
  if (!signature2 && !inZip) return format2;
  throw new NpyError("format", `this is not a ${format2} file`);
}
function identify(prefix, job) {
  const { format: format2, shape, storedAs } = job.options;
  const start = Reflect.apply(String.fromCharCode, null, prefix);
  const isDescribed = shape || storedAs !== void 0;
  if (!start && (format2 ? format2 !== "text" : !isDescribed))
    throw new NpyError("truncated", "the file is empty");
  if (format2) return confirm(format2, start);
  if (!isDescribed) rejectForeignFileName(job.label);
  const signed = findBy("signature", start);
  if (signed && (!shape || signed === "npy" || signed === "shards")) return signed;
  if (!isDescribed) refuseForeignFile(start);
  const named = formatOfLabel(job);
  if (named && FORMATS[named].byExtension) return named;
  const alike = isDescribed ? "raw" : findBy("likeness", start);
  if (alike) return alike;
  throw new NpyError("format", "this is not a .npy, .npz, safetensors or model file", {
    hint: "read a table with `format: 'text'` or `parseText()`, and raw bytes with `storedAs`"
  });
}
function identifyZip(names, job) {
  const { format: format2 } = job.options;
  if (format2 && FORMATS[format2].inZip) return format2;
  if (formatOfLabel(job) === "npz") return "npz";
  const found = FORMAT_NAMES.find((name) => FORMATS[name].inZip?.(names));
  if (!found) refuseForeignZip(names);
  return found;
}
function isModelFile(fileName, start) {
  const signed = findBy("signature", start);
  if (signed === "zip") return start.includes("/data.pkl");
  const row = FORMATS[
    /** @type {Format} */
    signed ?? formatOfName(fileName)
  ];
  return !!row?.named && !!(signed ?? row.likeness?.test(start));
}
function rejectZippedModels({ members }) {
  for (const member of members.values()) {
    const locate = member.locate.bind(member);
    member.locate = function* (job, ...rest) {
      const stored = yield* locate(job, ...rest);
      if (/unpack|verify|Diff/.test(job.operation) || stored.layout.offset) return stored;
      if (isModelFile(member.name, String.fromCharCode(...yield* stored.cursor.read(0, PREFIX))))
        throw new NpyError("unsupported", "this is a model or pickle file inside a zip", {
          hint: "extract it with `unpack()`"
        });
      return stored;
    };
  }
}

// js/formats/zip/stored-cursor.js
var StoredCursor = class {
  #parent;
  #start;
  #recordedCrc;
  #crc = 0;
  /** How far the CRC has got. Infinity while none is kept. */
  #checked = Infinity;
  /**
   * @param {Cursor} parent
   * @param {number} start
   * @param {number} size
   * @param {number} recordedCrc
   */
  constructor(parent, start, size, recordedCrc) {
    this.#parent = parent;
    this.#start = start;
    this.#recordedCrc = recordedCrc;
    this.size = size;
    this.gap = parent.gap;
  }
  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    const start = this.#start;
    function* shifted() {
      for (const [from, to] of ranges) yield [start + from, start + to];
    }
    if (this.#checked >= this.size) this.#parent.plan?.(shifted());
  }
  /** @type {NonNullable<Cursor['held']>} */
  held(position, length) {
    const isChecked = position + length <= this.#checked;
    return isChecked && this.#parent.held?.(this.#start + position, length) || new Uint8Array();
  }
  expectWhole() {
    if (this.#recordedCrc !== NO_CRC) this.#checked = 0;
  }
  /** @type {(position: number, bytes: Uint8Array) => void} */
  #check(position, bytes) {
    const end = position + bytes.length;
    if (end <= this.#checked) return;
    const unchecked = position < this.#checked ? bytes.subarray(this.#checked - position) : bytes;
    this.#crc = updateCrc(this.#crc, unchecked, end === this.size ? this.#recordedCrc : NO_CRC);
    this.#checked = end;
  }
  /** @type {(position: number, until: number) => Task<void>} */
  *#catchUp(position, until) {
    while (this.#checked < position) {
      const length = Math.min(WINDOW, position - this.#checked);
      this.#check(
        this.#checked,
        yield* readExactly(this.#parent, this.#start + this.#checked, length, this.#start + until)
      );
      if (this.#checked < position) yield;
    }
  }
  /** @type {Cursor['read']} */
  *read(position, length, until = position) {
    if (this.#checked < position) yield* this.#catchUp(position, until);
    const bytes = yield* this.#parent.read(
      this.#start + position,
      Math.min(length, this.size - position),
      this.#start + until
    );
    this.#check(position, bytes);
    return bytes;
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (this.#checked < position) yield* this.#catchUp(position, until);
    const count = yield* this.#parent.readSome(this.#start + position, target, this.#start + until);
    this.#check(position, count < target.length ? target.subarray(0, count) : target);
    return count;
  }
  /** @type {NonNullable<Cursor['share']>} */
  share(position, length) {
    return this.#parent.share?.(this.#start + position, length);
  }
  /** @type {NonNullable<Cursor['take']>} */
  *take(position, length) {
    if (!this.#parent.take) return void 0;
    yield* this.#catchUp(position, position);
    const region = yield* this.#parent.take(this.#start + position, length);
    for (let done = 0; region && done < length; done += WINDOW) {
      this.#check(position + done, region.subarray(done, done + WINDOW));
      yield;
    }
    return region;
  }
  verify() {
    return this.#catchUp(this.size, this.size);
  }
};

// js/formats/zip/wasm.js
function parseZipEnd(tail, fileSize, limits2) {
  const reply = readModule.begin().bytes(tail).number(fileSize).number(limits2.directoryBytes).call("zip_end");
  return reply.number() || {
    offset: reply.number(),
    size: reply.number(),
    count: reply.number(),
    comment: reply.bytes().slice(),
    trailing: reply.number()
  };
}
function parseZipDirectory(bytes, directory, limits2) {
  const reply = readModule.begin().bytes(bytes).number(directory.offset).number(directory.count).number(limits2.members).call("zip_directory");
  const [count, firstOffset] = [reply.number(), reply.number()];
  const entries = [];
  while (reply.hasMore) {
    entries.push({
      fileName: reply.text(),
      offset: reply.number(),
      headerSize: reply.number(),
      limit: reply.number(),
      storedSize: reply.number(),
      size: reply.number(),
      crc: reply.number(),
      method: reply.number(),
      flags: reply.number(),
      nameCrc: reply.number()
    });
  }
  return { entries, count, firstOffset };
}
function beginMember(bytes, entry) {
  const request = readModule.begin().bytes(bytes).number(entry.headerSize).number(entry.offset);
  request.number(entry.limit).number(entry.storedSize).number(entry.size).number(entry.crc);
  return request.number(entry.method).number(entry.flags).number(entry.nameCrc);
}
function parseZipLocalHeader(header, entry) {
  const reply = beginMember(header, entry).call("zip_local_header");
  return { start: reply.number(), crc: reply.number() };
}
function unzipWhole(bytes, entry, verify2) {
  const reply = beginMember(bytes, entry).number(verify2).call("zip_content");
  return { start: reply.number(), content: reply.bytes() };
}

// js/formats/zip/read.js
var TAIL = 8192;
var HEADERS = 2048;
var SMALL_FILE = 4096;
var MIN_TO_SEEK = 1 << 20;
var DIRECTORY_BYTES_A_VALUE = 64 / VALUES_IN_AN_ARRAY;
function holdInflating(cursor, job) {
  const onStart = () => {
    if (job.cursors?.get(ZipFile) !== cursor && !job.cursors?.has(cursor)) job.hold(cursor, cursor);
  };
  return job.hold(ZipFile, Object.assign(cursor, { onStart }));
}
var ZipFile = class {
  #source;
  #entry;
  /** @type {{ start: number, crc: number } | undefined} */
  #data;
  /** @type {import('./seeking.js').Seeker | undefined} */
  #seeker;
  /** @type {{ isVerified: boolean } | undefined} */
  #checksum;
  /**
   * @param {ByteSource} source
   * @param {ZipEntry} entry
   */
  constructor(source, entry) {
    this.#source = source;
    this.#entry = entry;
    this.name = entry.fileName;
    this.size = entry.size;
    this.storedSize = entry.storedSize;
    this.compression = /** @type {'deflate' | 'stored'} */
    entry.method ? "deflate" : "stored";
    this.zeroMeansNoCrc = false;
  }
  /** Whether its writer recorded no CRC. Known once the file has been opened. */
  get lacksChecksum() {
    return this.size > 0 && this.#data?.crc === NO_CRC;
  }
  /**
   * The content of a small file whose bytes need no waiting for, or else undefined. `shared` says
   * whether it is a view of the caller's own bytes.
   * @param {Job} job
   */
  readAtHand(job) {
    const entry = this.#entry;
    const length = entry.limit - entry.offset;
    if (Math.max(length, entry.size) > SMALL_FILE) return void 0;
    const file = cursorOf(this.#source, job);
    const bytes = file.held?.(entry.offset, length);
    if (bytes?.length !== length) return void 0;
    const { start, content } = unzipWhole(bytes, entry, job.options.verify !== false);
    const region = entry.method ? void 0 : file.share?.(start, entry.size);
    return { bytes: region ?? content.slice(), shared: !!region };
  }
  /**
   * The bytes as they are stored, and the CRC to check once they are inflated.
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<{ cursor: Cursor, crc: number }>}
   */
  *openStored(job, extent) {
    const entry = this.#entry;
    const file = cursorOf(this.#source, job);
    if (!this.#data) {
      const until = Math.min(entry.limit, extent === "whole" ? Infinity : entry.offset + HEADERS);
      const header = yield* readExactly(file, entry.offset, entry.headerSize, until);
      this.#data = parseZipLocalHeader(header, entry);
      if (this.zeroMeansNoCrc) this.#data.crc ||= NO_CRC;
    }
    const crc = job.options.verify !== false && extent !== "header" ? this.#data.crc : NO_CRC;
    const { start } = this.#data;
    return {
      cursor: new StoredCursor(file, start, entry.storedSize, entry.method ? NO_CRC : crc),
      crc
    };
  }
  /**
   * A cursor on the content. If that is deflated, the job's last such cursor is closed.
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<Cursor>}
   */
  *open(job, extent) {
    const stored = yield* this.openStored(job, extent);
    if (!this.#entry.method) return stored.cursor;
    const checksum = this.#checksum ??= { isVerified: false };
    if (extent === "header" || !job.isAsync || this.size < MIN_TO_SEEK) {
      const mode = extent === "header" ? "peek" : "member";
      return holdInflating(
        new InflatingCursor(stored.cursor, mode, this.size, stored.crc, checksum),
        job
      );
    }
    if (!this.#seeker) {
      const { Seeker } = yield onDemand.zipSeeking();
      this.#seeker ??= new Seeker(this.#source, this.#entry, checksum);
    }
    const { start } = (
      /** @type {{ start: number }} */
      this.#data
    );
    return holdInflating(
      yield* this.#seeker.open(cursorOf(this.#source, job), start, stored, extent),
      job
    );
  }
};
function* readZipDirectory(cursor, job) {
  let directory = Math.min(TAIL, cursor.size);
  while (typeof directory === "number") {
    directory = parseZipEnd(
      yield* readExactly(cursor, cursor.size - directory, directory),
      cursor.size,
      job.limits
    );
  }
  job.budget.charge(0, directory.size / DIRECTORY_BYTES_A_VALUE);
  const bytes = yield* readExactly(cursor, directory.offset, directory.size);
  return { ...directory, bytes, ...parseZipDirectory(bytes, directory, job.limits) };
}
function* openZip(source, job) {
  const cursor = cursorOf(source, job);
  let directory;
  try {
    directory = yield* readZipDirectory(cursor, job);
  } catch (error) {
    if (!job.isAsync) throw error;
    const { beforeTornCopy: beforeTornCopy2 } = yield onDemand.tornCopy();
    directory = yield* readZipDirectory(yield* beforeTornCopy2(cursor, error, job), job);
  }
  const { entries, firstOffset, trailing = 0 } = directory;
  return Object.assign(
    entries.map((entry) => new ZipFile(source, entry)),
    { firstOffset, endOffset: source.size - trailing }
  );
}

// js/formats/container.js
function checkOptionsSuit(options, found) {
  const { format: format2, shape } = options;
  if (format2 && format2 !== found)
    throw new NpyError("format", `the file is ${found}, not ${format2}`);
  if (shape && found !== "raw")
    throw new NpyError("argument", `the file is ${found}`, {
      hint: "`shape` describes raw bytes; see `reshape()`"
    });
  for (const [key, value] of Object.entries(options)) {
    const owner = FORMAT_NAMES.find((name) => FORMATS[name].readOptions?.includes(key));
    if (owner && owner !== found && value !== void 0)
      throw new NpyError("argument", `the file is ${found}`, {
        hint: `\`${key}\` is for ${owner}`
      });
  }
}
function* openContainer(source, job, readerOf) {
  const { options } = job;
  let name = options.format === "raw" ? "raw" : identify(yield* cursorOf(source, job).read(0, PREFIX), job);
  let archive, isPlainZip;
  if (name === "zip") {
    archive = yield* openZip(source = yield* seekable(source, job), job);
    const zipFormat = identifyZip(
      archive.map((file) => file.name),
      job
    );
    name = zipFormat ?? "npz";
    isPlainZip = !zipFormat;
  }
  if (name in FORMATS) checkOptionsSuit(
    options,
    /** @type {Format} */
    name
  );
  const reader = BUILT_IN[name] ?? readerOf(name);
  const { open: open3 } = reader instanceof Promise ? (
    /** @type {Reader} */
    yield reader
  ) : reader;
  const container = yield* open3(source, job, {
    archive,
    openPart: (part, partJob) => openContainer(part, partJob, readerOf)
  });
  if (isPlainZip) rejectZippedModels(container);
  return container;
}

// js/formats/options.js
var COMMON_RULES = {
  format: oneOf(...FORMAT_NAMES),
  signal: ["an AbortSignal", (value) => typeof value?.throwIfAborted === "function"],
  onProgress: FUNCTION
};
var SOURCE_RULES = {
  ...COMMON_RULES,
  storedAs: STRING,
  shape: LIST,
  verify: BOOLEAN,
  recover: BOOLEAN,
  limits: OBJECT,
  fetch: FUNCTION,
  requestInit: OBJECT,
  requireRanges: BOOLEAN
};
var READ_RULES = {
  ...SOURCE_RULES,
  ...CAST_RULES,
  name: STRING,
  slice: STRING,
  take: [
    "a list or typed array of indices",
    (value) => Array.isArray(value) || ArrayBuffer.isView(value) && "length" in value
  ],
  order: oneOf("C", "keep"),
  bits: BOOLEAN,
  copy: BOOLEAN
};

// js/engine/write/boxes.js
function* boxesOf(shape, maxCount, start = shape.map(() => 0), axis = 0) {
  if (countOf(shape) <= maxCount) return yield { start, shape };
  const step = Math.max(1, Math.floor(maxCount / countOf(shape.slice(axis + 1))));
  for (let at = 0; at < shape[axis]; at += step) {
    const length = Math.min(step, shape[axis] - at);
    yield* boxesOf(shape.with(axis, length), maxCount, start.with(axis, at), axis + 1);
  }
}
var viewOfBox = ({ offset, strides }, { start, shape }) => ({
  offset: start.reduce((sum, index, axis) => sum + index * strides[axis], offset),
  shape,
  strides
});
var permuted = ({ offset, shape, strides }, axes) => ({
  offset,
  shape: axes.map((axis) => shape[axis]),
  strides: axes.map((axis) => strides[axis])
});

// js/engine/write/spares.js
var spares = /* @__PURE__ */ new WeakMap();
function* withSpare(job, size, use) {
  const free = spares.get(job) ?? [];
  spares.set(job, free);
  const last = free.pop();
  const buffer = last && last.length >= size ? last : allocateBytes(size);
  yield* use(buffer.subarray(0, size));
  free.push(buffer);
}

// js/engine/write/payload.js
var PIECE = 1 << 20;
var [MIN_REARRANGING, MAX_REARRANGING] = [8, 32];
var SCRATCH_COST = 4;
var READ_COST = 32 << 10;
var payloadSize = ({ shape, dtype }) => countOf(shape) * dtype.itemSize;
var readingTo = (cursor, end) => ({
  size: cursor.size,
  gap: cursor.gap,
  share: (position, length) => cursor.share?.(position, length),
  read: (position, length) => cursor.read(position, length, end),
  readSome: (position, target) => cursor.readSome(position, target, end)
});
function* copyPayload({ cursor, view: { offset }, job, pieceSize, consume }, size, itemSize) {
  const step = Number.isInteger(itemSize) ? Math.ceil(pieceSize / itemSize) * itemSize : pieceSize;
  const shared = cursor.share?.(offset, size);
  for (let done = 0; done < size; done += step) {
    const length = Math.min(step, size - done);
    yield* shared ? consume(shared.subarray(done, done + length), true) : withSpare(job, length, function* (piece) {
      if ((yield* readInto(cursor, offset + done, piece)) < length) truncated(offset + size);
      yield* consume(piece, false);
    });
  }
}
function readingCost(view, itemSize, gap) {
  const { shape, strides } = planView(view, itemSize).ascending;
  return shape.reduceRight(
    (row, length, axis) => row + (length - 1) * Math.max(row, Math.min(strides[axis], row + gap)),
    itemSize
  );
}
function needsScratch({ cursor, view }, itemSize, maxCount) {
  const count = countOf(view.shape);
  if (count <= maxCount || movesForward(view) || cursor.share?.(0, 0)) return false;
  if (cursor.gap === Infinity) return true;
  const [first] = boxesOf(view.shape, maxCount);
  const gap = Math.max(cursor.gap, READ_COST);
  const pieceCost = readingCost(viewOfBox(view, first), itemSize, gap);
  const pieceCount = count / countOf(first.shape);
  return pieceCount * pieceCost > SCRATCH_COST * readingCost(view, itemSize, gap);
}
var rearrangingFactor = (size) => Math.min(MAX_REARRANGING, Math.max(MIN_REARRANGING, Math.sqrt(size * READ_COST) / PIECE));
function* convertPayload(stream, conversion, fortran) {
  const { cursor, view, job, consume } = stream;
  const { from, to } = conversion;
  const count = countOf(view.shape);
  const factor = isContiguous(view, from.size) ? 1 : rearrangingFactor(count * from.size);
  const maxCount = Math.min(
    count,
    Math.ceil(stream.pieceSize * factor / Math.max(from.size, to.size))
  );
  let first = 0;
  const indexOf = (flat) => fortran ? unravel(first + flat, view.shape).reverse() : unravel(first + flat, view.shape);
  const convertPiece = (source, piece) => withSpare(job, countOf(piece.shape) * to.size, function* (target) {
    yield* extract({ cursor: source, conversion, target, advance() {
    }, indexOf }, piece);
    yield* consume(target, false);
    first += countOf(piece.shape);
  });
  const gatherPiece = (piece) => withSpare(job, countOf(piece.shape) * from.size, function* (stored) {
    const { ascending, packed } = planView(piece, from.size);
    yield* extract(copying(cursor, from, stored), ascending);
    yield* convertPiece(new MemoryCursor(stored), packed);
  });
  if (needsScratch(stream, from.size, maxCount)) {
    const { forEachBand } = yield import("./regroup-NEU5ZTQZ.js");
    return yield* forEachBand({ cursor, view, from }, maxCount, job, convertPiece);
  }
  const isDirect = movesForward(view) || cursor.share?.(0, 0);
  for (const box of boxesOf(view.shape, maxCount)) {
    const piece = viewOfBox(view, box);
    yield* isDirect ? convertPiece(cursor, piece) : gatherPiece(piece);
  }
}
function* streamPayload(entry, job, consume, pieceSize = PIECE) {
  const { dtype, cast, fortran, parts } = entry;
  if (parts) {
    for (const part of parts)
      yield* streamPayload({ ...part, dtype, cast, fortran }, job, consume, pieceSize);
    return;
  }
  const opened = yield* entry.open(job);
  const { from } = opened;
  const conversion = getStoringConversion(from, storedForm(dtype), cast ?? job.options);
  const view = fortran ? transposed(opened.view) : opened.view;
  const size = countOf(view.shape) * from.size;
  const isDense = isContiguous(view, from.size);
  const isLong = isDense && size > pieceSize;
  const cursor = isLong ? readingTo(opened.cursor, view.offset + size) : opened.cursor;
  const stream = { cursor, view, job, pieceSize, consume };
  try {
    if (size && isDense && isIdentity(conversion)) yield* copyPayload(stream, size, from.size);
    else if (payloadSize(entry)) yield* convertPayload(stream, conversion, fortran);
  } finally {
    checkAttached(cursor);
  }
  if (opened.finish) yield* opened.finish();
}

// js/engine/write/plain-writer.js
function onlyEntry(entries, format2) {
  if (entries.length === 1) return entries[0];
  throw new NpyError("argument", `${format2} holds one array, and there are ${entries.length}`, {
    hint: "use npz or safetensors, or choose one with `include`"
  });
}
var RawWriter = class {
  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    this.output = output;
    this.job = job;
  }
  /** @type {FormatWriter['plan']} */
  plan(entries) {
    this.output.reserve(payloadSize(onlyEntry(entries, "raw")));
    return entries;
  }
  /** @type {FormatWriter['begin']} */
  *begin() {
  }
  /** @type {FormatWriter['write']} */
  *write(bytes, lasting) {
    yield this.output.write(bytes, lasting);
  }
  /** @type {FormatWriter['end']} */
  *end() {
  }
  /** @type {FormatWriter['finish']} */
  *finish() {
  }
};

// js/wasm/writers.js
import embedded2 from "../../wasm/write.js";
var writeModule = new Module(embedded2);
var putLayout = (request, { dtype, shape, fortran }) => putDtype(request, dtype).numbers(shape).number(fortran);
var namesIn = ({ fields = [] }) => fields.map(({ name, title = "", dtype }) => `${name} ${title} ${namesIn(dtype)}`).join(" ");
var unprintableIn = (dtype) => dtype.fields ? [...new Set(namesIn(dtype).match(/(?![ \p{Cs}])[\p{C}\p{Z}]/gu))].join("") : "";
var beginNpyHeader = (entry, exactSize) => putLayout(writeModule.begin(), entry).text(unprintableIn(entry.dtype)).number(exactSize);
var formatNpyHeader = (entry, exactSize = 0) => beginNpyHeader(entry, exactSize).call("npy_header").bytes();
function formatSafetensorsHeader(entries, metadata) {
  const request = writeModule.begin().number(entries.length);
  for (const entry of entries) putLayout(request.text(entry.name), entry);
  request.number(!!metadata).number(2 * (metadata?.length ?? 0));
  for (const [key, value] of metadata ?? []) request.text(key).text(value);
  const reply = request.call("safetensors_header");
  return { header: reply.bytes(), ordered: entries.map(() => entries[reply.number()]) };
}
function formatZipRecords(record) {
  const request = writeModule.begin().text(record.fileName).number(record.offset);
  request.number(record.deflated).number(record.hasDescriptor).number(record.maxSize);
  const reply = request.number(record.crc).number(record.storedSize).number(record.size).call("zip_records");
  return { local: reply.bytes(), descriptor: reply.bytes(), central: reply.bytes() };
}
function formatZipEnd({ offset, size, count, comment }) {
  return writeModule.begin().number(offset).number(size).number(count).bytes(comment).call("zip_end").bytes();
}
function combineCrcs(first, second, secondLength) {
  return writeModule.begin().number(first).number(second).number(secondLength).call("combine_crcs").number();
}

// js/wasm/compare.js
import embedded3 from "../../wasm/compare.js";
var compareModule = new Module(embedded3);
var areComparable = (a, b) => !!putDtype(putDtype(compareModule.begin(), a), b).call("comparable").number();
function compareItems(runs, start, count, fortranShape, { rtol = 0, atol = 0, equalNan = true }) {
  const request = compareModule.begin();
  for (const { dtype, items } of runs) putDtype(request, dtype).bytes(items);
  request.number(start).number(count).numbers(fortranShape);
  const reply = request.number(rtol).number(atol).number(equalNan).call("compare");
  const place = () => ({ at: reply.number(), rank: reply.number() });
  return {
    mismatches: reply.number(),
    first: place(),
    largest: place(),
    maxAbsolute: reply.number(),
    maxRelative: reply.number(),
    isUnbounded: !!reply.number()
  };
}

// js/wasm/input.js
import embedded4 from "../../wasm/input.js";
var inputModule = new Module(embedded4);
function* windows(count, itemSize) {
  const step = Math.ceil(WINDOW / Math.max(itemSize, 8));
  for (let first = 0; first < count; first += step) yield [first, Math.min(step, count - first)];
}
function packStrings(strings, isUnicode, itemSize, target) {
  let longest = { size: 0, index: 0 };
  for (const [first, count] of windows(strings.length, Math.max(itemSize, 128))) {
    const request = inputModule.begin().number(isUnicode).number(itemSize).number(count);
    for (let i = first; i < first + count; i++) request.text(strings[i]);
    const reply = request.call("pack_strings");
    const found = { size: reply.number(), index: first + reply.number() };
    if (found.size > longest.size) longest = found;
    target.set(reply.bytes(), first * itemSize);
  }
  return longest;
}
function interleave(columns, rows, target) {
  const recordSize = target.byteLength / rows;
  for (const [first, count] of windows(rows, recordSize)) {
    const request = inputModule.begin().number(count).number(recordSize).number(columns.length);
    for (const { items, offset } of columns) {
      const size = items.byteLength / rows;
      request.number(offset).bytes(items.subarray(first * size, (first + count) * size));
    }
    target.set(request.call("interleave").bytes(), first * recordSize);
  }
}
var NibblePacker = class {
  /** The last code of the pieces so far, if it has no partner yet. @type {number[]} */
  #odd = [];
  /** @param {Uint8Array} piece */
  pack(piece) {
    const codes = new Uint8Array(this.#odd.length + piece.length);
    codes.set(this.#odd);
    codes.set(piece, this.#odd.length);
    this.#odd = [...codes.subarray(codes.length - codes.length % 2)];
    return inputModule.begin().bytes(codes).call("pack_nibbles").bytes().slice();
  }
};

// js/arrays/cast-list.js
function castList(items, from, to) {
  const conversion = getStoringConversion(from, to, {});
  const total = items.byteLength / from.size || 0;
  const result = allocateBytes(total * to.size);
  for (const [first, count] of windows(total, Math.max(from.size, to.size))) {
    const cast = convertItems(
      conversion,
      items.subarray(first * from.size, (first + count) * from.size)
    );
    if ("index" in cast)
      throw new NpyError(
        "range",
        `the value ${cast.value} at item ${first + cast.index} does not fit ${to.dtype.name}`
      );
    result.set(cast, first * to.size);
  }
  return result;
}

// js/arrays/from-values.js
function sortOf(value) {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  if (typeof value.re === "number" && typeof value.im === "number" && Object.keys(value).length === 2)
    return "complex";
  if (!Array.isArray(value.shape) || typeof value.data !== "object") return describe(value);
  return !value.shape.length && /^(datetime|timedelta)/.test(value.dtype) ? "0-d time" : "ndarray";
}
function packFixedWidth(wanted, isUnicode, pack3, count) {
  const unit = isUnicode ? 4 : 1;
  const itemSize = wanted?.itemSize || Math.max(pack3(0, new Uint8Array()).size, wanted ? 0 : unit);
  const region = allocateBytes(count * itemSize);
  const longest = pack3(itemSize, region);
  const dtype = dtypeNamed(`${wanted?.name[0] ?? "U"}${itemSize / unit}`);
  if (longest.size <= itemSize) return { region, dtype };
  throw new NpyError(
    "range",
    `item ${longest.index} has length ${longest.size / unit}, which does not fit ${dtype.name}`
  );
}
function packBytes(items, itemSize, target) {
  let longest = { size: 0, index: 0 };
  items.forEach((item, index) => {
    if (item.length > longest.size) longest = { size: item.length, index };
    target.set(item.subarray(0, itemSize), index * itemSize);
  });
  return longest;
}
function packIntegers(values) {
  const fraction = values.find((value) => typeof value === "number" && !Number.isInteger(value));
  if (fraction !== void 0)
    throw new NpyError("argument", `a list of integers cannot also hold ${fraction}`);
  const integers = values.map(BigInt);
  const isSigned = integers.every((value) => value < 2n ** 63n);
  const items = (isSigned ? BigInt64Array : BigUint64Array).from(
    /** @type {any} */
    integers
  );
  const index = integers.findIndex((value, i) => value !== items[i]);
  if (index >= 0)
    throw new NpyError(
      "range",
      `no 64-bit type holds the whole list: item ${index} is ${integers[index]}`
    );
  return { region: viewBytes(items), dtype: dtypeNamed(isSigned ? "int64" : "uint64") };
}
function packMixed(values, mayRound) {
  const floats = Float64Array.from(values, Number);
  const isExact = values.every(
    (value, i) => typeof value === "number" || Number.isSafeInteger(floats[i])
  );
  const needsFloats = mayRound ? floats.some(
    (value) => !Number.isInteger(value) || Object.is(value, -0) || Math.abs(value) >= 2 ** 63
  ) : isExact && !floats.every(Number.isInteger);
  if (!needsFloats) return packIntegers(values);
  const index = values.findIndex(
    (value, i) => typeof value === "bigint" && !Number.isFinite(floats[i])
  );
  if (index >= 0) throw new NpyError("range", `item ${index} is too large for float64`);
  return { region: viewBytes(floats), dtype: dtypeNamed("float64") };
}
function packTimes(values, wanted) {
  const places = /* @__PURE__ */ new Map();
  const { region, dtype: counted } = packIntegers(
    values.map((value, place) => {
      if (Object(value) !== value) return value ?? NOT_A_TIME;
      const name = value.dtype ?? "datetime64[ms]";
      (places.get(name) ?? places.set(name, []).get(name))?.push(place);
      const count = value.data?.[0] ?? value.getTime();
      return Number.isNaN(count) ? NOT_A_TIME : count;
    })
  );
  const hasUnit = wanted && isTime(wanted) && (wanted.name.includes("[") || !places.size);
  if (!hasUnit && places.size > 1)
    throw new NpyError("argument", "the times are in several units", {
      hint: "choose one, such as `dtype: 'datetime64[us]'`"
    });
  const dtype = dtypeNamed(hasUnit ? wanted.name : [...places.keys()][0]);
  if (counted.name !== "int64")
    throw new NpyError("argument", `${dtype.name} takes 64-bit counts of its unit`);
  const ticks = new BigInt64Array(region.buffer);
  places.delete(dtype.name);
  for (const [name, group] of places) {
    const given = new BigInt64Array(ticks.length).fill(NOT_A_TIME);
    for (const place of group) given[place] = ticks[place];
    const cast = new BigInt64Array(
      castList(viewBytes(given), heldForm(dtypeNamed(name)), heldForm(dtype)).buffer
    );
    for (const place of group) ticks[place] = cast[place];
  }
  return { region, dtype };
}
function fromValues(list, wanted) {
  let values = (
    /** @type {any[]} */
    list
  );
  const sorts = /* @__PURE__ */ new Set();
  for (const value of values) sorts.add(sortOf(value));
  const only = (...allowed) => [...sorts].every((sort) => allowed.includes(sort));
  const kind = wanted?.kind;
  const isBytes = kind === "bytes" || kind === "void";
  const isFloating = kind === "float" || kind === "complex";
  if (only("string") && (sorts.size || kind === "unicode" || isBytes)) {
    const width = kind === "unicode" || isBytes ? wanted : void 0;
    return packFixedWidth(
      width,
      !isBytes,
      (size, target) => packStrings(values, !isBytes, size, target),
      values.length
    );
  }
  if (isBytes && only("Uint8Array"))
    return packFixedWidth(
      wanted,
      false,
      (size, target) => packBytes(values, size, target),
      values.length
    );
  const areTimes = sorts.has("Date") || sorts.has("0-d time");
  if (areTimes && only("Date", "0-d time", "null")) return packTimes(values, wanted);
  if (wanted && isTime(wanted) && only("0-d time", "bigint", "number", "null"))
    return packTimes(values, wanted);
  if (sorts.size && only("boolean"))
    return { region: Uint8Array.from(values), dtype: dtypeNamed("bool") };
  if (wanted && isNumeric(wanted) && sorts.delete("boolean"))
    values = values.map((value) => typeof value === "boolean" ? +value : value);
  if (isFloating && sorts.delete("null")) values = values.map((value) => value ?? NaN);
  if (only("number"))
    return { region: viewBytes(Float64Array.from(values)), dtype: dtypeNamed("float64") };
  if (only("bigint", "number")) return packMixed(values, isFloating);
  if (only("complex", "number")) {
    const parts = values.flatMap(
      (value) => typeof value === "number" ? [value, 0] : [value.re, value.im]
    );
    return { region: viewBytes(Float64Array.from(parts)), dtype: dtypeNamed("complex128") };
  }
  throw new NpyError(
    "argument",
    `a list must hold numbers, bigints, booleans, strings, Dates or rows, of one kind; this has ${[...sorts].join(" and ")}`,
    sorts.has("null") && only("number", "null") ? { hint: "use `dtype: 'float64'` to make null NaN" } : void 0
  );
}

// js/arrays/from-list.js
var MAX_DEPTH2 = 32;
function flatten(list, bytesAreItems) {
  const isRow = (value) => Array.isArray(value) || !bytesAreItems && ArrayBuffer.isView(value) && "length" in value;
  const shape = [];
  for (let row = (
    /** @type {unknown} */
    list
  ); isRow(row); row = row[0]) {
    if (shape.push(row.length) > 64)
      throw new NpyError("limit", "the list nests more than 64 deep");
  }
  if (shape.length === 1 && !list.some(isRow)) return { values: list, shape };
  const values = [];
  const path = [];
  const visit = (value, axis) => {
    if (isRow(value) ? value.length !== shape[axis] : axis < shape.length) {
      const expected = axis < shape.length ? `a list of ${shape[axis]}` : "a single value";
      throw new NpyError(
        "argument",
        `the list is ragged: item ${showShape(path.slice(0, axis))} should be ${expected}`
      );
    }
    if (!isRow(value)) values.push(value);
    else
      for (path[axis] = 0; path[axis] < value.length; path[axis]++)
        visit(value[path[axis]], axis + 1);
  };
  visit(list, 0);
  return { values, shape };
}
function packColumns(columns, rows, itemSize) {
  let end = 0;
  const fields = columns.map(({ name, title, offset = end, shape, dtype: dtype2 }) => {
    end = offset + countOf(shape) * dtype2.itemSize;
    return { name, title, offset, shape, dtype: dtype2 };
  });
  const dtype = { ...emptyRecord(), fields, itemSize: itemSize ?? end };
  const region = allocateBytes(rows * dtype.itemSize);
  const placed = columns.map((column, i) => ({ items: column.region, offset: fields[i].offset }));
  if (region.length) interleave(placed, rows, region);
  return { region, dtype };
}
function dtypeForGaps(values) {
  if (!values.includes(null)) return void 0;
  for (const value of values) {
    if (typeof value === "string")
      throw new NpyError("argument", "NumPy's strings cannot be null; replace null with ''");
    if (typeof value === "bigint" && !Number.isSafeInteger(Number(value)))
      throw new NpyError("range", `null needs float64, which would round ${value}`);
  }
  return dtypeNamed("float64");
}
function columnOf(rows, name, wanted, depth) {
  const cells = rows.map((row) => Object.hasOwn(row, name) ? row[name] ?? null : null);
  try {
    const { values, shape } = flatten(cells, holdsBytes(wanted?.dtype));
    const { region, dtype } = pack(values, wanted?.dtype ?? dtypeForGaps(values), depth + 1);
    if (!wanted) return { name, shape: shape.slice(1), dtype, region };
    if (rows.length && `${shape.slice(1)}` !== `${wanted.shape}`)
      throw new NpyError("argument", `each value should have shape ${showShape(wanted.shape)}`);
    return { ...wanted, region: castList(region, heldForm(dtype), storedForm(wanted.dtype)) };
  } catch (error) {
    if (!(error instanceof NpyError)) throw error;
    throw new NpyError(error.code, `field ${quote(name)}: ${error.reason}`);
  }
}
function packRows(rows, wanted, depth) {
  if (depth > MAX_DEPTH2) throw new NpyError("limit", `the rows nest more than ${MAX_DEPTH2} deep`);
  const fields = new Map(wanted?.fields?.map((field2) => [field2.name, field2]));
  const names = new Set(fields.keys());
  for (const row of rows) for (const name of Object.keys(row)) names.add(name);
  if (wanted?.fields && names.size > fields.size)
    throw new NpyError("argument", `the records have no field ${quote([...names][fields.size])}`);
  const columns = Array.from(names, (name) => columnOf(rows, name, fields.get(name), depth));
  return packColumns(columns, rows.length, wanted?.fields && wanted.itemSize);
}
var pack = (values, wanted, depth) => (values.length || wanted?.fields) && values.findIndex((value) => sortOf(value) !== "Object") < 0 ? packRows(values, wanted, depth) : fromValues(values, wanted);
var holdsBytes = (dtype) => dtype?.kind === "bytes" || dtype?.kind === "void";
function fromList(list, wanted) {
  const { values, shape } = flatten(list, holdsBytes(wanted));
  return { ...pack(values, wanted, 0), shape };
}

// js/arrays/masks.js
function maskOf(array) {
  const mask = array?.mask;
  if (mask === void 0) return void 0;
  if (describe(mask) !== "Uint8Array" || mask.length !== countOf(array.shape ?? [array.data?.length]))
    throw new NpyError("argument", "a mask must be a Uint8Array with a byte for each element");
  return mask.some(Boolean) ? mask : void 0;
}
var unmasked = (array) => Object(array).mask ? { ...array, mask: void 0 } : array;

// js/arrays/input.js
var SHAPE = [
  "a list of whole numbers",
  (value) => Array.isArray(value) && [...value].every(isSize)
];
var SIZE = ["a whole number", isSize];
var ARRAY_RULES = {
  data: OBJECT,
  shape: SHAPE,
  dtype: STRING,
  order: oneOf("C", "F"),
  strides: LIST,
  bits: BOOLEAN,
  fields: LIST,
  itemSize: SIZE,
  columns: LIST,
  mask: OBJECT
};
var FIELD_RULES = {
  name: STRING,
  title: STRING,
  dtype: STRING,
  offset: SIZE,
  shape: SHAPE,
  itemSize: SIZE,
  bigEndian: BOOLEAN,
  fields: LIST
};
var MAX_ITEM_SIZE = 2 ** 31 - 1;
function recordDtype({ fields: described, itemSize }) {
  if (!described)
    throw new NpyError("argument", "a record array needs fields", { hint: "see `fromColumns()`" });
  let end = 0;
  const fields = described.map((field2) => {
    checkOptions(field2, FIELD_RULES, "field property");
    const { name, title, offset, shape = [] } = field2;
    if (name === void 0 || offset === void 0 || !field2.dtype)
      throw new NpyError("argument", "a field needs a name, a dtype and an offset");
    const dtype = field2.dtype === "record" ? recordDtype(field2) : dtypeNamed((field2.bigEndian ? ">" : "") + field2.dtype);
    end = Math.max(end, offset + countOf(shape) * dtype.itemSize);
    return { name, title, offset, shape, dtype };
  });
  itemSize ??= end;
  if (end > itemSize || itemSize > MAX_ITEM_SIZE)
    throw new NpyError("argument", `the fields take ${end} bytes, and itemSize is ${itemSize}`);
  return {
    ...emptyRecord(),
    itemSize,
    fields,
    hasObjects: fields.some(({ dtype }) => dtype.hasObjects)
  };
}
var declaredDtype = (array) => array.dtype === "record" ? recordDtype(array) : array.dtype === void 0 ? void 0 : dtypeNamed(array.dtype);
function formOfTypedArray(data, declared, bits) {
  const tag = (
    /** @type {Uint8Array} */
    data[Symbol.toStringTag].toString()
  );
  const className = tag === "Uint8ClampedArray" ? "Uint8Array" : tag;
  if (className === "DataView")
    throw new NpyError("argument", "a DataView has no element type; pass a typed array");
  const dtype = declared ?? dtypeNamed(className.replace(/^Big|Array$/g, "").toLowerCase());
  if (bits && !isSmallFloat(dtype))
    throw new NpyError("argument", `bits is for 16- and 8-bit floats, not ${dtype.name}`);
  if (className === "Float16Array" && dtype.name === "float16") return heldForm(dtype, true);
  const form = heldForm(dtype, bits);
  const expected = arrayClassOf(form).name;
  if (expected === className) return form;
  const hint = form.widened && dtype.Bits?.name === className ? "add `bits: true` if these are bit patterns" : "to cast, use `dtype` or `astype()`";
  throw new NpyError(
    "argument",
    `the data of ${dtype.name} must be a ${expected}, not a ${className}`,
    { hint }
  );
}
function isFortran2({ order, strides }, shape) {
  const isStale = strides?.length !== shape.length;
  if (!strides || !countOf(shape) || isStale && order !== "F") return order === "F";
  const matches2 = (fortran) => !isStale && stridesOf(shape, 1, fortran).every(
    (stride, axis) => shape[axis] === 1 || stride === strides[axis]
  );
  if (order !== "F" && matches2(false)) return false;
  if (order !== "C" && matches2(true)) return true;
  throw new NpyError(
    "argument",
    `strides ${showShape(strides)} do not match shape ${showShape(shape)} in ${order ?? "C or F"} order`,
    { hint: "see `reshape()`" }
  );
}
function holdTyped(data, declared, bits) {
  const form = formOfTypedArray(data, declared, bits);
  const region = (
    /** @type {Uint8Array} */
    toBytes(data)
  );
  return { region, form, shape: [region.length / form.size || 0], dtype: form.dtype };
}
function holdList(list, declared, wanted, bits) {
  if (bits) throw new NpyError("argument", "bits needs a typed array");
  const isCast = declared && wanted && declared.name !== wanted.name && declared.kind !== "unicode" && declared.kind !== "bytes";
  const dtype = isCast ? declared : wanted ?? declared;
  const { region, shape, dtype: natural } = fromList(list, dtype);
  const form = heldForm(natural);
  if (isCast && isNumeric(declared)) {
    const first = heldForm(declared);
    return { region: castList(region, form, first), form: first, shape, dtype: wanted };
  }
  const isSettled = !isCast && dtype?.kind === natural.kind && !isNumeric(dtype) && !dtype.fields;
  return {
    region,
    form,
    shape,
    dtype: isSettled ? dtypeNamed((dtype.bigEndian ? ">" : "") + natural.name) : wanted ?? dtype ?? natural
  };
}
function holdObjects(values, wanted) {
  if (!wanted || wanted.hasObjects)
    throw new NpyError(
      "unsupported",
      "an object array would need a pickle, which is never written",
      {
        hint: "cast it with `astype()`, or save the arrays inside it as members of a .npz"
      }
    );
  const { region, dtype } = fromValues(values, wanted);
  const isSettled = dtype.kind === wanted.kind && !isNumeric(dtype);
  return {
    region,
    form: heldForm(dtype),
    shape: [values.length],
    dtype: isSettled ? dtype : wanted
  };
}
var foreignKey = (input) => Object.entries(input).find(
  ([key, value]) => /^(dims?|dimensions?|sizes?|stride)$/.test(key) && Array.isArray(value) && value.every(isSize)
)?.[0];
function checkProperties(array) {
  const key = foreignKey(array);
  if (key)
    throw new NpyError(
      "argument",
      `an array has data, shape and strides, and no ${quote(key)}; rename it, or pass a Map if these are several arrays`
    );
  checkOptions(array, ARRAY_RULES, "array property");
  const isRecord = array.dtype === "record" || array.dtype === "object";
  if (!isRecord && (array.fields ?? array.itemSize) !== void 0)
    throw new NpyError("argument", "fields and itemSize need the dtype 'record'");
  if (maskOf(array))
    throw new NpyError(
      "unsupported",
      "the array has a mask, which would be lost; pass { ...array, mask: undefined } and array.mask as two arrays"
    );
}
function checkArray(array) {
  const { data, shape, dtype } = Object(array);
  if (!data || !Array.isArray(shape) || typeof dtype !== "string")
    throw new NpyError(
      "argument",
      `expected an array as parse() returns it, not ${describe(array)}`
    );
}
function hold(input, wanted) {
  const isBare = ArrayBuffer.isView(input) || Array.isArray(input);
  const array = (
    /** @type {ArrayDescription} */
    isBare ? { data: input } : input
  );
  const data = array?.data;
  if (!ArrayBuffer.isView(data) && !Array.isArray(data)) {
    throw new NpyError(
      "argument",
      `expected a typed array, a list or { data, shape, dtype }, not ${describe(input)}`
    );
  }
  if (!isBare) checkProperties(array);
  const declared = declaredDtype(array);
  const isTyped = ArrayBuffer.isView(data);
  const items = declared?.hasObjects ? holdObjects(isTyped ? [] : data, array.fields ? void 0 : wanted) : isTyped ? holdTyped(data, declared, array.bits) : holdList(data, declared, wanted, array.bits);
  const { region, form } = items;
  let { shape } = items;
  const isNested = shape.length > 1;
  const count = countOf(shape);
  shape = array.shape?.slice() ?? shape;
  if (shape.length > 64)
    throw new NpyError("limit", `the shape has ${shape.length} dimensions; the limit is 64`);
  if (!isSize(countOf(shape)) || countOf(shape) * form.size !== region.byteLength) {
    throw new NpyError(
      "argument",
      `shape ${showShape(shape)} has ${countOf(shape)} elements, and the data has ${count}`
    );
  }
  const fortran = isFortran2(array, shape);
  const view = viewOf({ offset: 0, shape, fortran: fortran && !isNested }, form.size);
  return {
    region,
    form,
    view,
    // Rows can be packed as other records, and bytes cannot.
    dtype: isTyped && wanted && !(wanted.fields && form.dtype.fields) ? wanted : items.dtype,
    fortran,
    columns: array.columns
  };
}
function isOneArray(input) {
  if (ArrayBuffer.isView(input) || Array.isArray(input)) return true;
  const kind = input?.constructor === Object ? "Object" : describe(input);
  if (kind !== "Object") return kind !== "Map";
  const hasData = ArrayBuffer.isView(input.data) || Array.isArray(input.data);
  return hasData && (typeof input.dtype === "string" || !!foreignKey(input) || Object.keys(input).every((key) => Object.hasOwn(ARRAY_RULES, key) && key !== "mask"));
}
function namedArrays(arrays) {
  const entries = describe(arrays) === "Map" ? [...arrays] : Object.entries(arrays);
  for (const [name] of entries) {
    if (typeof name !== "string")
      throw new NpyError("argument", `an array's name must be a string, not ${describe(name)}`);
  }
  return entries;
}
function captureArray(input) {
  if (ArrayBuffer.isView(input)) {
    const { length } = (
      /** @type {Uint8Array} */
      input
    );
    return length ? (
      /** @type {Uint8Array} */
      input.subarray(0, length)
    ) : input;
  }
  if (input?.constructor !== Object || !("data" in input)) return input;
  const shape = Array.isArray(input.shape) && { shape: [...input.shape] };
  return { ...input, data: captureArray(input.data), ...shape };
}
function captureArrays(arrays) {
  if (isOneArray(arrays)) return captureArray(arrays);
  const entries = describe(arrays) === "Map" ? [.../** @type {any} */
  arrays] : Object.entries(Object(arrays));
  return (
    /** @type {T} */
    new Map(entries.map(([name, input]) => [name, captureArray(input)]))
  );
}

// js/arrays/views.js
var dense = (shape, itemSize) => viewOf({ offset: 0, shape, fortran: false }, itemSize);
function rearranged({ offset, shape, strides }, axes, isReversed) {
  const steps = strides.map((stride, axis) => {
    if (!isReversed?.(axis)) return stride;
    offset += (shape[axis] - 1) * stride;
    return -stride;
  });
  return {
    offset,
    shape: axes.map((axis) => shape[axis]),
    strides: axes.map((axis) => steps[axis])
  };
}
var nested = (outer, inner) => ({
  offset: outer.offset + inner.offset,
  shape: [...outer.shape, ...inner.shape],
  strides: [...outer.strides, ...inner.strides]
});
function* slabsOf(views, maxCount, axis = 0) {
  const [{ shape }] = views;
  if (countOf(shape) <= maxCount) return yield views;
  const length = Math.max(1, Math.floor(maxCount / countOf(shape.slice(axis + 1))));
  for (let start = 0; start < shape[axis]; start += length)
    yield* slabsOf(
      views.map((view) => narrowed(view, axis, start, length)),
      maxCount,
      axis + 1
    );
}

// js/engine/values/helper.js
function runHelper(operation, task, options, rules) {
  if (!rules && options !== void 0)
    throw new NpyError(
      "argument",
      `this call takes no options, and was given ${describe(options)}`,
      { operation }
    );
  const job = new Job(operation, options, rules);
  if (options?.limits?.decodedBytes === void 0)
    job.limits = { ...job.limits, decodedBytes: Infinity };
  return runSync(task(job), job);
}
var unlessIndex = (options) => typeof options === "number" ? void 0 : options;
var chargeHeap = (job, bytes) => job.budget.charge(0, bytes / VALUE_BYTES);

// js/engine/values/arrange.js
function decodeHeld({ region, view, form, dtype }, job, options) {
  return decodeView(new MemoryCursor(region), view, form, job, {
    ...options,
    dtype: dtype.fields ? void 0 : dtype.name
  });
}
function checkElements(array) {
  checkArray(array);
  const { data, shape } = array;
  if (!Array.isArray(data)) hold(unmasked(array));
  else if (data.length !== countOf(shape))
    throw new NpyError(
      "argument",
      `shape ${showShape(shape)} has ${countOf(shape)} elements, and the data has ${data.length}`
    );
  maskOf(array);
}
function* arrayOf(input, job) {
  const { dtype, shape, data, bits, mask } = Object(input);
  const isAsRead = dtype && shape && (!Array.isArray(data) || /^(object|U\d+)$/.test(dtype));
  const array = isAsRead ? input : yield* decodeHeld(hold(unmasked(input)), job, { bits });
  if (mask && !isAsRead) array.mask = mask;
  checkElements(array);
  return array;
}
function* withAxes(array, axes, job) {
  if (!Array.isArray(array.data)) {
    const held = hold(unmasked(array));
    const options = { bits: "bits" in array && array.bits, copy: true };
    return (
      /** @type {A} */
      yield* decodeHeld({ ...held, view: rearranged(held.view, axes) }, job, options)
    );
  }
  const view = rearranged(
    viewOf({ offset: 0, shape: array.shape, fortran: array.order === "F" }, 1),
    axes
  );
  chargeHeap(job, 20 * array.data.length);
  const result = { ...array, shape: view.shape, order: "C", strides: stridesOf(view.shape, 1) };
  delete result.mask;
  delete result.columns;
  return { ...result, data: pickItems(
    /** @type {unknown[]} */
    array.data,
    view
  ) };
}
function* rowMajor(array, job) {
  checkElements(array);
  const isFortran3 = Array.isArray(array.data) ? array.order === "F" : hold(unmasked(array)).fortran;
  if (!isFortran3) return array;
  const copy = yield* withAxes(array, [...array.shape.keys()], job);
  return array.mask ? { ...copy, mask: array.mask } : copy;
}
function pick(array, positions) {
  const shape = [positions.length];
  const rest = { ...unmasked(array), shape, order: "C", strides: [1] };
  const { data } = array;
  if (Array.isArray(data))
    return (
      /** @type {AnyArray} */
      { ...rest, data: Array.from(positions, (at) => data[at]) }
    );
  const from = viewBytes(data);
  const size = from.length / countOf(array.shape);
  const to = new Uint8Array(positions.length * size);
  for (let i = 0; i < positions.length; i++)
    for (let byte = 0; byte < size; byte++) to[i * size + byte] = from[positions[i] * size + byte];
  const Class = (
    /** @type {TypedArrayClass} */
    data instanceof Uint8Array ? Uint8Array : data.constructor
  );
  return (
    /** @type {AnyArray} */
    {
      ...rest,
      data: new Class(to.buffer, 0, to.length / Class.BYTES_PER_ELEMENT)
    }
  );
}
function visiblePlaces(...masks) {
  const places = new Float64Array(masks[0].length);
  let count = 0;
  for (let place = 0; place < places.length; place++)
    if (!masks.some((mask) => mask[place])) places[count++] = place;
  return places.subarray(0, count);
}

// js/wasm/values.js
import embedded5 from "../../wasm/values.js";
var valuesModule = new Module(embedded5);
function mapItems(items, itemSize, call, take) {
  const values = [];
  for (const [first, count] of windows(items.byteLength / itemSize, itemSize)) {
    const reply = call(items.subarray(first * itemSize, (first + count) * itemSize));
    while (reply.hasMore) values.push(take(reply));
  }
  return values;
}
var trimmedLengths = (items, size) => mapItems(
  items,
  size,
  (window) => valuesModule.begin().number(size).bytes(window).call("trimmed_lengths"),
  (reply) => reply.number()
);
var formatTimes = (items, dtype) => mapItems(
  items,
  8,
  (window) => putDtype(valuesModule.begin(), dtype).bytes(window).call("format_times"),
  (reply) => reply.text()
);
function toMilliseconds(items, dtype) {
  const times = new Float64Array(items.byteLength / 8);
  for (const [first, count] of windows(times.length, 8)) {
    const request = putDtype(valuesModule.begin(), dtype).bytes(
      items.subarray(8 * first, 8 * (first + count))
    );
    viewBytes(times).set(request.call("to_milliseconds").bytes(), 8 * first);
  }
  return times;
}

// js/engine/values/cast.js
function* castArray(input, dtype, job) {
  const options = { overflow: job.options.overflow, copy: true };
  const mask = maskOf(input);
  let source = unmasked(input);
  if (mask) {
    const array = yield* rowMajor(source, job);
    const visible = mask.indexOf(0);
    const places = Float64Array.from(mask, (hidden, place) => hidden ? visible : place);
    const shown = visible < 0 ? void 0 : { ...pick(array, places), shape: array.shape, strides: void 0 };
    if (shown) yield* decodeHeld(hold(shown, dtype), job, options);
    options.overflow = "saturate";
    source = array;
  }
  const result = yield* decodeHeld(hold(source, dtype), job, options);
  if (input.mask) result.mask = input.mask.slice();
  if (input.columns) result.columns = [...input.columns];
  return result;
}

// js/engine/values/fields.js
function* joinCells(cells, shape, { name, dtype, shape: inner }, job) {
  if (!cells.every((cell) => `${cell?.shape}` === `${inner}`))
    throw new NpyError(
      "format",
      `field ${quote(name)} should hold arrays of shape ${showShape(inner)}`
    );
  const parts = [];
  for (const cell of cells) parts.push(yield* rowMajor(cell, job));
  if (dtype.hasObjects || dtype.kind === "unicode") {
    chargeHeap(job, 20 * countOf(shape));
    return makeArray(
      parts.flatMap(({ data }) => data),
      shape,
      heldForm(dtype)
    );
  }
  const form = heldForm(dtype);
  const size = countOf(inner) * form.size;
  const region = allocateBytes(cells.length * size);
  for (const [row, part] of parts.entries()) {
    const items = hold(part);
    if (items.form.dtype.name !== dtype.name || items.region.byteLength !== size)
      throw new NpyError("format", `field ${quote(name)} should hold ${dtype.name}`);
    region.set(items.region, row * size);
  }
  return yield* decodeHeld(
    { region, form, dtype, view: dense(shape, form.size), fortran: false },
    job
  );
}
function* readCells(array, index, field2, job) {
  const { data, shape } = yield* rowMajor(array, job);
  const { dtype } = field2;
  chargeHeap(job, 8 * data.length);
  const cells = data.map((row) => Array.isArray(row) ? row[index] : null);
  if (field2.shape.length) return yield* joinCells(cells, [...shape, ...field2.shape], field2, job);
  const objects = makeArray(cells, shape, heldForm(dtypeNamed("object")));
  if (dtype.fields) return Object.assign(objects, { fields: describeFields(dtype.fields) });
  return dtype.hasObjects || !dtype.Bits ? objects : yield* decodeHeld(hold(objects, dtype), job);
}
function* readField(array, index, job, dtype) {
  const fields = (array.fields ?? []).slice(index, index + 1);
  const [field2] = recordDtype({ fields }).fields ?? [];
  const castsAtOnce = array.dtype === "record" && !array.mask;
  let column;
  if (array.dtype === "object") {
    column = yield* readCells(unmasked(array), index, field2, job);
  } else {
    const itemSize = array.itemSize ?? recordDtype(array).itemSize;
    const { region, view } = hold({ ...unmasked(array), fields, itemSize });
    const options = { ...job.options, dtype: castsAtOnce ? dtype : void 0, copy: true };
    column = yield* decodeView(
      new MemoryCursor(region),
      nested(view, { ...dense(field2.shape, field2.dtype.itemSize), offset: field2.offset }),
      storedForm(field2.dtype),
      job,
      options
    );
  }
  const { mask } = array;
  const length = countOf(field2.shape);
  if (mask)
    column.mask = allocateBytes(mask.length * length).map((_, i) => mask[Math.floor(i / length)]);
  return castsAtOnce || dtype === void 0 || dtype === "object" && column.dtype === dtype ? column : yield* castArray(column, dtypeNamed(dtype), job);
}

// js/engine/values/plain.js
var [ENTRY_BYTES, SLOT_BYTES] = [80, 8];
function toExactNumber(integer) {
  const number = Number(integer);
  if (Number.isSafeInteger(number) || Number.isFinite(number) && BigInt(number) === integer)
    return number;
  const shown = BigInt.asIntN(256, integer) === integer ? integer : "an integer";
  throw new NpyError("range", `a number cannot hold ${shown} exactly`, {
    hint: "leave out `plain`, or round it with `astype()`"
  });
}
var fitsAnObject = (map) => [...map.keys()].every(
  (key) => typeof key === "string" || typeof key === "number" && !map.has(`${key}`)
);
function shallowCopy(value) {
  if (value instanceof Map && fitsAnObject(value)) return Object.fromEntries(value);
  return Symbol.iterator in value ? [...value] : { ...value };
}
function unwrapped(value) {
  for (let depth = 0; value?.dtype === "object" && !value.shape.length && !value.fields; depth++) {
    if (depth > 64) throw new NpyError("limit", "0-d arrays nest more than 64 deep");
    value = value.mask?.[0] ? null : value.data[0];
  }
  return value;
}
function* plainObjects(values, job, listOf2) {
  const result = values.slice();
  const copies = /* @__PURE__ */ new Map();
  const pending = [result];
  for (let holder; holder = pending.pop(); ) {
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const value = unwrapped(holder[key]);
      const isKept = Object(value) !== value || value instanceof Uint8Array || value instanceof Date;
      if (!isKept && !copies.has(value)) {
        chargeHeap(job, ENTRY_BYTES * (2 + (value.size ?? 0)) + SLOT_BYTES * (value.length ?? 0));
        const isArray = Array.isArray(value.shape) && typeof value.dtype === "string";
        const isDone = isArray && value.dtype !== "object";
        const copy = isArray ? yield* listOf2(value, job, isDone ? "all" : "typed") : shallowCopy(value);
        copies.set(value, copy);
        if (!isDone && copy) pending.push(copy);
      }
      holder[key] = typeof value === "bigint" ? toExactNumber(value) : isKept ? value : copies.get(value);
    }
  }
  return result;
}

// js/arrays/number-text.js
var FLOAT32 = { mantissaBits: 23, minExponent: -126, exponentFrom: 1e6 };
var FLOAT64 = { mantissaBits: 52, minExponent: -1022, exponentFrom: 1e16 };
var FLOAT_TYPES = {
  float16: { mantissaBits: 10, minExponent: -14, exponentFrom: 1e3 },
  float32: FLOAT32,
  complex64: FLOAT32,
  float64: FLOAT64,
  complex128: FLOAT64
};
var OTHER_DIGITS = 6;
function multiplesAround(value, power) {
  const scaled = power < 0 ? value * 10 ** -power : value / 10 ** power;
  const low = Math.floor(scaled);
  const isLowNearer = scaled - low === 0.5 ? low % 2 === 0 : scaled - low < 0.5;
  return (isLowNearer ? [low, low + 1] : [low + 1, low]).map(
    (count) => Math.abs(power) > 22 ? +`${count}e${power}` : power < 0 ? count / 10 ** -power : count * 10 ** power
  );
}
function shortest(value, { mantissaBits, minExponent }) {
  const exponent = Math.max(Math.floor(Math.log2(value)), minExponent);
  const step = 2 ** (exponent - mantissaBits);
  const low = value - step / (value === 2 ** exponent && exponent > minExponent ? 4 : 2);
  const high = value + step / 2;
  const winsTies = value / step % 2 === 0;
  const roundsBack = (decimal) => winsTies ? decimal >= low && decimal <= high : decimal > low && decimal < high;
  for (let power = Math.floor(Math.log10(step)) + 1; ; power--) {
    const decimal = multiplesAround(value, power).find(roundsBack);
    if (decimal !== void 0) return decimal;
  }
}
function floatText(value, dtype, point = ".0") {
  if (Number.isNaN(value)) return "nan";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}inf`;
  const type = FLOAT_TYPES[dtype];
  let decimal = size;
  if (size && !type)
    [decimal] = multiplesAround(size, Math.floor(Math.log10(size)) + 1 - OTHER_DIGITS);
  else if (size && type !== FLOAT64) decimal = shortest(size, type);
  if (size && (size < 1e-4 || size >= (type?.exponentFrom ?? 10 ** OTHER_DIGITS)))
    return sign + decimal.toExponential().replace(/[+-](?=\d$)/, "$&0");
  return `${sign}${decimal}${type && Number.isInteger(decimal) ? point : ""}`;
}
function complexText({ re, im }, dtype) {
  const [real, imaginary] = [re, im].map((part) => floatText(part, dtype, ""));
  return Object.is(re, 0) ? `${imaginary}j` : `(${real}${imaginary.replace(/^(?!-)/, "+")}j)`;
}

// js/engine/values/strings.js
var HIDDEN = "--";
var [STRING_BYTES, SPELT_BYTES] = [32, 96];
var [LATIN1, ASCII] = [/^(latin-?1|iso-?8859-1)$/i, /^(us-)?ascii$/i];
function decoderFor(encoding) {
  try {
    return new TextDecoder(LATIN1.test(encoding) ? "latin1" : encoding, {
      fatal: true,
      ignoreBOM: true
    });
  } catch {
    throw new NpyError("argument", `unknown encoding ${describe(encoding)}`);
  }
}
function mapByteItems(data, count, { kind, itemSize }, make) {
  const lengths = kind === "bytes" && itemSize ? trimmedLengths(data, itemSize) : [];
  const copy = new Uint8Array(data);
  return Array.from(
    { length: count },
    (_, i) => make(copy.subarray(i * itemSize, i * itemSize + (lengths[i] ?? itemSize)), i)
  );
}
function* decodeBytes(data, count, dtype, encoding, job) {
  chargeHeap(job, STRING_BYTES * count);
  if (LATIN1.test(encoding)) {
    const codes = (yield* decodeHeld(hold(data, dtypeNamed("uint32")), job)).data;
    return yield* toJsStrings(
      viewBytes(
        /** @type {Uint32Array} */
        codes
      ),
      count,
      4 * dtype.itemSize,
      job.budget
    );
  }
  const decoder = decoderFor(encoding);
  const isAscii = ASCII.test(encoding);
  const refuse2 = (index) => {
    throw new NpyError(
      "format",
      `item ${index} is not valid ${isAscii ? "ascii" : decoder.encoding}`,
      {
        hint: "give `toStrings()` its encoding, such as 'latin1'"
      }
    );
  };
  return mapByteItems(data, count, dtype, (item, index) => {
    if (item.length > 8) chargeHeap(job, 2 * item.length);
    let text;
    try {
      text = decoder.decode(item);
    } catch {
      refuse2(index);
    }
    return isAscii && /[^\0-\x7f]/.test(text) ? refuse2(index) : text;
  });
}
function spellNumbers(data, count, { kind, name }) {
  return Array.from({ length: count }, (_, i) => {
    if (kind === "float") return floatText(data[i], name);
    if (kind === "complex") return complexText({ re: data[2 * i], im: data[2 * i + 1] }, name);
    return kind === "bool" ? data[i] ? "True" : "False" : `${data[i]}`;
  });
}
function* aroundMask(array, mask, hidden, make, job) {
  chargeHeap(job, 24 * mask.length);
  const values = yield* make(pick(array, visiblePlaces(mask)));
  let next = 0;
  return Array.from(mask, (isHidden) => isHidden ? hidden : values[next++]);
}
function* stringsOf(array, job, encoding = "utf-8") {
  const mask = maskOf(array);
  if (mask)
    return yield* aroundMask(array, mask, HIDDEN, (part) => stringsOf(part, job, encoding), job);
  const { data } = array;
  if (Array.isArray(data) && data.every((item) => typeof item === "string"))
    return (
      /** @type {string[]} */
      data.slice()
    );
  const held = array.dtype === "object" ? void 0 : hold(unmasked(array));
  if (!held || !(isNumeric(held.dtype) || isTime(held.dtype) || held.dtype.kind === "bytes"))
    throw new NpyError("argument", `expected strings, times or numbers, not ${array.dtype}`, {
      hint: "see `toList()` and `format()`"
    });
  const { dtype } = held;
  const count = countOf(held.view.shape);
  const items = (
    /** @type {TypedArray} */
    (yield* decodeHeld(held, job)).data
  );
  if (dtype.kind === "bytes")
    return yield* decodeBytes(
      /** @type {Uint8Array} */
      items,
      count,
      dtype,
      encoding,
      job
    );
  chargeHeap(job, SPELT_BYTES * count * (dtype.kind === "complex" ? 3 : 1));
  return isTime(dtype) ? formatTimes(viewBytes(items), dtype) : spellNumbers(items, count, dtype);
}

// js/engine/values/lists.js
var BYTES = { slot: 8, boxed: 32, list: 56, complex: 80, date: 136, view: 136, entry: 80 };
var DATE_UNITS = /^datetime64\[\d*(Y|M|W|D|h|m|s|ms)]$/;
function toDate(milliseconds) {
  if (Number.isNaN(milliseconds)) return null;
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime()))
    throw new NpyError("range", "a date is too far away for a Date", { hint: "use `toStrings()`" });
  return date;
}
function numberList(values, start, length) {
  const list = new Array(length);
  for (let i = 0; i < length; i++) list[i] = values[start + i];
  return list;
}
function nest(values, shape, job) {
  const last = shape.length - 1;
  if (last < 0) return values[0];
  let [count, lists] = [1, 0];
  for (const length of shape) [count, lists] = [count * length, lists + count];
  chargeHeap(job, BYTES.list * lists + BYTES.slot * (count + 1.5 * Math.min(count, shape[last])));
  let next = 0;
  const build = (axis) => {
    const length = shape[axis];
    if (axis < last) return Array.from({ length }, () => build(axis + 1));
    next += length;
    return Array.isArray(values) ? values.slice(next - length, next) : numberList(values, next - length, length);
  };
  return build(0);
}
function bytesInARow(names) {
  const indices = names.filter((name) => /^\d+$/.test(name)).map(Number);
  const reach = indices.reduce(
    (most, index) => Math.max(most, index < most + 1024 ? index + 16 : 16),
    0
  );
  return BYTES.list + names.length * (names.length > 12 ? BYTES.entry : 24) + 24 * reach;
}
function* rowsOf(array, job, plain) {
  const count = countOf(array.shape);
  const fields = array.fields ?? [];
  chargeHeap(job, count * bytesInARow(fields.map(({ name }) => name)));
  const blank = Object.fromEntries(fields.map(({ name }) => [
    name,
    /** @type {unknown} */
    null
  ]));
  const rows = Array.from({ length: count }, () => ({ ...blank }));
  for (const [index, { name, shape = [] }] of fields.entries()) {
    const values = yield* flatValues(yield* readField(array, index, job), job, plain);
    const column = shape.length ? nest(values, [count, ...shape], job) : values;
    for (let row = 0; row < count; row++) rows[row][name] = column[row];
  }
  return rows;
}
function* flatValues(array, job, plain) {
  const mask = maskOf(array);
  if (mask)
    return yield* aroundMask(array, mask, null, (part) => flatValues(part, job, plain), job);
  if ("fields" in array && array.fields) return yield* rowsOf(array, job, plain);
  if (array.dtype === "object")
    return plain === "all" ? yield* plainObjects(array.data, job, listOf) : array.data;
  if (Array.isArray(array.data) && array.dtype[0] === "U") return array.data;
  const held = hold(unmasked(array));
  const { dtype } = held;
  const data = (
    /** @type {TypedArray} */
    (yield* decodeHeld(held, job)).data
  );
  const count = countOf(array.shape);
  const each = (bytes, make) => {
    chargeHeap(job, bytes * count);
    return Array.from({ length: count }, (_, i) => make(i));
  };
  switch (dtype.kind) {
    case "bool":
      return each(BYTES.slot, (i) => data[i] !== 0);
    case "complex":
      return each(BYTES.complex, (i) => ({ re: data[2 * i], im: data[2 * i + 1] }));
    case "bytes":
    case "void":
      if (plain && dtype.kind === "bytes") return yield* stringsOf(array, job);
      chargeHeap(job, BYTES.view * count);
      return mapByteItems(
        /** @type {Uint8Array} */
        data,
        count,
        dtype,
        (item) => item
      );
    case "datetime":
    case "timedelta": {
      if (!plain && !DATE_UNITS.test(dtype.name))
        return each(BYTES.boxed, (i) => data[i] === NOT_A_TIME ? null : data[i]);
      const times = toMilliseconds(viewBytes(data), dtype);
      if (dtype.kind === "datetime") return each(BYTES.date, (i) => toDate(times[i]));
      return each(BYTES.boxed, (i) => Number.isNaN(times[i]) ? null : times[i]);
    }
    default:
      if (typeof data[0] !== "bigint") return data;
      if (!plain) return each(BYTES.boxed, (i) => data[i]);
      return new Float64Array(count).map((_, i) => toExactNumber(
        /** @type {bigint} */
        data[i]
      ));
  }
}
function* listOf(array, job, plain) {
  return nest(yield* flatValues(yield* rowMajor(array, job), job, plain), array.shape, job);
}

// js/engine/analysis/objects.js
var KEY_REACH = 128;
var VALUES_IN_A_PAIR = 12;
var HIDDEN2 = /* @__PURE__ */ Symbol();
var isNumber = (value) => typeof value === "number" || typeof value === "bigint" || typeof value?.re === "number";
var isContainer = (value) => Object(value) === value && !isNumber(value);
var isPlainArray = (value) => value.shape && value.dtype !== "object";
function fingerprint(key) {
  if (typeof key === "string") return `string ${key}`;
  const parts = [key];
  let text = "";
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (Object(part) !== part) {
      const short = typeof part === "bigint" ? BigInt.asIntN(KEY_REACH, part) : part;
      text += `${typeof part} ${String(short).slice(0, KEY_REACH)},`;
      continue;
    }
    text += `[${part.length ?? part.size},`;
    if (part instanceof Set || part instanceof Map) continue;
    for (const inner of Symbol.iterator in part ? part : Object.values(part)) {
      if (parts.length > KEY_REACH) break;
      parts.push(inner);
    }
  }
  return text;
}
var sorted = (entries) => Array.from(entries, (entry) => (
  /** @type {const} */
  [fingerprint(entry[0]), ...entry]
)).sort(
  ([x], [y]) => x < y ? -1 : +(x > y)
);
function partsOf2(value) {
  if (value instanceof Map) return ["dict", ...sorted(value).flat()];
  if (value instanceof Set)
    return ["set", ...sorted(Array.from(value, (item) => [item])).map(([, item]) => item)];
  if (Array.isArray(value)) return ["list", ...value];
  if (value.dtype !== "object") return ["object", ...sorted(Object.entries(value)).flat()];
  const { data, shape, order, fields, mask } = (
    /** @type {ObjectArray} */
    value
  );
  const items = pickItems(data, viewOf({ offset: 0, shape, fortran: order === "F" }, 1));
  const shown = mask ? items.map((item, i) => mask[i] ? HIDDEN2 : item) : items;
  return ["array", shape.join(), fields?.map(({ name }) => name), ...shown];
}
function gapBetween(x, y) {
  const areWhole = [x, y].every((value) => typeof value === "bigint" || Number.isInteger(value));
  return areWhole ? Number(BigInt(x) - BigInt(y)) : Number(x) - Number(y);
}
function markDifferent(pair) {
  for (let pending = [pair], next; next = pending.pop(); ) {
    if (next.differs) continue;
    next.differs = true;
    for (const holder of next.holders) pending.push(holder);
  }
}
var ObjectComparer = class {
  /** As in ArrayDiff, over all that has been compared. */
  maxAbsolute = 0;
  maxRelative = 0;
  #tolerances;
  #arrays;
  /**
   * Pickles share values and have cycles, so each pair is looked into once.
   * @type {Map<unknown, Map<unknown, Pair>>}
   */
  #pairs = /* @__PURE__ */ new Map();
  /** @type {Pair[]} */
  #pending = [];
  /**
   * @param {Tolerances & { strict?: boolean }} tolerances with `strict`, dtypes must be the same
   * @param {Budget} budget
   * @param {ArrayComparer} arrays
   */
  constructor(tolerances, budget, arrays) {
    this.#tolerances = tolerances;
    this.budget = budget;
    this.#arrays = arrays;
  }
  /** @type {(x: unknown, y: unknown) => Task<boolean>} */
  *matches(x, y) {
    const root = { x, y, differs: false, holders: [] };
    root.differs = !this.#mayMatch(x, y, root);
    for (let pair; pair = this.#pending.pop(); yield)
      if (!(yield* this.#contentsMayMatch(pair))) markDifferent(pair);
    return !root.differs;
  }
  /** @type {(absolute: number, relative: number) => void} */
  #addDistance(absolute, relative) {
    this.maxAbsolute = Math.max(this.maxAbsolute, absolute);
    this.maxRelative = Math.max(this.maxRelative, relative);
  }
  /** For a match or mismatch that is not a matter of distance. @param {boolean} isMatch */
  #recordExactResult(isMatch) {
    if (!isMatch) this.#addDistance(Infinity, Infinity);
    return isMatch;
  }
  /**
   * As np.isclose, for floats, ints of any size and complex numbers.
   * @type {(x: any, y: any) => boolean}
   */
  #numbersMatch(x, y) {
    if (x === y && typeof x !== "object") return true;
    const { rtol = 0, atol = 0, equalNan = true } = this.#tolerances;
    const [a, b] = [x, y].map((value) => [value.re ?? value, value.im ?? 0]);
    if (a.some(Number.isNaN) && b.some(Number.isNaN)) return this.#recordExactResult(equalNan);
    if (a[0] === b[0] && a[1] === b[1]) return true;
    const distance = Math.hypot(gapBetween(a[0], b[0]), gapBetween(a[1], b[1]));
    if (!(distance < Infinity)) return this.#recordExactResult(false);
    const size = Math.min(Math.hypot(Number(b[0]), b[1]), Number.MAX_VALUE);
    this.#addDistance(distance, size && distance / size);
    return distance <= atol + rtol * size;
  }
  /**
   * False if two values are known to differ. Otherwise `holder` is marked if they turn out to.
   * @type {(x: unknown, y: unknown, holder: Pair) => boolean}
   */
  #mayMatch(x, y, holder) {
    if (isNumber(x) && isNumber(y)) return this.#numbersMatch(x, y);
    if (!isContainer(x) || !isContainer(y)) return this.#recordExactResult(x === y);
    const partners = this.#pairs.get(x) ?? /* @__PURE__ */ new Map();
    let pair = partners.get(y);
    this.budget.charge(0, pair ? 2 : VALUES_IN_A_PAIR);
    if (pair) {
      pair.holders.push(holder);
    } else {
      this.#pending.push(pair = { x, y, differs: false, holders: [holder] });
      this.#pairs.set(x, partners.set(y, pair));
    }
    return !pair.differs;
  }
  /** @type {(pair: Pair) => Task<boolean>} */
  *#contentsMayMatch(pair) {
    const values = [pair.x, pair.y];
    const { compare: compare2, isTensor } = this.#arrays;
    const [kind, otherKind] = values.map(
      (value) => value instanceof Uint8Array ? "bytes" : (isPlainArray(value) || isTensor?.(value)) && "array"
    );
    if ((kind || otherKind) && kind !== otherKind) return this.#recordExactResult(false);
    if (kind === "bytes") return this.#recordExactResult((yield* compare2(values, {})).equal);
    if (kind === "array") {
      const { equal, dtypes, maxAbsolute, maxRelative } = yield* compare2(values, this.#tolerances);
      this.#addDistance(maxAbsolute, maxRelative);
      return equal && !(this.#tolerances.strict && dtypes[0] !== dtypes[1]);
    }
    const [xs, ys] = values.map(partsOf2);
    if (xs.length !== ys.length) return this.#recordExactResult(false);
    return xs.map((part, i) => this.#mayMatch(part, ys[i], pair)).every(Boolean);
  }
};
function* compareObjects(a, b, comparer) {
  const result = { count: a.data.length, mismatches: 0 };
  for (const [rank, x] of a.data.entries()) {
    const y = b.data[rank];
    yield;
    if (yield* comparer.matches(x, y)) continue;
    result.mismatches++;
    result.first ??= { index: unravel(rank, a.shape), a: x, b: y };
  }
  return { ...result, maxAbsolute: comparer.maxAbsolute, maxRelative: comparer.maxRelative };
}

// js/engine/write/held-entry.js
function* openHeld() {
  const { region, view, form } = (
    /** @type {Held} */
    this.held
  );
  checkLength(region, countOf(view.shape) * form.size);
  return { cursor: new MemoryCursor(region), view, from: form };
}
function heldEntry(name, held) {
  const { form, view, dtype, fortran, columns } = held;
  conversionOf(form, storedForm(dtype), {});
  const { shape } = view;
  return {
    name,
    dtype,
    shape,
    fortran: fortran && orderMatters(shape),
    columns,
    held,
    open: openHeld
  };
}

// js/engine/analysis/operand.js
function* inputOperand(input, job) {
  const mask = maskOf(input);
  if (input?.dtype !== "object") return { ...heldEntry("", hold(unmasked(input))), job, mask };
  const objects = yield* rowMajor(input, job);
  const { shape } = objects;
  return { ...heldEntry("", hold([])), dtype: dtypeNamed("object"), shape, objects, job, mask };
}
function* memberOperand(container, member, job, isOneOfMany) {
  const { dtype } = job.options;
  job.member = member.name;
  const { cursor, layout, from, view, finish } = yield* selectItems(
    container,
    member,
    job,
    isOneOfMany
  );
  if (layout.dtype.hasObjects)
    return yield* inputOperand(yield* readMember(container, member, job, isOneOfMany), job);
  const hasAllColumns = view.shape[1] === layout.shape[1] && view.strides[1] === layout.strides[1];
  return {
    name: member.name,
    dtype: dtype === void 0 ? from.dtype : dtypeNamed(dtype),
    shape: view.shape,
    fortran: isFortran(layout) && orderMatters(view.shape),
    columns: hasAllColumns ? member.table?.columns : void 0,
    job,
    sequential: cursor.gap === Infinity,
    *open() {
      return { cursor, view, from, finish };
    }
  };
}
var ItemReader = class {
  #task;
  /** What has been read and not yet taken. @type {Uint8Array} */
  #piece = new Uint8Array();
  #joined = new Uint8Array();
  /** @param {Operand} operand with the dtype and order that are wanted */
  constructor(operand) {
    const { job } = operand;
    this.dtype = operand.dtype;
    job.progress.expect(payloadSize(operand));
    const keep = (piece) => void (this.#piece = piece);
    this.#task = streamPayload(operand, job, function* (piece) {
      keep(piece);
      yield;
      job.progress.advance(piece.length);
    });
  }
  /**
   * Reads on if every byte has been taken. Returns how many there are to take: 0 at the end, once
   * the checksum has been checked.
   * @returns {Task<number>}
   */
  *fill() {
    for (let result; !this.#piece.length; ) {
      const step = this.#task.next(result);
      if (step.done) break;
      result = yield step.value;
    }
    return this.#piece.length;
  }
  /**
   * The bytes last until the next `fill`.
   * @param {number} length
   */
  take(length) {
    const bytes = this.#piece.subarray(0, length);
    this.#piece = this.#piece.subarray(length);
    return bytes;
  }
  /**
   * Exactly `length` bytes, which must be there to read. They last until the next call.
   * @param {number} length
   * @returns {Task<Uint8Array>}
   */
  *read(length) {
    if ((yield* this.fill()) >= length) return this.take(length);
    if (this.#joined.length < length) this.#joined = allocateBytes(length);
    for (let done = 0; done < length && (yield* this.fill()); ) {
      const bytes = this.take(length - done);
      this.#joined.set(bytes, done);
      done += bytes.length;
    }
    return this.#joined.subarray(0, length);
  }
};

// js/engine/analysis/compare.js
var UNBOUNDED = { maxAbsolute: Infinity, maxRelative: Infinity };
var NO_VALUE_LIMIT = { ...DEFAULT_LIMITS, values: Infinity };
var directly = (_, task) => task;
function* valueIn(array, job) {
  const isText = array.dtype !== "record" && isTime(dtypeNamed(array.dtype));
  return isText ? (yield* stringsOf(array, job))[0] : yield* listOf(array, job);
}
function valueOf(dtype, item) {
  const job = new Job("diff");
  const rounded = dtype.kind === "complex" ? "complex128" : "float64";
  const options = { dtype: dtype.Bits ? void 0 : rounded };
  const view = { offset: 0, shape: [], strides: [] };
  function* task() {
    return yield* valueIn(
      yield* decodeView(new MemoryCursor(item), view, storedForm(dtype), job, options),
      job
    );
  }
  try {
    return runSync(task(), job);
  } catch (error) {
    if (error instanceof NpyError) return item;
    throw error;
  }
}
function asBytes(operand) {
  const { dtype, shape } = bytesLayout(countOf(operand.shape) * operand.dtype.itemSize);
  return {
    ...operand,
    dtype,
    shape,
    *open(job) {
      const opened = yield* operand.open(job);
      if (job.options.slice !== void 0)
        throw new NpyError("unsupported", `${operand.dtype.name} cannot be sliced`);
      return { ...opened, view: { ...opened.view, shape, strides: [1] }, from: storedForm(dtype) };
    }
  };
}
function* compareStreams(operands, tolerances, onSide) {
  const [{ shape }] = operands;
  const { fortran } = operands.find(({ sequential }) => sequential) ?? operands[0];
  const readers = operands.map((operand) => new ItemReader({ ...operand, fortran }));
  const sizes = operands.map(({ dtype }) => dtype.itemSize);
  const total = countOf(shape);
  const result = { count: total, mismatches: 0, maxAbsolute: 0, maxRelative: 0 };
  let first, largest;
  let isUnbounded = false;
  for (let start = 0, count; start < total && Math.max(...sizes); start += count) {
    count = Math.min(total - start, Math.ceil(WINDOW / Math.max(...sizes)));
    for (const [side, reader] of readers.entries())
      if (sizes[side]) count = Math.min(count, (yield* onSide(side, reader.fill())) / sizes[side]);
    const length = count;
    const runs = readers.map((reader, side) => ({
      dtype: reader.dtype,
      items: reader.take(length * sizes[side])
    }));
    const found = compareItems(runs, start, count, fortran ? shape : [], tolerances);
    const keep = ({ at, rank }) => ({
      rank,
      items: runs.map(({ items }, side) => items.slice(at * sizes[side], (at + 1) * sizes[side]))
    });
    if (found.mismatches && (!first || found.first.rank < first.rank)) first = keep(found.first);
    const isTie = found.maxAbsolute === result.maxAbsolute;
    if (isTie ? largest && found.largest.rank < largest.rank : found.maxAbsolute > result.maxAbsolute)
      largest = keep(found.largest);
    isUnbounded ||= found.isUnbounded;
    result.mismatches += found.mismatches;
    result.maxAbsolute = Math.max(result.maxAbsolute, found.maxAbsolute);
    result.maxRelative = Math.max(result.maxRelative, found.maxRelative);
  }
  for (const [side, reader] of readers.entries()) yield* onSide(side, reader.fill());
  const pairAt = ({ rank, items }) => {
    const [a, b] = items.map((item, side) => valueOf(operands[side].dtype, item));
    return { index: unravel(rank, shape), a, b };
  };
  return {
    ...result,
    ...isUnbounded && UNBOUNDED,
    ...first && { first: pairAt(first) },
    ...largest && { largest: pairAt(largest) }
  };
}
function* readWhole(operand) {
  const { objects, dtype, job } = operand;
  if (objects) return objects;
  const { cursor, view, from, finish } = yield* operand.open(job);
  const array = yield* decodeView(cursor, view, from, job, {
    ...job.options,
    dtype: dtype.fields ? void 0 : dtype.name
  });
  if (finish) yield* finish();
  return array;
}
function* compareMasked(operands, tolerances, onSide) {
  const [{ shape, job }] = operands;
  const masks = operands.map(({ mask }) => mask ?? new Uint8Array(countOf(shape)));
  const arrays = [];
  for (const [side, operand] of operands.entries())
    arrays.push(yield* onSide(side, readWhole(operand)));
  const places = visiblePlaces(...masks);
  const found = yield* compareInputs(pick(arrays[0], places), pick(arrays[1], places), tolerances);
  const { maxAbsolute, maxRelative } = found;
  let { first, mismatches } = found;
  let firstPlace = first ? places[first.index[0]] : Infinity;
  for (let place = 0; place < masks[0].length; place++) {
    if (!masks[0][place] === !masks[1][place]) continue;
    mismatches++;
    if (place > firstPlace) continue;
    const shown = masks[0][place] ? 1 : 0;
    const value = yield* valueIn({ ...pick(arrays[shown], [place]), shape: [], strides: [] }, job);
    first = { index: [], a: shown ? null : value, b: shown ? value : null };
    firstPlace = place;
  }
  const { largest } = found;
  return {
    count: found.count + mismatches - found.mismatches,
    mismatches,
    ...mismatches > found.mismatches ? UNBOUNDED : { maxAbsolute, maxRelative },
    ...first && { first: { ...first, index: unravel(firstPlace, shape) } },
    ...largest && { largest: { ...largest, index: unravel(places[largest.index[0]], shape) } }
  };
}
function* compare(operands, tolerances, onSide = directly) {
  const [a, b] = operands;
  const result = {
    equal: false,
    shapes: [a.shape.slice(), b.shape.slice()],
    dtypes: [a.dtype.name, b.dtype.name],
    count: 0,
    mismatches: 0,
    maxAbsolute: 0,
    maxRelative: 0
  };
  if (showShape(a.shape) !== showShape(b.shape))
    return { ...result, ...UNBOUNDED, incomparable: "shape" };
  if (!areComparable(a.dtype, b.dtype)) return { ...result, ...UNBOUNDED, incomparable: "dtype" };
  const isPacked2 = !Number.isInteger(a.dtype.itemSize);
  let found;
  if (a.mask || b.mask) found = yield* compareMasked(operands, tolerances, onSide);
  else if (a.objects && b.objects) {
    const comparer = new ObjectComparer(tolerances, a.job.budget, {
      compare: ([x, y], arrayTolerances) => compareInputs(x, y, arrayTolerances)
    });
    found = yield* compareObjects(a.objects, b.objects, comparer);
  } else
    found = yield* compareStreams(isPacked2 ? operands.map(asBytes) : operands, tolerances, onSide);
  if (isPacked2 && found.mismatches) Object.assign(found, UNBOUNDED);
  return { ...result, ...found, equal: !found.mismatches };
}
function* compareInputs(a, b, tolerances) {
  const job = new Job("diff");
  job.limits = NO_VALUE_LIMIT;
  return yield* compare([yield* inputOperand(a, job), yield* inputOperand(b, job)], tolerances);
}

// js/base/closing.js
function closeAll(resources) {
  return Promise.allSettled(Array.from(resources, async (resource) => resource.close?.()));
}
async function closeCursors(job) {
  const { cursors } = job;
  job.cursors = void 0;
  if (cursors) await closeAll(cursors.values());
}
var ASYNC_DISPOSE = (
  /** @type {typeof Symbol.asyncDispose} */
  Symbol.asyncDispose ?? /* @__PURE__ */ Symbol.for("Symbol.asyncDispose")
);

// js/io/failures.js
async function io(action, signal) {
  let onAbort = () => {
  };
  try {
    signal?.throwIfAborted();
    if (!signal) return await action();
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      Promise.resolve(action()).then(resolve, reject);
    });
  } catch (cause) {
    if (cause instanceof NpyError) throw cause;
    throw new NpyError("io", cause instanceof Error ? cause.message : String(cause), { cause });
  } finally {
    signal?.removeEventListener("abort", onAbort);
  }
}
function pause(milliseconds, signal) {
  let timer;
  const wait = () => new Promise((resolve) => timer = setTimeout(resolve, milliseconds));
  return io(wait, signal).finally(() => clearTimeout(timer));
}
var ignore = () => {
};
function guardStreams(...inputs) {
  for (const input of inputs) {
    if (typeof input?.on !== "function" || input.fd === 1 || input.fd === 2) continue;
    input.off?.("error", ignore);
    input.on("error", ignore);
  }
}
async function takeTurn(queue, action, signal) {
  const { promise: started, resolve: start } = (
    /** @type {PromiseWithResolvers<void>} */
    Promise.withResolvers()
  );
  const result = queue.run(() => (signal?.throwIfAborted(), start(), action()));
  await io(() => started, signal);
  return result;
}

// js/io/sources/release.js
var flattenSources = (source) => Array.isArray(source) ? source.flatMap(flattenSources) : source?.constructor === Object && source.source ? flattenSources(source.source) : [source];
async function cancelStream(source) {
  const stream = (await source)?.body ?? await source;
  if (stream?.getReader) await stream.cancel();
  else if (stream?.[Symbol.asyncIterator]) await (stream.destroy ?? stream.return)?.call(stream);
}
async function withSources(sources, call) {
  const inputs = sources.flatMap(flattenSources);
  for (const input of inputs) guardStreams(input);
  try {
    return await call();
  } catch (error) {
    closeAll(inputs.map((input) => ({ close: () => cancelStream(input) })));
    throw error;
  }
}

// js/base/host.js
function startWebWorker(serve, onMessage, onError) {
  const url = URL.createObjectURL(new Blob([`(${serve})(self)`], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = worker.onmessageerror = (event) => {
    event.preventDefault();
    onError();
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive() {
    },
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    }
  };
}
var host = {
  threads: async () => ({ cores: navigator.hardwareConcurrency, start: startWebWorker }),
  // Timers are throttled in background tabs, and messages are not.
  nextTurn: () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  })
};

// js/base/drivers.js
var TIME_SLICE = 12;
var sliceStart = 0;
async function drive(task, job) {
  const { signal } = job.options;
  signal?.throwIfAborted();
  job.isAsync = true;
  try {
    let step = task.next();
    while (!step.done) {
      let result;
      try {
        if (step.value) result = await step.value;
        if (performance.now() - sliceStart > TIME_SLICE) {
          await host.nextTurn();
          sliceStart = performance.now();
        }
        signal?.throwIfAborted();
      } catch (error) {
        step = task.throw(error);
        continue;
      }
      step = task.next(result);
    }
    return step.value;
  } catch (error) {
    throw explainFailure(error, job);
  }
}
function explainFailure(error, job) {
  const { signal } = job.options;
  return signal?.aborted ? signal.reason : job.explain(error);
}
async function runAsync(task, job) {
  try {
    const result = await drive(task, job);
    job.progress.complete();
    return result;
  } finally {
    await closeCursors(job);
  }
}

// js/io/sources/file-list.js
var isSet = (input) => Array.isArray(input) || typeof input?.item === "function" || input?.kind === "directory";
function copySource(source) {
  const input = (
    /** @type {any} */
    source
  );
  if (source instanceof URL)
    return (
      /** @type {T} */
      Object.assign(new URL(source), { name: input.name })
    );
  if ((ArrayBuffer.isView(input) ? input.buffer : input)?.resizable && input.byteLength)
    return (
      /** @type {T} */
      toBytes(input)?.subarray(0, input.byteLength)
    );
  if (!isSet(input) || input.kind === "directory") return source;
  const copyItem = (item) => item?.source === void 0 ? copySource(item) : { source: copySource(item.source), prefix: item.prefix };
  return (
    /** @type {T} */
    Array.from(input, copyItem)
  );
}

// js/io/sources/source.js
function labelOf(location) {
  const text = String(location);
  if (isPath(location)) return text;
  if (text.startsWith("data:")) return "data:";
  const userInfo = URL.canParse(text, "http://base") ? /\/\/[^/?#]*@/ : /\/\/.*@/s;
  return text.replace(userInfo, "//").replace(/[?#].*/s, "");
}
function isPath(location) {
  return !!host.files && (typeof location === "string" ? !/^(https?|data|blob):/i.test(location) : location.protocol === "file:");
}
async function openSource(input, job) {
  guardStreams(input);
  if (typeof input?.then === "function") input = await io(() => input, job.options.signal);
  const region = toBytes(input);
  if (region) return new MemoryCursor(region);
  if (typeof input === "string" || input instanceof URL) {
    job.label = labelOf(input);
    if (job.options.requestInit?.signal)
      throw new NpyError("argument", "pass signal as an option of its own, not in requestInit");
    return host.files && isPath(input) ? (await host.files()).openSource(input, job.options.signal) : (await import("./http-P3QICCPM.js")).openUrl(String(input), job);
  }
  if (typeof input?.getFile === "function")
    input = await io(() => input.getFile(), job.options.signal);
  if (typeof input?.name === "string") job.label = input.name;
  if (typeof input?.status === "number" && "body" in input) {
    if (input.url) job.label = labelOf(input.url);
    return (await import("./http-P3QICCPM.js")).openResponse(input, job);
  }
  if (input instanceof Blob) return (await import("./sliced-5KWLHSAZ.js")).blobSource(input);
  if (isSize(input?.size) && typeof input.arrayBuffer === "function") {
    const slice = (start, end) => input.slice(start, end).arrayBuffer();
    return (await import("./sliced-5KWLHSAZ.js")).sliceableSource({ byteLength: input.size, slice });
  }
  if (isSize(input?.byteLength) && typeof input.slice === "function")
    return (await import("./sliced-5KWLHSAZ.js")).sliceableSource(input);
  if (typeof input?.getReader === "function" || input?.[Symbol.asyncIterator]) {
    if (input.locked) throw new NpyError("argument", "the stream is being read already");
    return (await import("./stream-Z7KLAWUQ.js")).streamSource(input);
  }
  throw new NpyError(
    "argument",
    `expected bytes, a path, a URL, a Blob, a Response or a stream, not ${describe(input)}`
  );
}

// js/formats/loaders.js
var LOADERS = {
  npy: { write: () => import("./write-W5Q7GSEB.js") },
  npz: {
    write: ({ compress }) => compress ? import("./write-deflated-7UROLTS2.js") : import("./write-LTLV2HPR.js")
  },
  safetensors: { write: () => import("./write-CGWGFTE2.js") },
  raw: { write: () => import("./write-GKN5ORBC.js") },
  text: { read: () => import("./read-32GLZZNW.js"), write: () => import("./write-T5TYKEQN.js") },
  torch: { read: () => import("./read-6LTRZ5QW.js") },
  pickle: { read: () => import("./read-VCATG3VL.js") },
  gguf: { read: () => import("./read-NLDLBVCI.js") },
  onnx: { read: () => import("./read-TU77PLY4.js") },
  shards: { read: () => import("./read-GJW4ZOEC.js") }
};

// js/formats/file.js
var BORROW = /* @__PURE__ */ Symbol("borrow");
onDemand.pickleParts = () => import("./parts-LUAZDG5W.js");
onDemand.zipSeeking = () => import("./seeking-SLTJA3PL.js");
onDemand.tornCopy = () => import("./torn-copy-YPZAQLRI.js");
var loadReader = (name) => (
  /** @type {Required<(typeof LOADERS)[string]>} */
  LOADERS[name].read()
);
var openAnyFormat = (source, job) => openContainer(source, job, loadReader);
async function closeFile(source, container, job) {
  await closeCursors(job);
  await closeAll([...container?.resources ?? [], source]);
}
var retryAfterAppend = (sources, signal, call) => call().catch(async (error) => {
  if (error?.cause?.code !== "ERR_FILE_CHANGED") throw error;
  return (await error.cause.loadRetry()).retryRead(error, sources, signal, call);
});
async function openOne(input, job) {
  const source = await openSource(input, job).catch(
    (error) => Promise.reject(explainFailure(error, job))
  );
  try {
    return { source, container: await drive(openAnyFormat(source, job), job) };
  } catch (error) {
    await closeFile(source, void 0, job);
    throw error;
  }
}
var openMany = async (input, job) => (await import("./open-XI2AHYTP.js")).openSet(input, job);
async function openFile(input, job) {
  input = copySource(input);
  const open3 = () => (isSet(input) ? openMany : openOne)(input, job).catch((error) => {
    const isFolder = error?.cause?.code === "EISDIR" && !isSet(input);
    return isFolder ? openMany(input, job) : Promise.reject(error);
  });
  const { source, container } = await retryAfterAppend([input], job.options.signal, open3);
  return { source, container, close: () => closeFile(source, container, job) };
}

// js/formats/text/options.js
var isMark = (value) => typeof value === "string" && /^[!#-'*,/:-@[-`{-~]$/.test(value);
var isColumn = (value) => typeof value === "string" || Number.isSafeInteger(value);
var isTxtName = (label = "") => /\.txt(\.gz)?$/i.test(label);
var TEXT_RULES = {
  delimiter: [
    "a space, a tab or one punctuation mark",
    (value) => value === " " || value === "	" || isMark(value)
  ],
  decimal: oneOf(".", ","),
  comment: [
    "one punctuation mark, or ''",
    (value) => value === "" || isMark(value) && value !== ","
  ],
  header: BOOLEAN,
  emptyRows: oneOf("nan", "skip"),
  skipRows: ["a whole number", isSize],
  columns: [
    "a list of one or more names or positions",
    (value) => Array.isArray(value) && value.length > 0 && [...value].every(isColumn)
  ]
};
function checkTextOptions({ options: { delimiter, comment = "#", storedAs, shape } }) {
  if (delimiter === comment)
    throw new NpyError("argument", "one mark cannot both end a cell and start a comment", {
      hint: "change the option `delimiter` or `comment`"
    });
  if (storedAs !== void 0 || shape)
    throw new NpyError("argument", "this is a text table", {
      hint: "`storedAs` and `shape` describe raw bytes, so use `dtype` to choose its type"
    });
}

// js/formats/load-options.js
var FORMAT_READ_RULES = TEXT_RULES;
var LOAD_RULES = { ...READ_RULES, ...FORMAT_READ_RULES };

// js/api/shared/borrow.js
var loadRulesWithout = (...keys) => Object.fromEntries(Object.entries(LOAD_RULES).filter(([key]) => !keys.includes(key)));
var SCAN_RULES = loadRulesWithout("order", "bits", "copy");
var WHOLE_FILE_RULES = loadRulesWithout(
  "order",
  "bits",
  "copy",
  "name",
  "slice",
  "take",
  "dtype",
  "overflow"
);
async function withFile(input, operation, options, use, budget) {
  const borrowed = input?.[BORROW]?.(operation, options);
  const job = borrowed?.job ?? new Job(operation, options);
  if (budget) job.budget = Object.assign(budget, { limits: job.limits });
  const file = borrowed ?? {
    ...await openFile(input, job),
    job,
    run: (task) => drive(task, job)
  };
  try {
    const result = await use(file);
    file.job.progress.complete();
    return result;
  } finally {
    await file.close();
  }
}
var withUnchangedFile = (input, operation, options, use) => retryAfterAppend([input], options.signal, () => withFile(input, operation, options, use));

// js/api/shared/patterns.js
var isPattern = (value) => typeof value === "string" || value instanceof RegExp;
var isExactName = (pattern) => typeof pattern === "string" && !/[*?]/.test(pattern);
function matchGlob(glob, name) {
  const spans = [];
  let [g, n, afterStar] = [0, 0, 0];
  while (n < name.length || g < glob.length) {
    if (glob[g] === "*") {
      spans.push([n, n]);
      afterStar = ++g;
    } else if (n < name.length && (glob[g] === "?" || glob[g] === name[n])) {
      [g, n] = [g + 1, n + 1];
    } else if (spans.length && n < name.length) {
      [g, n] = [afterStar, ++spans[spans.length - 1][1]];
    } else {
      return void 0;
    }
  }
  return spans.map(([start, end]) => name.slice(start, end));
}
var matches = (pattern, name) => typeof pattern === "string" ? !!matchGlob(pattern, name) : name.search(pattern) >= 0;
var Patterns = class {
  #option;
  /** @type {Map<Pattern, Match<T>>} */
  #exact = /* @__PURE__ */ new Map();
  /** @type {Match<T>[]} */
  #others = [];
  /**
   * @param {string} option for messages
   * @param {[Pattern, T][]} pairs
   */
  constructor(option, pairs) {
    this.#option = option;
    pairs.forEach(([pattern, value], rank) => {
      if (isExactName(pattern)) this.#exact.set(pattern, { pattern, value, rank });
      else this.#others.push({ pattern, value, rank });
    });
  }
  /** The first that matches. @param {string} name */
  find(name) {
    const exact = this.#exact.get(name);
    const limit = exact?.rank ?? Infinity;
    return this.#others.find(({ pattern, rank }) => rank < limit && matches(pattern, name)) ?? exact;
  }
  /**
   * A pattern that matches nothing is a mistake, which would lose an array or leave it unchanged.
   * @param {string[]} names
   * @param {string} [noun] what they are the names of
   */
  checkUsed(names, noun = "array") {
    const known = new Set(
      /** @type {Pattern[]} */
      names
    );
    const unused = [...this.#exact.values()].find(({ pattern }) => !known.has(pattern)) ?? this.#others.find(({ pattern }) => !names.some((name) => matches(pattern, name)));
    if (unused)
      throw new NpyError(
        "not-found",
        `${this.#option} ${quote(`${unused.pattern}`)} matches no ${noun}`
      );
  }
};
function pairsOf(table) {
  if (table instanceof Map) return [...table];
  return table && typeof table === "object" && !Array.isArray(table) ? Object.entries(table) : void 0;
}

// js/api/shared/select.js
var FILTER = [
  "a name, a RegExp, a list of those or a function",
  (value) => typeof value === "function" || [value].flat().every(isPattern)
];
var SELECT_RULES = {
  include: FILTER,
  exclude: FILTER,
  rename: [
    "a function, or a Map or an object from patterns to names",
    (value) => typeof value === "function" || !!pairsOf(value)?.every(([key]) => isPattern(key))
  ]
};
function filterOf(option, filter) {
  if (typeof filter === "function") return { find: (name) => filter(name) };
  return new Patterns(
    option,
    [filter].flat().map((pattern) => [pattern, true])
  );
}
function substitute(name, pattern, template) {
  if (typeof pattern !== "string") return name.replace(pattern, template);
  if (isExactName(pattern)) return template;
  const matched = matchGlob(pattern, name) ?? [];
  if (template.split("*").length - 1 > matched.length)
    throw new NpyError("argument", `the new name ${quote(template)} has more * than its pattern`);
  return template.replaceAll("*", () => matched.shift() ?? "");
}
var Selection = class {
  #include;
  #exclude;
  /** @type {((name: string) => string) | Patterns<string>} */
  #rename;
  /** @param {SelectOptions} options */
  constructor({ include, exclude, rename }) {
    this.#include = include === void 0 ? void 0 : filterOf("include", include);
    this.#exclude = exclude === void 0 ? void 0 : filterOf("exclude", exclude);
    this.#rename = typeof rename === "function" ? rename : new Patterns("rename", pairsOf(rename) ?? []);
    this.isPartial = !!(this.#include ?? this.#exclude);
  }
  /** @param {string} name */
  excludes(name) {
    return !!this.#exclude?.find(name);
  }
  /** @param {string} name */
  has(name) {
    return (!this.#include || !!this.#include.find(name)) && !this.excludes(name);
  }
  /**
   * Fails if a pattern of `include` or `rename` matches none of the source's names.
   * @param {string[]} names
   * @param {string[]} [pickles] members that `include` may name, to take all the arrays inside
   */
  check(names, pickles = []) {
    this.#include?.checkUsed?.([...names, ...pickles]);
    if (this.#rename instanceof Patterns) this.#rename.checkUsed(names);
  }
  /** @param {string} name */
  rename(name) {
    const rename = this.#rename;
    const match = rename instanceof Patterns ? rename.find(name) : void 0;
    const result = rename instanceof Patterns ? match?.value ?? name : rename(name);
    if (typeof result !== "string")
      throw new NpyError("argument", `rename must give a string, not ${describe(result)}`);
    return match?.value ? substitute(name, match.pattern, result) : result;
  }
};

// js/api/comparison/bytes.js
function* haveSameBytes(ranges) {
  const [a, b] = ranges.map(({ cursor, start }) => cursor.size - start);
  if (a !== b && Math.max(a, b) < Infinity) return false;
  const dtype = dtypeNamed("uint8");
  for (let offset = 0; ; offset += WINDOW) {
    const runs = [];
    for (const { cursor, start } of ranges) {
      const items = (yield* cursor.read(start + offset, WINDOW, cursor.size)).slice();
      runs.push({ dtype, items });
    }
    const { length } = runs[0].items;
    if (length !== runs[1].items.length || compareItems(runs, 0, length, [], {}).mismatches)
      return false;
    if (length < WINDOW) return true;
    yield;
  }
}

// js/api/shared/list-arrays.js
var isSelectedIn = (selection, name, member) => selection.has(name) || selection.has(member.name) && !selection.excludes(name);
function listArrays(container, job, { selection, shouldExpand = () => true, only } = {}) {
  const nextMember = listMembers(only ? { format: "npy", members: toMap(only) } : container, job);
  let remaining;
  let current;
  let selectedCount = 0;
  function checkTotal(count) {
    job.member = void 0;
    if (!selection?.isPartial) checkArrayCount(count, job.limits);
  }
  const mayContainSelected = ({ name }) => !selection || selection.has(name) || !(FORMATS[container.format].sharded || selection.excludes(name));
  function createListed(array, error) {
    const { member, parts } = current;
    job.member = array.name;
    const isSelected = !selection || isSelectedIn(selection, array.name, member);
    if (isSelected) checkArrayCount(++selectedCount, job.limits);
    return { array, member, parts, isSelected, error };
  }
  function* listPart(array) {
    const { name } = current.member;
    if (array.name === name || (yield* findMember(container, array.name, job)) === array)
      return createListed(array);
    const reason = `this name, of an array inside ${quote(name)}, is also that of another array`;
    return createListed(array, new NpyError("unsupported", reason));
  }
  return function* () {
    if (!current && !only) checkTotal(container.members.size);
    const part = remaining?.next().value;
    if (part) return yield* listPart(part);
    const member = yield* nextMember();
    if (!member) return void 0;
    current = { member };
    try {
      if (shouldExpand(member) && mayContainSelected(member))
        current.parts = yield* partsOf(container, member, job);
    } catch (error) {
      if (!(error instanceof NpyError) || job.options.signal?.aborted) throw error;
      return createListed(member, error);
    }
    if (!current.parts?.members.size) return createListed(member);
    checkTotal(selectedCount + current.parts.members.size);
    remaining = current.parts.members.values();
    return yield* listPart(remaining.next().value);
  };
}
var toMap = (member) => /* @__PURE__ */ new Map([[member.name, member]]);

// js/engine/analysis/value-paths.js
var ABSENT = /* @__PURE__ */ Symbol();
var MODULE_GROUPS = ["_parameters", "_buffers", "_modules"];
var isInstance = (value) => typeof value?.pyClass === "string";
function formatKey(key, index) {
  if (typeof key === "boolean") return key ? "True" : "False";
  if (Object(key) !== key) return String(key ?? "None");
  const isFlatTuple = Array.isArray(key) && key.every((item) => Object(item) !== item);
  return isFlatTuple ? key.slice(0, 64).map(formatKey).join() : `#${index}`;
}
function getDictChildren(dict) {
  const children = /* @__PURE__ */ new Map();
  const isModule = MODULE_GROUPS.every((group) => dict.get(group) instanceof Map);
  const repeats = /* @__PURE__ */ new Map();
  for (const [key, value] of dict) {
    const text = fingerprint(key);
    repeats.set(text, (repeats.get(text) ?? 0) + 1);
    const isGroup = isModule && MODULE_GROUPS.includes(
      /** @type {string} */
      key
    );
    const step = isGroup ? "" : formatKey(key, children.size);
    children.set(`${repeats.get(text)} ${text}`, { step, key, value });
  }
  return children;
}
function getInstanceChildren({ entries, items, state, args, kwargs }) {
  const hasSlots = Array.isArray(state) && state.length === 2 && state[1] instanceof Map;
  const attributes = [entries, items, ...hasSlots ? state : [state, null]];
  const argumentStep = attributes.some((value) => value) ? "args" : "";
  const children = [
    ...attributes.map((value) => ({ step: "", value })),
    ...[args, kwargs].map((value) => ({ step: argumentStep, value }))
  ];
  return new Map(children.entries());
}
function splitValue(value) {
  if (value instanceof Map) return { kind: "dict", children: getDictChildren(value) };
  if (isInstance(value))
    return { kind: `instance ${value.pyClass}`, children: getInstanceChildren(value) };
  const isList = Array.isArray(value);
  if (!isList && (value?.dtype !== "object" || value.fields || value.mask)) return void 0;
  const { data, shape } = isList ? { data: value, shape: [value.length] } : value;
  const children = data.map((item, index) => ({
    step: unravel(index, shape).join("."),
    value: item
  }));
  return { kind: isList ? "list" : `array ${shape}`, children: new Map(children.entries()) };
}
function* findChangedValues(roots, prefix, listing, comparer) {
  const { rootName, isMetadataKey, isSelected } = listing;
  const arrayNames = new Set(listing.arrayNames);
  const changed = /* @__PURE__ */ new Set();
  const visited = /* @__PURE__ */ new Map();
  const stack = [{ path: prefix, values: roots, isInKey: false }];
  for (let item; item = stack.pop(); yield) {
    const { path, values } = item;
    const [x, y] = values;
    const name = path || rootName;
    const isInKey = item.isInKey || isMetadataKey(name);
    if (isInKey && changed.has(name)) continue;
    const isNamedByParts = values.some((value) => value instanceof Map || isInstance(value));
    if (!isInKey && !isNamedByParts && arrayNames.delete(name)) continue;
    if (visited.get(x)?.has(y)) continue;
    const [a, b] = values.map(splitValue);
    const isOneSided = values.includes(ABSENT) && !values.some(isInstance);
    if (isOneSided ? !(a ?? b)?.children.size : !a || a.kind !== b?.kind) {
      if (isSelected(name) && !(yield* comparer.matches(x, y))) changed.add(name);
      continue;
    }
    visited.set(x, (visited.get(x) ?? /* @__PURE__ */ new Set()).add(y));
    const next = [];
    for (const id of new Set([a, b].flatMap((side) => [...side?.children.keys() ?? []]))) {
      const pair = [a?.children.get(id), b?.children.get(id)];
      const [first, second] = pair;
      const { step } = (
        /** @type {Child} */
        first ?? second
      );
      const childPath = isInKey || !step ? path : path ? `${path}.${step}` : step;
      if (first && second && !(yield* comparer.matches(first.key, second.key)))
        changed.add(childPath || rootName);
      if (first && second && first.value === second.value) continue;
      comparer.budget.charge(0, childPath.length / VALUE_BYTES + VALUES_IN_A_PAIR);
      const childValues = pair.map((child) => child ? child.value : ABSENT);
      next.push({ path: childPath, values: childValues, isInKey });
    }
    for (const child of next.reverse()) stack.push(child);
  }
  return changed;
}

// js/api/comparison/metadata.js
function findPickleFiles(container, fileName = "", setPrefix = "") {
  const { children = [] } = container;
  if (container.readGraph) return [{ fileName, setPrefix, prefix: "", container }];
  return children.flatMap(
    (child) => findPickleFiles(child.container, fileName + child.fileName, setPrefix + child.prefix)
  );
}
function findPickles({ file, container, owner, expanded }) {
  const members = owner ? [
    /** @type {const} */
    [owner, container]
  ] : [...expanded];
  return [
    ...owner ? [] : findPickleFiles(container),
    ...members.map(([member, parts]) => ({
      fileName: member.name,
      setPrefix: "",
      prefix: getPartsPrefix(file.container, member),
      container: parts
    }))
  ];
}
function pairPickles(sides) {
  const [inA, inB] = sides.map(findPickles);
  const byFileName = new Map(inB.map((pickle) => [pickle.fileName, pickle]));
  const pairs = inA.flatMap((a) => {
    const b = inA.length === 1 && inB.length === 1 ? inB[0] : byFileName.get(a.fileName);
    return b && a.prefix === b.prefix && a.setPrefix === b.setPrefix ? [[a, b]] : [];
  });
  const isComplete = pairs.length > 0 && pairs.length === Math.max(inA.length, inB.length);
  return { pairs, isComplete };
}
var unwrapRoot = (root) => root?.dtype === "object" && !root.shape.length ? root.data[0] : root;
function* diffPickles(sides, pickles, { isSelected, tolerances }, { job, onSide }) {
  const [{ prefix, setPrefix }] = pickles;
  const containers = pickles.map(({ container }) => container);
  const jobs = sides.map(({ file }) => file.job);
  const graphs = [];
  for (const [index, container] of containers.entries())
    graphs.push(yield* onSide(
      index,
      /** @type {any} */
      container.readGraph(jobs[index])
    ));
  const comparer = new ObjectComparer(tolerances, job.budget, {
    isTensor: (value) => graphs.some(({ tensors }) => tensors.has(value)),
    *compare(values, arrayTolerances) {
      const operands = [];
      for (const [index, value] of values.entries()) {
        const member = graphs[index].tensors.get(value);
        const task = member ? memberOperand(containers[index], member, jobs[index], true) : inputOperand(value, jobs[index]);
        operands.push(yield* onSide(index, task));
      }
      return yield* compare(operands, arrayTolerances, onSide);
    }
  });
  const listing = {
    rootName: sides[0].owner?.name ?? "arr_0",
    arrayNames: new Set(containers.flatMap(({ members }) => [...members.keys()])),
    /** @param {string} name */
    isMetadataKey: (name) => containers.some(({ metadata }) => metadata?.has(name)),
    /** @param {string} name */
    isSelected: (name) => isSelected(setPrefix + name)
  };
  const roots = graphs.map(({ root }) => unwrapRoot(root));
  const names = yield* findChangedValues(roots, prefix, listing, comparer);
  return Array.from(names, (name) => setPrefix + name);
}
var isSameValue = (a, b) => Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, index) => isSameValue(item, b[index])) : Object.is(a, b);
function getMetadata({ container, expanded }) {
  const containers = [container, ...expanded.values()];
  return {
    metadata: new Map(containers.flatMap(({ metadata }) => [...metadata ?? []])),
    valueKeys: new Set(containers.flatMap(({ valueKeys }) => [...valueKeys ?? []])),
    placeholders: new Set(containers.flatMap(({ placeholders }) => [...placeholders ?? []]))
  };
}
function* diffMetadata(sides, rules, inputs) {
  const changed = /* @__PURE__ */ new Set();
  const unknown = [];
  let { pairs, isComplete } = pairPickles(sides);
  for (const pickles of pairs) {
    const containers = pickles.map(({ container }) => container);
    for (const key of new Set(containers.flatMap(({ attributeKeys = [] }) => [...attributeKeys]))) {
      const name = pickles[0].setPrefix + key;
      if (!rules.isSelected(name)) continue;
      const [first, second] = containers.map(({ metadata }) => metadata?.get(key));
      if (!isSameValue(first, second)) changed.add(name);
      else if (containers.some(({ placeholders }) => placeholders?.has(key))) unknown.push(name);
    }
    try {
      for (const name of yield* diffPickles(sides, pickles, rules, inputs)) changed.add(name);
    } catch (error) {
      if (!(error instanceof NpyError) || !["limit", "unsupported"].includes(error.code))
        throw error;
      unknown.push(pickles[0].fileName || "arr_0");
      isComplete = false;
    }
  }
  const [a, b] = sides.map(getMetadata);
  for (const key of /* @__PURE__ */ new Set([...a.metadata.keys(), ...b.metadata.keys()])) {
    const isValue = [a, b].every((side) => side.valueKeys.has(key) || !side.metadata.has(key));
    if (isComplete && isValue || changed.has(key) || !rules.isSelected(key)) continue;
    if (!isSameValue(a.metadata.get(key), b.metadata.get(key))) changed.add(key);
    else if (a.placeholders.has(key) || b.placeholders.has(key)) unknown.push(key);
  }
  return { changed: [...changed], unknown: [...new Set(unknown)] };
}

// js/api/comparison/side.js
var isNameless = ({ format: format2, members }) => !FORMATS[format2].named && members.size === 1 && members.has("arr_0");
var Side = class {
  /** The arrays that have been listed so far, by the name under which they pair. @type {Map<string, Listed>} */
  arrays = /* @__PURE__ */ new Map();
  /** The pickled members that were expanded, with their contents. @type {Map<Member, Container>} */
  expanded = /* @__PURE__ */ new Map();
  #next;
  /**
   * @param {Borrowed} file
   * @param {Container} container the file's, or that inside one of its pickled members
   * @param {Container} other
   * @param {NameSelection} selection
   * @param {Member} [owner] the pickled member
   */
  constructor(file, container, other, selection, owner) {
    this.file = file;
    this.container = container;
    this.owner = owner;
    this.isSequential = !!container.firstIsDefault && file.source.size === Infinity;
    const arePositional = container.firstIsDefault && other.firstIsDefault;
    const shouldExpand = ({ name }) => !owner && !arePositional && !other.members.has(name);
    this.#next = listArrays(container, file.job, { selection, shouldExpand });
  }
  /** A container of the selected arrays, or the file's if they cannot be listed in advance. */
  getSelectedArrays() {
    const { container } = this;
    if (this.isSequential && !this.expanded.size) return container;
    const selected = this.arrays.values().filter(({ isSelected }) => isSelected);
    const members = new Map(selected.map(({ array }) => [array.name, array]));
    return { format: container.format, members };
  }
  /**
   * Lists all arrays, or in a sequential file those of the next member.
   * @returns {Task<void>}
   */
  *list() {
    for (let listed, count = 1; listed = yield* this.#next(); count++) {
      const { array, member, parts, isSelected, error } = listed;
      if (error && parts && isSelected) throw error;
      if (parts) this.expanded.set(member, parts);
      this.arrays.set(array.name, listed);
      if (this.isSequential && count >= (parts?.members.size ?? 1)) return;
      yield;
    }
  }
};
function* listSides(sides, onSide) {
  for (const [index, side] of sides.entries()) yield* onSide(index, side.list());
  const isOneNameless = ({ container, owner, arrays }) => !owner && isNameless(container) && arrays.size === 1 && arrays.has("arr_0");
  const [nameless, named] = isOneNameless(sides[0]) ? sides : sides.toReversed();
  if (!isOneNameless(nameless) || named.arrays.size !== 1) return;
  const [[name], [array]] = [named.arrays.keys(), nameless.arrays.values()];
  nameless.arrays = /* @__PURE__ */ new Map([[name, array]]);
}
function* forEachPair(sides, onSide, visit) {
  const [leader, follower] = sides[1].isSequential ? sides.toReversed() : sides;
  const listNext = (side) => onSide(sides.indexOf(side), side.list());
  for (const side of [leader, follower]) {
    let count = 0;
    for (const name of side.arrays.keys()) {
      if (side === leader && follower.isSequential && !follower.arrays.has(name))
        yield* listNext(follower);
      if (side === leader || !leader.arrays.has(name))
        yield* visit(name, sides[0].arrays.get(name), sides[1].arrays.get(name));
      if (side.isSequential && ++count === side.arrays.size) yield* listNext(side);
      yield;
    }
  }
}
function* findNamedPair({ files, onSide }) {
  const areNameless = files.map(({ container }) => isNameless(container));
  const members = [];
  for (const [index, { container, job }] of files.entries()) {
    const name = areNameless[index] && !areNameless[1 - index] ? void 0 : job.options.name;
    members.push(yield* onSide(index, findMember(container, name, job)));
  }
  return { name: members[areNameless[0] ? 1 : 0].name, members };
}

// js/api/comparison/comparison.js
var LARGE_DICT_SIZE = 1e4;
function* openSavedValue({ container, job }, member, isSelected) {
  if (container.format !== "npy" && container.format !== "npz") return void 0;
  job.member = member.name;
  try {
    const isWhole = isSelected && (job.options.slice ?? job.options.take) === void 0;
    const extent = isWhole && member.compression === "stored" ? "whole" : "header";
    const { layout, pickle } = yield* member.locate(job, extent);
    if (!pickle || layout.shape.length || layout.dtype.fields) return void 0;
    const parts = yield* partsOf(container, member, job);
    checkArrayCount(parts?.members.size ?? 0, job.limits);
    return parts;
  } catch (error) {
    if (error instanceof NpyError && (error.code === "limit" || !isSelected)) return void 0;
    throw error;
  }
}
var Comparison = class {
  /** @type {FileDiff} */
  result = {
    equal: true,
    arrays: /* @__PURE__ */ new Map(),
    onlyInA: [],
    onlyInB: [],
    changedMetadata: [],
    changedFiles: [],
    notCompared: []
  };
  /** What `include` may match. @type {Set<string>} */
  names = /* @__PURE__ */ new Set();
  #inputs;
  #options;
  /** Whether Python objects outlast their comparison, in the result or in an expanded pickle. */
  #retainsObjects = false;
  /**
   * @param {Inputs} inputs
   * @param {DiffOptions} options
   */
  constructor(inputs, options) {
    this.#inputs = inputs;
    this.#options = options;
  }
  /** @type {(selection: NameSelection) => Task<void>} */
  *compareFiles(selection) {
    const { files } = this.#inputs;
    const sides = files.map(
      (file, index) => new Side(file, file.container, files[1 - index].container, selection)
    );
    if (files.every(({ job }) => job.options.name === void 0)) {
      yield* this.#compareSides(sides, selection);
    } else {
      const { name, members } = yield* findNamedPair(this.#inputs);
      this.names = /* @__PURE__ */ new Set([
        name,
        ...files.flatMap(({ container }) => [...container.members.keys()])
      ]);
      if (selection.has(name)) yield* this.#compareMembers(name, members);
    }
    yield* this.#compareMetadata(sides, (name) => !selection.excludes(name), !this.names.size);
  }
  /** @type {(sides: Side[], selection: NameSelection) => Task<void>} */
  *#compareSides(sides, selection) {
    const { files, onSide } = this.#inputs;
    const [{ job, container }] = files;
    yield* listSides(sides, onSide);
    this.#retainsObjects ||= sides.some(({ expanded }) => expanded.size);
    const selected = sides[0].getSelectedArrays();
    if (job.options.slice === void 0) job.progress.foresee(totalSize(selected.members.values()));
    const isRead = (name) => selected !== container || selection.has(name);
    const prepareCast = yield* onSide(0, planCasts(selected, job, isRead));
    const context = { selection, prepareCast, isNested: !!sides[0].owner };
    yield* forEachPair(sides, onSide, (name, a, b) => this.#comparePair(name, a, b, context));
  }
  /**
   * @param {string} name
   * @param {Listed | undefined} a
   * @param {Listed | undefined} b
   * @param {{ selection: NameSelection, prepareCast(member: Member): Task<void>, isNested: boolean }} context
   * @returns {Task<void>}
   */
  *#comparePair(name, a, b, { selection, prepareCast, isNested }) {
    const { files, onSide } = this.#inputs;
    const present = [a, b].filter((listed) => !!listed);
    for (const { member } of present) this.names.add(name).add(member.name);
    const isSelected = present.some(({ member }) => isSelectedIn(selection, name, member));
    if (!a || !b) {
      if (isSelected) this.result[a ? "onlyInA" : "onlyInB"].push(name);
      this.result.equal &&= !isSelected;
      return;
    }
    const members = [a.array, b.array];
    const mayBeSavedValues = !isNested && !a.parts && !b.parts && !selection.excludes(name);
    const isDone = mayBeSavedValues && (yield* this.#compareSavedValues(members, selection, isSelected));
    if (isSelected && !isDone) {
      const [jobOfA, jobOfB] = files.map(({ job }) => job);
      const options = [jobOfA.options, jobOfB.options];
      yield* onSide(0, prepareCast(a.array));
      const { dtype, exact } = jobOfA.options;
      if (dtype !== jobOfB.options.dtype || exact)
        jobOfB.options = { ...jobOfB.options, dtype, exact };
      yield* this.#compareMembers(name, members);
      [jobOfA.options, jobOfB.options] = options;
    }
    if (isSelected && !isNested) yield* this.#compareTrailingData(name, [a.member, b.member]);
  }
  /**
   * Compares two members by what they contain, if both are saved values. Returns whether they are.
   * @type {(members: Member[], selection: NameSelection, isSelected: boolean) => Task<boolean>}
   */
  *#compareSavedValues(members, selection, isSelected) {
    const { files, onSide } = this.#inputs;
    const prefixes = files.map(({ container }, index) => getPartsPrefix(container, members[index]));
    if (prefixes[0] !== prefixes[1]) return false;
    const contents = [];
    for (const [index, file] of files.entries()) {
      const parts = yield* onSide(index, openSavedValue(file, members[index], isSelected));
      if (!parts) return false;
      this.#retainsObjects = true;
      const isLarge = !index && parts.members.size > LARGE_DICT_SIZE && !selection.isPartial;
      if (isLarge && (yield* this.#matchWhole(members))) return true;
      contents.push(parts);
    }
    const inner = {
      isPartial: selection.isPartial,
      has: (name) => isSelectedIn(selection, name, members[0]),
      excludes: (name) => selection.excludes(name)
    };
    const sides = files.map(
      (file, index) => new Side(file, contents[index], contents[1 - index], inner, members[index])
    );
    yield* this.#compareSides(sides, inner);
    yield* this.#compareMetadata(sides, inner.has, true);
    return true;
  }
  /** Records the result only if two saved values match. @type {(members: Member[]) => Task<boolean>} */
  *#matchWhole(members) {
    const canReadWhole = this.#inputs.files.every(
      ({ source, job: { options } }) => !source.once && (options.slice ?? options.take ?? options.dtype) === void 0
    );
    const found = canReadWhole && (yield* this.#diffMembers(members));
    if (!found || !found.equal) return false;
    this.result.arrays.set(members[0].name, found);
    return true;
  }
  /** @type {(members: Member[]) => Task<ArrayDiff>} */
  *#diffMembers(members) {
    const { files, job, onSide } = this.#inputs;
    if (!this.#retainsObjects) job.budget.reset();
    job.member = members[0].name;
    const operands = [];
    for (const [index, file] of files.entries())
      operands.push(
        yield* onSide(index, memberOperand(file.container, members[index], file.job, true))
      );
    const found = yield* compare(operands, this.#options, onSide);
    job.member = void 0;
    return found;
  }
  /** @type {(name: string, members: Member[]) => Task<void>} */
  *#compareMembers(name, members) {
    const found = yield* this.#diffMembers(members);
    const { equal, first, dtypes } = found;
    this.#retainsObjects ||= !!first && dtypes[0] === "object";
    this.result.arrays.set(name, found);
    this.result.equal &&= equal && !(this.#options.strict && dtypes[0] !== dtypes[1]);
    const [a, b] = members.map(({ table }) => table?.columns && JSON.stringify(table.columns));
    if (!a || !b || a === b) return;
    this.result.changedMetadata.push(`${name}.columns`);
    this.result.equal &&= !this.#options.strict;
  }
  /**
   * Data past the end that a .npy header gives may be more rows, so it must be the same bytes.
   * @type {(name: string, members: Member[]) => Task<void>}
   */
  *#compareTrailingData(name, members) {
    const { files, onSide } = this.#inputs;
    const ranges = [];
    for (const [index, { container, job }] of files.entries()) {
      const { recover, slice, take } = job.options;
      if ((recover ?? slice ?? take) !== void 0 || !container.hasSurplus) continue;
      if (!(yield* onSide(index, container.hasSurplus(members[index], job)))) continue;
      const { cursor, layout } = yield* onSide(index, members[index].locate(job, "part"));
      ranges.push({ cursor, start: layout.offset + layout.size });
    }
    if (!ranges.length || ranges.length === 2 && (yield* haveSameBytes(ranges))) return;
    this.result.notCompared.push({ name, reason: "trailing-data" });
    this.result.equal = false;
  }
  /**
   * @param {Side[]} sides
   * @param {(name: string) => boolean} isSelected
   * @param {boolean} isData whether a difference makes the inputs unequal without `strict`
   * @returns {Task<void>}
   */
  *#compareMetadata(sides, isSelected, isData) {
    const { result } = this;
    const { strict } = this.#options;
    const tolerances = sides[0].owner ? this.#options : { strict };
    const jobs = sides.map(({ file }) => file.job);
    const options = jobs.map((job) => job.options);
    for (const job of jobs) {
      job.options = { ...job.options, slice: void 0, take: void 0, dtype: void 0 };
      job.member = void 0;
    }
    const { changed, unknown } = yield* diffMetadata(
      sides,
      { isSelected, tolerances },
      this.#inputs
    );
    jobs.forEach((job, index) => job.options = options[index]);
    for (const name of changed) result.changedMetadata.push(name);
    for (const name of unknown) result.notCompared.push({ name, reason: "python-value" });
    if ((strict || isData) && changed.length + unknown.length) result.equal = false;
  }
};

// js/api/comparison/inputs.js
function runOnInputs(files, job, limits2, createTask) {
  let sideError;
  let failure;
  function* onSide(index, task2) {
    const fileJob = files[index].job;
    job.limits = limits2[index];
    try {
      fileJob.options.signal?.throwIfAborted();
      return yield* task2;
    } catch (error) {
      throw sideError = explainFailure(error, fileJob);
    }
  }
  function* runTask() {
    try {
      return yield* createTask({ files, job, onSide });
    } catch (error) {
      throw failure = error === sideError ? error : job.explain(error);
    }
  }
  const [a, b] = files;
  function* runOnB() {
    return yield b.run(runTask());
  }
  a.job.isAsync = b.job.isAsync = true;
  const task = a.source === b.source ? runTask() : runOnB();
  return a.run(task).catch((error) => Promise.reject(failure ?? error));
}

// js/api/comparison/skipped-files.js
async function compareSkippedFile(files, name) {
  const inputs = files.map(({ container }) => container.skippedInputs?.get(name));
  if (inputs.includes(void 0)) return void 0;
  const jobs = files.map(({ job }) => new Job("loadDiff", job.options));
  const sources = [];
  try {
    for (const [index, input] of inputs.entries())
      sources.push(await openSource(input, jobs[index]));
    const ranges = sources.map((source, i) => ({ cursor: cursorOf(source, jobs[i]), start: 0 }));
    return await drive(haveSameBytes(ranges), jobs[0]);
  } catch (error) {
    if (!(error instanceof NpyError) || jobs.some(({ options }) => options.signal?.aborted))
      throw error;
    return void 0;
  } finally {
    await Promise.all(jobs.map(closeCursors));
    await closeAll(sources);
  }
}
async function diffSkippedFiles(files, isSelected) {
  const [a, b] = files.map(({ container }) => container);
  const found = [];
  for (const name of /* @__PURE__ */ new Set([...a.skipped ?? [], ...b.skipped ?? []])) {
    const reason = a.unread?.get(name) ?? b.unread?.get(name) ?? "no-arrays";
    if (reason === "format" || !isSelected(name)) continue;
    const isSame = await compareSkippedFile(files, name);
    if (!isSame) found.push({ name, reason, isChanged: isSame === false });
  }
  return found;
}

// js/api/comparison/sources.js
var hasProgram = ({ format: format2, otherZipFiles = [], children = [] }) => format2 === "onnx" || otherZipFiles.some(({ name }) => name.endsWith("/constants.pkl")) || children.some(({ container }) => hasProgram(container));
function* areIdentical(files) {
  if (files.some(({ source }) => source.size === Infinity)) return false;
  return yield* haveSameBytes(
    files.map(({ source, job }) => ({ cursor: cursorOf(source, job), start: 0 }))
  );
}
function* diffInputs(inputs, options) {
  const { files } = inputs;
  const selection = new Selection(options);
  const hasName = files.some(({ job }) => job.options.name !== void 0);
  const isWhole = !selection.isPartial && !hasName && (options.slice ?? options.take) === void 0;
  for (const { source, job } of files)
    job.readsAll = isWhole && source.size < Infinity && !source.remote;
  const comparison = new Comparison(inputs, options);
  yield* comparison.compareFiles(selection);
  const { result, names } = comparison;
  selection.check([...names, ...files.flatMap(({ container }) => container.skipped ?? [])]);
  let skipped = yield diffSkippedFiles(files, (name) => !hasName && selection.has(name));
  if (!hasName && !selection.isPartial && files.some(({ container }) => hasProgram(container)))
    skipped.push({ name: "graph", reason: "program", isChanged: false });
  if (skipped.length && result.equal && (yield* areIdentical(files))) skipped = [];
  for (const { name, reason, isChanged } of skipped) {
    if (isChanged) result.changedFiles.push(name);
    else result.notCompared.push({ name, reason });
    const mayHaveArrays = reason === "program" ? !result.arrays.size : reason !== "no-arrays";
    if (options.strict || mayHaveArrays) result.equal = false;
  }
  if (selection.isPartial && result.equal && !result.arrays.size)
    throw new NpyError("not-found", "include and exclude leave no array");
  return result;
}
function openAndDiff([a, b], options) {
  const job = new Job("loadDiff", options);
  const read = Object.fromEntries(Object.entries(options).filter(([key]) => key in SCAN_RULES));
  const openSecond = (first) => {
    const { limits: limits2 } = job;
    const compareFiles = (second) => runOnInputs(
      [first, second],
      job,
      [limits2, job.limits],
      (inputs) => diffInputs(inputs, options)
    );
    return withFile(b, "loadDiff", { ...read, onProgress: void 0 }, compareFiles, job.budget);
  };
  return withFile(a, "loadDiff", read, openSecond, job.budget);
}
function diffSources(sources, options) {
  const copies = sources.map(copySource);
  return retryAfterAppend(copies, options.signal, () => openAndDiff(copies, options));
}

// js/api/diff.js
var TOLERANCE = ["a finite number, 0 or more", (value) => Number.isFinite(value) && value >= 0];
var TOLERANCE_RULES = { rtol: TOLERANCE, atol: TOLERANCE, equalNan: BOOLEAN };
var DIFF_RULES = {
  ...SCAN_RULES,
  ...TOLERANCE_RULES,
  strict: BOOLEAN,
  include: SELECT_RULES.include,
  exclude: SELECT_RULES.exclude
};
function diff(a, b, options) {
  return runHelper("diff", () => compareInputs(a, b, options ?? {}), options, TOLERANCE_RULES);
}
var loadDiff = (a, b, options) => withSources([a, b], async () => {
  const given = (
    /** @type {DiffOptions} */
    new Job("loadDiff", options, DIFF_RULES).options
  );
  return diffSources([a, b], given);
});

// js/api/group-files.js
async function findGroups(set, options) {
  const job = new Job("groupFiles", options, SOURCE_RULES);
  try {
    return await (await import("./open-XI2AHYTP.js")).groupSet(set, job);
  } catch (error) {
    throw explainFailure(error, job);
  }
}
var groupFiles = (set, options) => withSources([set], () => findGroups(copySource(set), options));

// js/arrays/axes.js
function resolveAxes(axes, rank) {
  if (!Array.isArray(axes) || ![...axes].every(Number.isInteger))
    throw new NpyError("argument", `axes must be a list of whole numbers, not ${describe(axes)}`);
  const resolved = axes.map((axis) => {
    if (axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
    throw new NpyError("argument", `there is no axis ${axis} in an array of ${rank} dimensions`);
  });
  if (new Set(resolved).size < axes.length)
    throw new NpyError("argument", `the axes ${showShape(axes)} repeat`);
  return resolved;
}

// js/wasm/summary.js
import embedded6 from "../../wasm/summary.js";
var summaryModule = new Module(embedded6);
var FIGURES = (
  /** @type {const} */
  [
    "count",
    "finite",
    "nan",
    "inf",
    "zeros",
    "min",
    "max",
    "mean",
    "std"
  ]
);
var summarySize = () => summaryModule.begin().call("summary_size").number();
var Summaries = class {
  #dtype;
  #size = summarySize();
  #state;
  /**
   * @param {Dtype} dtype numeric and little-endian
   * @param {number} count of groups
   */
  constructor(dtype, count) {
    this.#dtype = dtype;
    this.#state = allocateBytes(count * this.#size);
  }
  /**
   * @param {number} first group
   * @param {number} count of groups, each of which takes an equal run of `items`
   * @param {Uint8Array} items
   * @param {Uint8Array} [hidden] a byte for each item
   */
  add(first, count, items, hidden = new Uint8Array()) {
    const step = Math.ceil(WINDOW / (this.#size + items.length / count));
    for (let start = 0; start < count; start += step) {
      const end = Math.min(start + step, count);
      const runs = (bytes) => bytes.subarray(start * (bytes.length / count), end * (bytes.length / count));
      const state = this.#state.subarray((first + start) * this.#size, (first + end) * this.#size);
      const request = putDtype(summaryModule.begin().bytes(state), this.#dtype);
      state.set(request.bytes(runs(items)).bytes(runs(hidden)).call("summarize").bytes());
    }
  }
  /**
   * Ends the summaries, and returns a row of FIGURES for each, in the memory that they had.
   * @returns {Uint8Array}
   */
  finish() {
    const { byteLength } = this.#state;
    const step = Math.ceil(WINDOW / this.#size) * this.#size;
    let length = 0;
    for (let start = 0; start < byteLength; start += step) {
      const state = this.#state.subarray(start, start + step);
      const rows = putDtype(summaryModule.begin().bytes(state), this.#dtype).call("summary_figures").bytes();
      this.#state.set(rows, length);
      length += rows.length;
    }
    return this.#state.subarray(0, length);
  }
};

// js/engine/analysis/summarize.js
var SLAB2 = 4 << 20;
var Packer = class {
  #spare = new Uint8Array();
  /** @type {(bytes: Uint8Array, view: View, dtype: Dtype) => Task<Uint8Array>} */
  *pack(bytes, view, dtype) {
    const size = countOf(view.shape) * dtype.itemSize;
    if (!dtype.bigEndian && isContiguous(view, dtype.itemSize))
      return bytes.subarray(view.offset, view.offset + size);
    if (this.#spare.length < size) this.#spare = allocateBytes(size);
    const target = this.#spare.subarray(0, size);
    const conversion = conversionOf(storedForm(dtype), storedForm(dtypeNamed(dtype.name)), {});
    yield* extract(
      { ...copying(new MemoryCursor(bytes), conversion.from, target), conversion },
      view
    );
    return target;
  }
};
function* readInStoredOrder(operand, dtype) {
  const opened = yield* operand.open(operand.job);
  const { strides } = opened.view;
  const axes = [...strides.keys()].sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const isReversed = (axis) => strides[axis] < 0;
  const inOrder = (view2) => rearranged(view2, axes, isReversed);
  const view = inOrder(opened.view);
  const reader = new ItemReader({
    ...operand,
    dtype,
    shape: view.shape,
    fortran: false,
    *open() {
      return { ...opened, view };
    }
  });
  return { reader, axes, isReversed, inOrder };
}
var typeOfFigure = (dtype, figure) => dtype.kind === "integer" && dtype.itemSize === 8 && (figure === "min" || figure === "max") ? dtypeNamed(dtype.name) : dtypeNamed("float64");
function statsIn({ buffer }, group, dtype) {
  const start = 8 * FIGURES.length * group;
  const numbers = new Float64Array(buffer, start, FIGURES.length);
  const stats2 = Object.fromEntries(FIGURES.map((figure, i) => [figure, numbers[i]]));
  const { Bits = Float64Array } = typeOfFigure(dtype, "min");
  const [min, max] = stats2.finite ? new Bits(buffer, start + 8 * FIGURES.indexOf("min"), 2) : [NaN, NaN];
  return (
    /** @type {Stats} */
    { ...stats2, min, max }
  );
}
function* summarizeGroups(operand, reduced) {
  const { shape, job, mask } = operand;
  if (!isNumeric(operand.dtype))
    throw new NpyError(
      "unsupported",
      `statistics need numbers, and this is ${operand.dtype.name}`,
      {
        hint: operand.dtype.fields || operand.objects?.fields ? "use `perColumn: true`" : void 0
      }
    );
  const dtype = dtypeNamed(operand.dtype.name);
  const { reader, axes, isReversed, inOrder } = yield* readInStoredOrder(operand, dtype);
  const isKept = (axis) => !reduced.includes(axis);
  const keptShape = axes.map((axis) => isKept(axis) ? shape[axis] : 1);
  const steps = stridesOf(keptShape, 1).map((step, i) => isKept(axes[i]) ? step : 0);
  const numbering = { offset: 0, shape: axes.map((axis) => shape[axis]), strides: steps };
  const count = countOf(keptShape);
  if (reduced.length < shape.length)
    job.budget.charge(count * summarySize(), countOf(shape) ? 0 : 8 * count);
  const summaries = new Summaries(dtype, count);
  const places = [...axes.keys()];
  const kept = places.filter((i) => isKept(axes[i]));
  const byGroup = [...kept, ...places.filter((i) => !kept.includes(i))];
  const isRegrouped = kept.some((place, i) => place !== i);
  const maxCount = Math.ceil((isRegrouped ? SLAB2 : WINDOW) / dtype.itemSize);
  const [items, flags] = [new Packer(), new Packer()];
  const slabs = countOf(shape) ? slabsOf([numbering, inOrder(dense(shape, 1))], maxCount) : [];
  for (const [slab, inMask] of slabs) {
    const bytes = yield* reader.read(countOf(slab.shape) * dtype.itemSize);
    summaries.add(
      slab.offset,
      countOf(kept.map((i) => slab.shape[i])),
      yield* items.pack(bytes, rearranged(dense(slab.shape, dtype.itemSize), byGroup), dtype),
      mask && (yield* flags.pack(mask, rearranged(inMask, byGroup), dtypeNamed("bool")))
    );
    yield;
  }
  yield* reader.fill();
  const asGiven = [...shape.keys()].filter(isKept).map((axis) => axes.indexOf(axis));
  const groups = rearranged(numbering, asGiven, (i) => isReversed(axes[i]));
  return { rows: summaries.finish(), groups };
}
function* summarize(operand) {
  const { rows } = yield* summarizeGroups(operand, [...operand.shape.keys()]);
  return statsIn(rows, 0, operand.dtype);
}
function* summarizeAlong(operand, axes) {
  const { rows, groups } = yield* summarizeGroups(operand, axes);
  const rowSize = 8 * FIGURES.length;
  const strides = groups.strides.map((stride) => stride * rowSize);
  const quiet = (
    /** @type {Job} */
    { ...operand.job, progress: new Progress() }
  );
  const result = { shape: groups.shape };
  for (const [i, figure] of FIGURES.entries()) {
    const view = { offset: groups.offset * rowSize + 8 * i, shape: groups.shape, strides };
    const form = storedForm(typeOfFigure(operand.dtype, figure));
    result[figure] = (yield* decodeView(new MemoryCursor(rows), view, form, quiet, {
      copy: true
    })).data;
  }
  return (
    /** @type {AxisStats} */
    /** @type {unknown} */
    result
  );
}
function* numericFields(fields, prefix = "", within = dense([], 0)) {
  for (const field2 of fields) {
    const { dtype } = field2;
    const [name, view] = [
      prefix + field2.name,
      nested(within, { ...dense(field2.shape, dtype.itemSize), offset: field2.offset })
    ];
    if (dtype.fields) yield* numericFields(dtype.fields, `${name}.`, view);
    else if (isNumeric(dtype)) yield { name, dtype, view };
  }
}
function* summarizeFields(operand) {
  const { dtype, shape, job, mask } = operand;
  const columns = Array.from(numericFields(dtype.fields ?? []), (column) => {
    job.budget.charge(0, VALUES_IN_AN_ARRAY);
    return { ...column, summaries: new Summaries(dtypeNamed(column.dtype.name), 1) };
  });
  const { reader, inOrder } = yield* readInStoredOrder(operand, dtype);
  const [items, flags] = [new Packer(), new Packer()];
  const maxCount = Math.ceil(Math.min(WINDOW * columns.length || WINDOW, SLAB2) / dtype.itemSize);
  for (const [slab] of countOf(shape) * dtype.itemSize ? slabsOf([inOrder(dense(shape, 1))], maxCount) : []) {
    const bytes = yield* reader.read(countOf(slab.shape) * dtype.itemSize);
    for (const { view, dtype: type, summaries } of columns) {
      if (!countOf(view.shape)) continue;
      summaries.add(
        0,
        1,
        yield* items.pack(bytes, nested(dense(slab.shape, dtype.itemSize), view), type),
        mask && (yield* flags.pack(mask, nested(slab, dense(view.shape, 0)), dtypeNamed("bool")))
      );
      yield;
    }
  }
  yield* reader.fill();
  return columns.map(({ name, dtype: dtype2, summaries }) => [name, statsIn(summaries.finish(), 0, dtype2)]);
}
function* summarizeColumns(operand) {
  const { shape, columns, dtype, job } = operand;
  if (shape.length !== 2)
    throw new NpyError(
      "argument",
      `only records and 2-d arrays have columns, and this has shape ${showShape(shape)}`
    );
  job.budget.charge(0, shape[1] * VALUES_IN_AN_ARRAY);
  const { rows, groups } = yield* summarizeGroups(operand, [0]);
  return Array.from({ length: shape[1] }, (_, i) => [
    columns?.[i] ?? `${i}`,
    statsIn(rows, groups.offset + i * groups.strides[0], dtype)
  ]);
}

// js/api/stats.js
var GROUP_RULES = {
  axis: ["a whole number or a list of them", (value) => [value].flat().every(Number.isInteger)],
  perColumn: BOOLEAN
};
function* eachColumn(operand) {
  const { objects, job } = operand;
  if (!objects?.fields)
    return yield* (operand.dtype.fields ? summarizeFields : summarizeColumns)(operand);
  const found = [];
  for (const [index, { name, dtype, fields }] of objects.fields.entries()) {
    if (!fields && !isNumeric(dtypeNamed(dtype))) continue;
    const column = yield* inputOperand(yield* readField(objects, index, job), job);
    if (!fields) found.push([name, yield* summarize(column)]);
    else
      for (const [inner, stats2] of yield* eachColumn(column))
        found.push([`${name}.${inner}`, stats2]);
  }
  return found;
}
function* summarizeAsAsked(operand, { axis, perColumn } = {}) {
  if (axis !== void 0 && perColumn)
    throw new NpyError("argument", "give either axis or perColumn");
  if (axis !== void 0)
    return yield* summarizeAlong(operand, resolveAxes([axis].flat(), operand.shape.length));
  if (!perColumn) return yield* summarize(operand);
  const columns = /* @__PURE__ */ new Map();
  for (const [index, [name, stats2]] of (yield* eachColumn(operand)).entries()) {
    let key = name;
    while (columns.has(key)) key += `.${index}`;
    columns.set(key, stats2);
  }
  return columns;
}
function stats(array, options) {
  function* task(job) {
    job.limits = resolveLimits(options?.limits);
    return yield* summarizeAsAsked(yield* inputOperand(array, job), options);
  }
  return runHelper("stats", task, options, { ...GROUP_RULES, limits: OBJECT });
}
async function summarizeSource(source, options) {
  const given = new Job("loadStats", options, { ...SCAN_RULES, ...GROUP_RULES }).options;
  const { axis, perColumn, ...read } = (
    /** @type {ScanOptions & StatsOptions} */
    given
  );
  return withUnchangedFile(source, "loadStats", read, ({ container, job, run }) => {
    function* task() {
      const member = yield* findMember(container, job.options.name, job);
      return yield* summarizeAsAsked(yield* memberOperand(container, member, job), {
        axis,
        perColumn
      });
    }
    return run(task());
  });
}
var loadStats = (source, options) => withSources([source], () => summarizeSource(source, options));

// js/engine/surplus.js
function* refuseSurplus(container, member, job) {
  if (job.options.recover !== void 0 || !container.hasSurplus) return;
  if (!(yield* container.hasSurplus(member, job))) return;
  throw new NpyError(
    "format",
    "the file has more data than its header says, as after an interrupted recording",
    {
      hint: "use `recover: true` to take all its whole rows, or `recover: false` to leave the rest out"
    }
  );
}

// js/engine/sliced-names.js
function slicedNames(names, rowCount, slice) {
  if (slice === void 0) return names.slice();
  const { offset, shape, strides } = sliceView(
    { offset: 0, shape: [rowCount, names.length], strides: [0, 1] },
    slice
  );
  if (shape.length !== 2 || strides[0] || !strides[1]) return void 0;
  return pickItems(names, { offset, shape: [shape[1]], strides: [strides[1]] });
}

// js/engine/write/stored-entry.js
function storedEntry(container, member, layout, job, slice) {
  const { shape } = slice === void 0 ? layout : sliceView(layout, slice);
  const names = member.table?.columns;
  return {
    name: member.name,
    dtype: storedDtype(layout, job, true),
    shape,
    fortran: isFortran(layout),
    columns: names && slicedNames(names, layout.shape[0], slice),
    *open() {
      const { options } = job;
      job.options = { ...options, slice, take: void 0 };
      const selected = yield* selectView(container, member, job, true);
      job.options = options;
      selected.finish ??= expectChecksum(container, member, selected.cursor, job);
      return selected;
    }
  };
}

// js/formats/file-set/names.js
var WEIGHTS = /^(?<stem>(?:diffusion_)?pytorch_model|(?:adapter_)?model)(?<variant>\.\w+)?(?<shard>-\d+-of-\d+)?(?<lateVariant>\.\w+)?(?<extension>\.safetensors|\.bin)(?<index>\.index(?<indexVariant>\.\w+)?\.json)?$/;
var INDEX = /\.index(\.\w+)?\.json$/i;
var EXTENSION = /(?<=[^/])\.[a-z]\w*(\.gz)?$/i;
var getDirectory = (name) => name.slice(0, name.lastIndexOf("/") + 1);
var getBaseName = (name) => name.slice(name.lastIndexOf("/") + 1);
var getStem = (name) => name.replace(EXTENSION, "");
function getFileName(label, isUrl) {
  const segment = label.split(/[/\\]/).findLast(Boolean) ?? "";
  if (!isUrl && !/^file:/i.test(label)) return segment;
  return new URLSearchParams(`=${segment.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "";
}
function getExpectedFormat(name) {
  const format2 = formatOfName(name.replace(INDEX, "").replace(/\.gz$|(?<=\.pth?)\.tar$/i, ""));
  if (format2 !== "raw") return format2;
  return INDEX.test(name) || WEIGHTS.test(getBaseName(name)) ? "torch" : void 0;
}

// js/api/verify.js
function* readThrough(container, member, job) {
  if (job.options.recover === void 0 && member.readAtOnce?.(job)) {
    job.progress.advance(member.size);
    yield* refuseSurplus(container, member, job);
    return !member.lacksChecksum;
  }
  const { cursor, layout, pickle } = yield* member.locate(job, "whole");
  if (pickle) {
    cursor.expectWhole?.();
    yield* pickle.read();
    if (cursor.verify) yield* verifyMember(container, member, cursor, job);
    job.progress.advance(member.size);
  } else {
    const entry = storedEntry(container, member, layout, job);
    job.progress.expect(payloadSize(entry));
    yield* streamPayload(entry, job, function* (bytes) {
      job.progress.advance(bytes.length);
      yield;
    });
  }
  yield* refuseSurplus(container, member, job);
  return !!cursor.verify && !member.lacksChecksum;
}
function isDamage(error, { options }) {
  if (!(error instanceof NpyError) || options.signal?.aborted) return false;
  return Object(error.cause).code !== "ERR_FILE_CHANGED";
}
function* verifyMembers({ container, job }, prefix, findings) {
  job.readsAll = true;
  job.progress.foresee(totalSize(container.members.values()));
  const nextMember = listMembers(container, job);
  for (let member; member = yield* nextMember(); yield) {
    const name = prefix + (job.member = member.name);
    findings.names.push(name);
    job.budget.reset();
    try {
      const isChecked = yield* readThrough(container, member, job);
      (isChecked ? findings.checked : findings.unchecked).push(name);
      findings.hasChecksums ||= isChecked || !!member.lacksChecksum;
    } catch (error) {
      if (!isDamage(error, job) || error.code === "io" && !container.files) throw error;
      findings.errors.set(
        name,
        /** @type {typeof error} */
        job.explain(error)
      );
      if (container.firstIsDefault) break;
    }
  }
  job.member = void 0;
  yield* verifyOtherZipFiles(container, job, prefix, findings);
}
function* verifyOtherZipFiles({ otherZipFiles = [], children = [] }, job, prefix, findings) {
  for (const { fileName, container } of children)
    yield* verifyOtherZipFiles(container, job, `${prefix}${fileName}:`, findings);
  for (const file of otherZipFiles) {
    try {
      const cursor = yield* file.open(job, "whole");
      cursor.expectWhole?.();
      if (cursor.verify) yield* cursor.verify();
    } catch (error) {
      if (!isDamage(error, job) || error.code === "io") throw error;
      job.member = prefix + file.name;
      findings.errors.set(
        job.member,
        /** @type {typeof error} */
        job.explain(error)
      );
    }
    yield;
  }
}
async function verifySkippedFiles({ container, job }, findings) {
  const { skipped = [], unread = /* @__PURE__ */ new Map(), skippedInputs } = container;
  const { signal, limits: limits2, recover, fetch: fetch2, requestInit: requestInit2 } = job.options;
  const options = { signal, limits: limits2, recover, fetch: fetch2, requestInit: requestInit2 };
  const remaining = /* @__PURE__ */ new Set([...unread.keys(), ...skipped]);
  const indexes = [...unread.keys()].filter((name) => INDEX.test(name));
  for (const name of /* @__PURE__ */ new Set([...indexes, ...unread.keys()])) {
    const input = skippedInputs?.get(name);
    const isReadable = (getExpectedFormat(name) ?? "text") !== "text" && input !== void 0;
    if (!isReadable || !remaining.has(name) || unread.get(name) === "format") continue;
    try {
      await withFile(input, "verify", options, async (file) => {
        await file.run(verifyMembers(file, `${name}:`, findings));
        for (const path of file.container.files ?? []) remaining.delete(getDirectory(name) + path);
      });
    } catch (error) {
      if (!isDamage(error, job)) throw error;
      if (error.code === "unsupported" || error.code === "argument") continue;
      findings.errors.set(name, error);
    }
    remaining.delete(name);
  }
  return [...remaining];
}
async function verifyFile(file) {
  const findings = {
    names: [],
    errors: /* @__PURE__ */ new Map(),
    checked: [],
    unchecked: [],
    hasChecksums: false
  };
  await file.run(verifyMembers(file, "", findings));
  const skipped = await verifySkippedFiles(file, findings);
  const { hasChecksums, unchecked, ...report } = findings;
  return {
    ok: !report.errors.size,
    ...report,
    unchecked: hasChecksums ? unchecked : [],
    ...file.container.skipped && { skipped }
  };
}
var verify = (source, options) => withSources([source], async () => {
  const given = { ...new Job("verify", options, WHOLE_FILE_RULES).options, verify: true };
  return withUnchangedFile(source, "verify", given, verifyFile);
});

// js/engine/write/more-rows.js
var signature = ({ name, itemSize, fields }) => JSON.stringify([name, itemSize, fields && describeFields(fields)]);
function asMoreRows({ dtype, shape, fortran }, makeRows) {
  if (!shape.length) throw new NpyError("argument", "rows cannot be added to a 0-d array");
  if (fortran) throw new NpyError("argument", "rows cannot be added to an array in Fortran order");
  let rows = makeRows();
  const isString = dtype.kind === "unicode" || dtype.kind === "bytes";
  if (isString && rows.dtype.kind === dtype.kind && rows.dtype.name !== dtype.name)
    rows = makeRows(dtype);
  if (dtype.fields && rows.dtype.fields && signature(rows.dtype) !== signature(dtype))
    rows = makeRows(dtype);
  if (dtype.name === "V1" && /^float[48]_(?!e5m2$)/.test(rows.dtype.name)) dtype = rows.dtype;
  if (signature(rows.dtype) !== signature(dtype)) {
    const how = dtype.fields && rows.dtype.fields ? "have other fields than the array" : `are ${rows.dtype.name}, and the array is ${dtype.name}`;
    throw new NpyError("argument", `the new rows ${how}`, {
      hint: dtype.fields ? void 0 : "pass `dtype` to cast them"
    });
  }
  if (!rows.shape.length || `${rows.shape.slice(1)}` !== `${shape.slice(1)}`) {
    throw new NpyError(
      "argument",
      `the new rows have shape ${showShape(rows.shape)}, and must have ${showShape(shape).replace(/\d+/, "n")}`
    );
  }
  return { ...rows, dtype, fortran: false };
}

// js/io/targets/output.js
var FIRST_PAGE = 1 << 10;
var MAX_PAGE = 1 << 20;
var NO_PAGE = new Uint8Array();
var MIN_DIRECT = 64 << 10;
var BACKLOG_PAGES = 2;
var Output = class {
  #sink;
  #maxPage;
  #page = NO_PAGE;
  #used = 0;
  #backlog = 0;
  /** @type {Promise<unknown> | undefined} */
  #last;
  /** The last write of a caller's own bytes. @type {Promise<unknown> | undefined} */
  #lastLasting;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #freePages = [];
  #stopped = false;
  /**
   * @param {Sink} sink
   * @param {number} [position]
   */
  constructor(sink, position = 0) {
    this.#sink = sink;
    this.#maxPage = sink.pageSize ?? MAX_PAGE;
    this.position = position;
    this.seekable = sink.seekable;
    this.isInMemory = sink instanceof MemorySink;
  }
  /** @type {(bytes: Uint8Array, position: number, done?: () => void) => void} */
  #send(bytes, position, done) {
    if (this.isInMemory) return void this.#sink.write(bytes, position);
    const { length } = bytes;
    const writing = Promise.resolve(this.#last).then(async () => {
      if (this.#stopped) return;
      try {
        await this.#sink.write(bytes, position);
      } finally {
        checkLength(bytes, length);
      }
    });
    this.#backlog += length;
    this.#last = writing.then(() => {
      this.#backlog -= length;
      done?.();
    });
    this.#last.catch(() => this.#backlog = Infinity);
  }
  #sendPage() {
    if (!this.#used) return;
    const page = this.#page;
    const reuse = page.length === this.#maxPage && !this.#sink.retains ? () => void this.#freePages.push(page) : void 0;
    this.#page = NO_PAGE;
    const used = this.#used;
    this.#used = 0;
    this.#send(used < page.length ? page.subarray(0, used) : page, this.position - used, reuse);
  }
  /**
   * Lets a sink in memory have the whole file as one page.
   * @param {number} size
   */
  reserve(size) {
    if (this.isInMemory) this.#page = allocateBytes(size);
  }
  /**
   * @param {Uint8Array} bytes
   * @param {boolean} [lasting] whether they stay as they are until the output is drained
   */
  write(bytes, lasting) {
    const room = this.#page.length - this.#used;
    if (lasting && bytes.length > Math.max(room, this.#sink.pageSize ?? MIN_DIRECT) && (!this.#sink.retains || this.isInMemory)) {
      this.#sendPage();
      this.#send(bytes, this.position);
      this.#lastLasting = this.#last;
      this.position += bytes.length;
    } else {
      for (let start = 0, count; start < bytes.length; start += count) {
        if (this.#used === this.#page.length) {
          this.#sendPage();
          const size = Math.min(
            this.#maxPage,
            Math.max(FIRST_PAGE, this.position, bytes.length - start)
          );
          this.#page = this.#freePages.pop() ?? new Uint8Array(size);
        }
        count = Math.min(bytes.length - start, this.#page.length - this.#used);
        this.#page.set(
          count < bytes.length ? bytes.subarray(start, start + count) : bytes,
          this.#used
        );
        this.#used += count;
        this.position += count;
      }
    }
    return this.backlog();
  }
  /** Something to wait for, if the sink is behind. */
  backlog() {
    return this.#backlog > BACKLOG_PAGES * this.#maxPage ? this.#last : void 0;
  }
  /**
   * Overwrites earlier bytes. The sink must be seekable.
   * @param {Uint8Array} bytes
   * @param {number} position
   */
  patch(bytes, position) {
    const inPage = position - (this.position - this.#used);
    if (inPage >= 0) return this.#page.set(bytes, inPage);
    const copy = bytes.slice();
    if (inPage + bytes.length > 0) this.#sendPage();
    this.#send(copy, position);
  }
  /** Waits until the sink is done with every lasting write, and is not far behind. */
  drain() {
    return this.backlog() ?? this.#lastLasting;
  }
  flush() {
    this.#sendPage();
    return this.#last;
  }
  /** Drops the writes that have not begun. Resolves when the one under way has ended. */
  async stop() {
    this.#stopped = true;
    await this.#last?.catch(() => {
    });
  }
};
var MemorySink = class {
  seekable = true;
  retains = true;
  /** @type {[Uint8Array, number][]} */
  #writes = [];
  /** @type {Sink['write']} */
  write(bytes, position) {
    this.#writes.push([bytes, position]);
  }
  /** @param {number} size */
  join(size) {
    const [first] = this.#writes[0] ?? [];
    if (this.#writes.length === 1 && first.buffer.byteLength === size)
      return (
        /** @type {Uint8Array<ArrayBuffer>} */
        first
      );
    const result = allocateBytes(size);
    for (const [bytes, position] of this.#writes) result.set(bytes, position);
    return result;
  }
};

// js/engine/write/entries.js
function checkDistinct(names) {
  const seen = /* @__PURE__ */ new Set();
  for (const name of names) {
    if (seen.has(name))
      throw new NpyError("argument", `there would be two arrays called ${quote(name)}`);
    seen.add(name);
  }
}
function* writePiece(writer, bytes, lasting, job) {
  yield* writer.write(bytes, lasting);
  job.progress.advance(bytes.length);
  yield;
}
var writePayload = (writer, entry, job) => streamPayload(entry, job, (bytes, lasting) => writePiece(writer, bytes, lasting, job));
function* writeEntries(writer, entries, job) {
  for (const entry of entries) job.progress.expect(payloadSize(entry));
  if (writer.writeInStep && entries.length > 1) {
    yield* writer.writeInStep(entries);
  } else {
    for (const entry of entries) {
      job.member = entry.name;
      yield* writer.begin(entry, false);
      yield* writePayload(writer, entry, job);
      yield* writer.end(entry);
    }
  }
  job.member = void 0;
  yield* writer.finish();
}

// js/formats/write.js
var loadWriter = (format2, job) => (
  /** @type {Required<(typeof LOADERS)[string]>} */
  LOADERS[format2].write(job.options)
);
function fitted(entry, format2, { options: { order = "keep" } }) {
  const { holds } = FORMATS[format2];
  const { dtype, shape } = entry;
  const wantsFortran = order === "keep" ? entry.fortran : order === "F";
  return {
    ...entry,
    dtype: dtype.bigEndian && !holds?.bigEndian ? dtypeNamed(dtype.name) : dtype,
    fortran: wantsFortran && !!holds?.fortran && orderMatters(shape)
  };
}
var wantedDtype = ({ options: { dtype } }) => dtype === void 0 ? void 0 : dtypeNamed(dtype);
var inputEntry = (name, input, format2, job, dtype = wantedDtype(job)) => fitted(heldEntry(name, hold(input, dtype)), format2, job);
function inputEntries(arrays, format2, job, dtype = wantedDtype(job)) {
  if (isOneArray(arrays)) return [inputEntry("arr_0", arrays, format2, job, dtype)];
  const named = namedArrays(arrays);
  const own = named.map(([name, input]) => {
    job.member = name;
    return hold(input, named.length === 1 ? dtype : void 0);
  });
  const rule = dtype && own.length > 1 && castRule(
    dtype,
    own.map((held) => held.dtype)
  );
  const entries = named.map(([name, input], index) => {
    job.member = name;
    if (!rule || !rule.takes(own[index].dtype))
      return fitted(heldEntry(name, own[index]), format2, job);
    return { ...inputEntry(name, input, format2, job, dtype), ...rule.exact && { cast: rule } };
  });
  job.member = void 0;
  return entries;
}
function* writeWith(writer, entries, job) {
  const ordered = writer.plan(entries);
  yield* writeEntries(writer, ordered, job);
  return ordered;
}
function* writeFile(output, format2, entries, job) {
  const { Writer: Writer6 } = (
    /** @type {WriterModule} */
    yield loadWriter(format2, job)
  );
  return yield* writeWith(new Writer6(output, job), entries, job);
}

// js/formats/npy/append.js
function* planRows(file, cursor, layout, arrays, job) {
  const { dtype, shape, offset } = layout;
  if (dtype.hasObjects)
    throw new NpyError("unsupported", "rows cannot be added to an object array");
  const fortran = isFortran(layout);
  const rows = asMoreRows(
    { dtype, shape, fortran },
    (width) => onlyEntry(inputEntries(arrays, "npy", job, width), "npy")
  );
  const end = offset + layout.size;
  if (cursor.size > end && !(yield* isUnfinishedAppend(cursor, end))) {
    throw new NpyError(
      "format",
      `${cursor.size - end} bytes follow the array, and new rows would overwrite them`,
      { hint: "if they are rows, `convert()` the file onto itself, reading with `recover: true`" }
    );
  }
  const grown = { ...rows, shape: shape.with(0, shape[0] + rows.shape[0]) };
  const header = formatNpyHeader(grown, offset).slice();
  job.progress.expect(payloadSize(rows));
  if (!header.length) {
    const old = {
      ...rows,
      shape,
      held: void 0,
      *open() {
        return {
          cursor,
          view: layout,
          from: storedForm(dtype)
        };
      }
    };
    job.progress.expect(layout.size);
    return function* (output2) {
      const writer = new Writer(output2, job);
      yield* writer.begin(grown, false);
      yield* writePayload(writer, old, job);
      yield* writePayload(writer, rows, job);
    };
  }
  const oldHeader = (yield* readExactly(cursor, 0, offset)).slice();
  const firstChange = Math.max(
    0,
    header.findIndex((byte, i) => byte !== oldHeader[i])
  );
  const output = new Output(file, end);
  const newEnd = end + payloadSize(rows);
  let isCommitting = false;
  return {
    output,
    write: (function* () {
      if (cursor.size > end) yield file.truncate(end);
      yield file.write(formatNote(end, newEnd), Math.ceil(newEnd / NOTE_SIZE) * NOTE_SIZE);
      yield* writePayload(new Writer(output, job), rows, job);
    })(),
    async commit() {
      isCommitting = true;
      await file.write(header.subarray(firstChange), firstChange);
      await file.sync();
      await file.truncate(newEnd);
    },
    async undo() {
      if (isCommitting) await file.write(oldHeader.subarray(firstChange), firstChange);
      await file.truncate(end);
    }
  };
}

// js/formats/zip/torn-copy.js
var PAGE2 = 4096;
var STEP = 64 * PAGE2;
function hasDirectoryEntry(bytes) {
  for (let at = 0; at = bytes.indexOf(80, at) + 1; )
    if (bytes[at] === 75 && bytes[at + 1] === 1 && bytes[at + 2] === 2) return true;
  return false;
}
function* sizeBeforeTornCopy(cursor, job) {
  const limit = Math.max(0, cursor.size - job.limits.directoryBytes - STEP);
  for (let end = cursor.size; end > limit; ) {
    const start = Math.max(0, Math.floor(end / PAGE2) * PAGE2 - STEP);
    const bytes = yield* readExactly(cursor, start, end - start);
    for (let at = Math.floor(bytes.length / PAGE2) * PAGE2; at >= 0; at -= PAGE2) {
      const [size] = parseNote(bytes.subarray(at));
      if (Number.isInteger(size) && size > 0 && size <= start + at) return size;
    }
    if (!hasDirectoryEntry(bytes)) break;
    end = start;
  }
  return void 0;
}
function* beforeTornCopy(cursor, error, job) {
  const isDamage2 = error instanceof NpyError && ["format", "truncated"].includes(error.code);
  const size = isDamage2 && (yield* sizeBeforeTornCopy(cursor, job));
  if (!size) throw error;
  return new StoredCursor(cursor, 0, size, NO_CRC);
}

// js/formats/write-options.js
var WRITE_RULES = {
  ...COMMON_RULES,
  ...CAST_RULES,
  order: oneOf("C", "F", "keep"),
  compress: [
    "true, false or a level from 0 to 12",
    (value) => typeof value === "boolean" || isSize(value) && value <= 12
  ],
  metadata: OBJECT,
  delimiter: STRING
};
var FOREIGN_EXTENSION = /\.(h5|hdf5?|he5|keras|pb|tflite|tfrecords?|mlmodel|mlpackage|msgpack|ggml|pt2|mat|nc|cdf|fits|nii|zarr|parquet|feather|arrow|orc|avro|xls[xmb]?|ods|rds|rdata|sav|dta|sqlite3?|jsonl?|ya?ml|xml|html?|pdf|png|jpe?g|gif|bmp|webp|tiff?|wav|mp[34]|tar|tgz|7z|rar|bz2|xz|zst|lz4)$/i;
function checkExtension(fileName) {
  if (/\.gz$/i.test(fileName))
    throw new NpyError("unsupported", "gzip is not written", {
      hint: "use .npz with `compress: true`"
    });
  const [foreign] = FOREIGN_EXTENSION.exec(fileName) ?? [];
  if (foreign)
    throw new NpyError("unsupported", `${foreign} files are not written`, {
      hint: "write .npy, .npz, .safetensors or .csv, or keep the name and give `format`"
    });
}
function chooseFormat({ options, label = "" }, fallback) {
  if (!options.format) checkExtension(label);
  const format2 = options.format ?? formatOfName(label) ?? fallback;
  if (!FORMATS[format2].holds)
    throw new NpyError("unsupported", `${format2} is read and not written`, {
      hint: "write safetensors or .npz"
    });
  return checkFormatOptions(options, format2);
}
function checkFormatOptions(options, format2) {
  for (const [key, value] of Object.entries(options)) {
    const owner = value && FORMAT_NAMES.find((name) => FORMATS[name].writeOptions?.includes(key));
    if (owner && owner !== format2)
      throw new NpyError("argument", `the format is ${format2}`, {
        hint: `\`${key}\` is for ${owner}`
      });
  }
  if (options.order === "F" && !FORMATS[format2].holds?.fortran)
    throw new NpyError("argument", `${format2} is always row-major, so order cannot be 'F'`);
  return format2;
}
var naturalFormat = (arrays) => isOneArray(arrays) ? "npy" : "npz";

// js/formats/zip/write.js
var PART = 1 << 20;
var MAX_INDEX_NAME = 2e4;
var ZipWriter = class {
  #output;
  #directorySink = new MemorySink();
  #directory = new Output(this.#directorySink);
  #count = 0;
  /** @type {Uint8Array} */
  #comment = new Uint8Array();
  /** The member under way. @type {ZipRecord} */
  #record = (
    /** @type {any} */
    void 0
  );
  #dataStart = 0;
  /** Its parts so far, unless they cannot be indexed. @type {{ start: number, crc: number, size: number }[] | undefined} */
  #chunks;
  #deflater;
  /**
   * @param {Output} output
   * @param {Deflater} [deflater] if the members are deflated
   */
  constructor(output, deflater) {
    this.#output = output;
    this.#deflater = deflater;
    this.deflated = !!deflater;
  }
  /**
   * Continues an archive that has these members already.
   * @param {{ bytes: Uint8Array, count: number, comment: Uint8Array }} directory
   */
  extend({ bytes, count, comment }) {
    this.#directory.write(bytes);
    this.#count = count;
    this.#comment = comment;
  }
  /** @type {(fileName: string, maxSize: number, crc?: number, storedSize?: number, size?: number) => ZipRecord} */
  recordOf(fileName, maxSize, crc = 0, storedSize2 = 0, size = 0) {
    return {
      fileName,
      offset: this.#output.position,
      deflated: this.deflated,
      hasDescriptor: false,
      maxSize,
      crc,
      storedSize: storedSize2,
      size
    };
  }
  /** @type {(fileName: string, part: Part) => void} */
  addMember(fileName, { bytes, crc, size }) {
    const { local, central } = formatZipRecords(
      this.recordOf(fileName, bytes.length, crc, bytes.length, size)
    );
    this.#count++;
    this.#directory.write(central);
    this.#output.write(local);
    this.#output.write(bytes);
  }
  /**
   * Starts a member that comes in parts. Its CRC and sizes follow its data if a stream would not
   * know them in time, so that files and streams get the same bytes. A member of unbounded size is
   * never on a stream.
   * @param {string} fileName
   * @param {number} maxSize
   * @param {{ crc: number, size: number }} [known]
   */
  startMember(fileName, maxSize, known) {
    const hasDescriptor = maxSize < Infinity && (this.deflated || !this.#output.seekable && !known);
    this.#record = { ...this.recordOf(fileName, maxSize), hasDescriptor };
    this.#output.write(
      formatZipRecords({ ...this.#record, ...known, storedSize: known?.size ?? 0 }).local
    );
    this.#dataStart = this.#output.position;
    this.#chunks = this.deflated ? [] : void 0;
  }
  /** @param {Uint8Array} header */
  #uncompressed(header) {
    return this.#deflater?.storedBlocks(header) ?? header;
  }
  /**
   * Leaves room for a header that endMember() will be given, at the same length.
   * @param {Uint8Array} header
   */
  reserveHeader(header) {
    this.#output.write(this.#uncompressed(header));
  }
  /** @type {(bytes: Uint8Array, lasting: boolean) => void} */
  addStored(bytes, lasting) {
    this.#record.crc = updateCrc(this.#record.crc, bytes);
    this.#record.size += bytes.length;
    this.#output.write(bytes, lasting);
  }
  /** @param {Part} part */
  addDeflated({ bytes, crc, size, standsAlone }) {
    if (!standsAlone) this.#chunks = void 0;
    this.#chunks?.push({ start: this.#output.position - this.#dataStart, crc, size });
    this.#output.write(bytes);
    this.#record.crc = combineCrcs(this.#record.crc, crc, size);
    this.#record.size += size;
  }
  /** @param {Uint8Array} [header] */
  endMember(header) {
    const record = this.#record;
    if (header) {
      this.#output.patch(this.#uncompressed(header), this.#dataStart);
      record.crc = combineCrcs(updateCrc(0, header), record.crc, record.size);
      record.size += header.length;
      const [first] = this.#chunks ?? [];
      if (first) {
        const crc = combineCrcs(updateCrc(0, header), first.crc, first.size);
        Object.assign(first, { start: 0, crc, size: header.length + first.size });
      }
    }
    record.storedSize = this.#output.position - this.#dataStart;
    const { local, descriptor, central } = formatZipRecords(record);
    this.#count++;
    this.#directory.write(central);
    if (!record.hasDescriptor && this.#output.seekable) this.#output.patch(local, record.offset);
    this.#output.write(descriptor);
    this.#writeChunkIndex();
  }
  /** As a stored file that the directory does not list. See src/formats/zip/chunk_index.h. */
  #writeChunkIndex() {
    const chunks = this.#chunks ?? [];
    const fileName = this.#record.fileName.replace(/[^/]*$/, ".$&.sozip.idx");
    const isRegular = chunks.length > 1 && chunks[0].size === PART;
    if (!this.#deflater || !isRegular || fileName.length > MAX_INDEX_NAME) return;
    const index = this.#deflater.formatChunkIndex(PART, this.#record, chunks).slice();
    const { length } = index;
    const record = this.recordOf(fileName, length, updateCrc(0, index), length, length);
    this.#output.write(formatZipRecords({ ...record, deflated: false }).local);
    this.#output.write(index);
  }
  finish() {
    const size = this.#directory.position;
    const offset = this.#output.position;
    this.#directory.flush();
    this.#output.write(this.#directorySink.join(size), true);
    this.#output.write(formatZipEnd({ offset, size, count: this.#count, comment: this.#comment }));
  }
};

// js/formats/npz/write.js
var HISTORY = 32 << 10;
var headerOf = (entry) => entry.verbatim ? new Uint8Array() : formatNpyHeader(entry);
var maxStoredSize = (size) => size + Math.ceil(size / 256) + 64;
var maxMemberSize = (entry) => maxStoredSize(headerOf(entry).length + payloadSize(entry)) + 9 * entry.name.length + 512;
function fileNameOf({ name, verbatim }) {
  const fileName = verbatim ? name : name + NPY_SUFFIX;
  if (/^(\/|\w:|__MACOSX\/)|(^|\/)\.\.(\/|$)|\\|\/$/.test(fileName)) {
    throw new NpyError(
      "argument",
      `the name ${quote(name)} is not safe as a path in a zip; rename the array`
    );
  }
  return fileName;
}
var Writer2 = class {
  #output;
  #job;
  #deflater;
  #member = { fileName: "", size: 0, headerSize: 0, isStarted: false };
  /** The end of the part before, then the part that is being filled. */
  #buffer = new Uint8Array(256);
  #history = 0;
  #used = 0;
  /**
   * @param {Output} output
   * @param {Job} job
   * @param {Deflater} [deflater] see write-deflated.js
   */
  constructor(output, job, deflater) {
    this.#output = output;
    this.#job = job;
    this.#deflater = deflater;
    this.zip = new ZipWriter(output, deflater);
  }
  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const shadowed = entries.filter(({ name, verbatim }) => !verbatim && name.endsWith(NPY_SUFFIX));
    const fileNames = new Set(shadowed.length ? entries.map(fileNameOf) : []);
    const clash = shadowed.find(({ name }) => fileNames.has(name));
    if (clash)
      throw new NpyError(
        "argument",
        `the name ${quote(clash.name)} would read back as another array's file; rename one`
      );
    if (this.#output.isInMemory) return entries;
    for (const entry of entries) {
      this.#job.member = entry.name;
      formatZipRecords(this.zip.recordOf(fileNameOf(entry), headerOf(entry).length));
    }
    return entries;
  }
  /** @type {FormatWriter['begin']} */
  *begin(entry, growing) {
    const header = headerOf(entry);
    const size = growing ? Infinity : header.length + payloadSize(entry);
    this.#member = {
      fileName: fileNameOf(entry),
      size,
      headerSize: header.length,
      isStarted: false
    };
    const capacity = Math.min(size, Math.max(PART, header.length) + HISTORY);
    if (capacity > this.#buffer.length)
      this.#buffer = new Uint8Array(Math.max(capacity, Math.min(PART, 2 * this.#buffer.length)));
    this.#buffer.set(header);
    this.#history = 0;
    this.#used = header.length;
    if (growing || size <= PART || this.zip.deflated) return;
    this.#start(
      !this.#output.seekable && entry.held ? { crc: yield* this.#crcOf(entry), size } : void 0
    );
  }
  /** @type {(entry: Entry) => Task<number>} */
  *#crcOf(entry) {
    let crc = updateCrc(0, this.#buffer.subarray(0, this.#used));
    yield* streamPayload(entry, this.#job, function* (bytes) {
      crc = updateCrc(crc, bytes);
      yield;
    });
    return crc;
  }
  /** @param {() => void} step to follow the parts that are being deflated */
  #inTurn(step) {
    if (this.#deflater) this.#deflater.inTurn(step);
    else step();
  }
  /** @param {{ crc: number, size: number }} [known] */
  #start(known) {
    const { fileName, size, headerSize } = this.#member;
    this.#member.isStarted = true;
    this.#inTurn(() => this.zip.startMember(fileName, maxStoredSize(size), known));
    if (size === Infinity) {
      const header = this.#buffer.slice(0, headerSize);
      this.#inTurn(() => this.zip.reserveHeader(header));
      this.#buffer.copyWithin(0, headerSize, this.#used);
      this.#used -= headerSize;
    }
    if (!this.zip.deflated) this.zip.addStored(this.#buffer.subarray(0, this.#used), false);
  }
  /** @param {boolean} isLast */
  #deflate(isLast) {
    this.#deflater?.add(
      this.#buffer.subarray(0, this.#used),
      this.#history,
      isLast,
      (part) => this.zip.addDeflated(part)
    );
    this.#history = Math.min(HISTORY, this.#used);
    this.#buffer.copyWithin(0, this.#used - this.#history, this.#used);
    this.#used = this.#history;
  }
  /** @type {FormatWriter['write']} */
  *write(bytes, lasting) {
    for (; ; ) {
      if (this.#member.isStarted && !this.zip.deflated) {
        this.zip.addStored(bytes, lasting);
        return yield this.#output.backlog();
      }
      const room = Math.max(0, this.#history + PART - this.#used);
      this.#buffer.set(bytes.length > room ? bytes.subarray(0, room) : bytes, this.#used);
      this.#used += Math.min(room, bytes.length);
      if (bytes.length <= room) return;
      bytes = bytes.subarray(room);
      if (!this.#member.isStarted) this.#start();
      if (!this.#deflater) continue;
      this.#deflate(false);
      yield* this.#deflater.catchUp();
      yield this.#output.backlog();
    }
  }
  /** @type {FormatWriter['end']} */
  *end(entry) {
    const { fileName, size, isStarted } = this.#member;
    const finalHeader = size === Infinity ? headerOf(entry).slice() : void 0;
    if (isStarted) {
      if (this.zip.deflated) this.#deflate(true);
      this.#inTurn(() => this.zip.endMember(finalHeader));
    } else {
      const bytes = this.#buffer.subarray(0, this.#used);
      if (finalHeader) bytes.set(finalHeader);
      if (this.#deflater)
        this.#deflater.add(bytes, 0, true, (part) => this.zip.addMember(fileName, part));
      else this.zip.addMember(fileName, { bytes, crc: updateCrc(0, bytes), size: bytes.length });
    }
    if (this.#deflater) yield* this.#deflater.catchUp();
    yield this.#output.backlog();
  }
  /** @type {FormatWriter['finish']} */
  *finish() {
    if (this.#deflater) yield* this.#deflater.catchUp(0);
    this.zip.finish();
  }
};

// js/io/workers/pool.js
var pool_exports = {};
__export(pool_exports, {
  areWorkersBusy: () => areWorkersBusy,
  freeWorker: () => freeWorker,
  wakeWorkers: () => wakeWorkers
});
import workerSource from "../../wasm/worker.js";
var MAX_WORKERS = 7;
var IDLE_LIFETIME = 5e3;
var Worker2 = class {
  /** The first answer says that it has started. @type {((answer: Answer) => void)[]} */
  #waiting = [() => this.isReady = true];
  /** @type {Thread} */
  #thread;
  /** @type {any} */
  #idleTimer;
  isReady = false;
  /** @param {import('../../base/host.js').Threads} threads */
  constructor(threads) {
    this.#thread = threads.start(
      workerSource,
      (answer) => this.#answer(answer),
      () => this.#stop()
    );
  }
  get load() {
    return this.#waiting.length;
  }
  /** @param {Answer} answer */
  #answer(answer) {
    this.#waiting.shift()?.(answer);
    if (this.load) return;
    this.#thread.keepAlive(false);
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_LIFETIME);
    this.#idleTimer.unref?.();
  }
  #stop() {
    if (!workers.delete(this)) return;
    isForbidden ||= !this.isReady;
    this.#thread.stop();
    for (const resolve of this.#waiting.splice(0)) resolve(null);
  }
  /**
   * @param {Module} module
   * @param {string} entry
   * @param {Uint8Array<ArrayBuffer>} bytes given away
   * @param {number[]} numbers
   * @returns {Promise<Answer>}
   */
  call(module, entry, bytes, numbers) {
    if (!workers.has(this)) return Promise.resolve(null);
    clearTimeout(this.#idleTimer);
    this.#thread.keepAlive(true);
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      try {
        this.#thread.post({ module: module.compile(), entry, bytes, numbers }, [bytes.buffer]);
      } catch {
        this.#stop();
      }
    });
  }
};
var workers = /* @__PURE__ */ new Set();
var isForbidden = false;
function wakeWorkers() {
  if (isForbidden) return;
  host.threads().then((threads) => {
    while (workers.size < Math.min(threads.cores - 1, MAX_WORKERS))
      workers.add(new Worker2(threads));
  }).catch(() => isForbidden = true);
}
function freeWorker(maxLoad) {
  const free = [...workers].filter((worker) => worker.isReady && worker.load < maxLoad);
  return free.sort((a, b) => a.load - b.load)[0];
}
var areWorkersBusy = () => [...workers].some((worker) => worker.load);

// js/formats/zip/deflate-wasm.js
import embedded7 from "../../wasm/deflate.js";
var deflateModule = new Module(embedded7);
var AUTOMATIC = -1;
function deflatePart(bytes, history, level, isLast) {
  const request = deflateModule.begin().bytes(bytes).number(history).number(level);
  const reply = request.number(isLast).call("deflate");
  return { numbers: [reply.number(), reply.number()], bytes: reply.bytes() };
}
var storedBlocks = (bytes) => deflateModule.begin().bytes(bytes).call("stored_blocks").bytes();
function formatChunkIndex(chunkSize, { size, storedSize: storedSize2 }, chunks) {
  const request = deflateModule.begin().number(chunkSize).number(size).number(storedSize2);
  for (const { start, crc } of chunks) request.number(start).number(crc);
  return request.call("chunk_index").bytes();
}

// js/formats/zip/deflater.js
var MIN_PART = 64 << 10;
var MIN_JOB = 2 << 20;
var MAX_WAITING = 12;
var Deflater = class {
  #level;
  #job;
  #pool;
  #isAwake = false;
  /** @type {{ ready?: Promise<unknown>, run: () => void }[]} */
  #steps = [];
  storedBlocks = storedBlocks;
  formatChunkIndex = formatChunkIndex;
  /**
   * @param {Job} job
   * @param {typeof import('../../io/workers/pool.js')} [pool] left out of the sync calls
   */
  constructor(job, pool) {
    this.#pool = pool;
    const { compress } = job.options;
    this.#level = compress === true ? AUTOMATIC : Number(compress);
    this.#job = job;
  }
  /**
   * Runs a step once all before it have run.
   * @param {() => void} run
   */
  inTurn(run) {
    if (this.#steps.length) this.#steps.push({ run });
    else run();
  }
  /**
   * @param {Uint8Array} bytes copied before this returns
   * @param {number} history how many of them end the part before
   * @param {boolean} isLast
   * @param {(part: Part) => void} use
   */
  add(bytes, history, isLast, use) {
    const size = bytes.length - history;
    const here = (input2) => {
      const result = deflatePart(input2, history, this.#level, isLast);
      return { ...result, bytes: result.bytes.slice() };
    };
    const useResult = ({ bytes: bytes2, numbers: [crc, standsAlone] }) => use({ bytes: bytes2, crc, size, standsAlone: !!standsAlone });
    const isLarge = size >= MIN_PART && this.#job.progress.total >= MIN_JOB;
    if (isLarge && !this.#isAwake) this.#pool?.wakeWorkers();
    this.#isAwake ||= isLarge;
    const worker = isLarge && this.#pool?.freeWorker(2);
    if (!worker) {
      const result = here(bytes);
      return this.inTurn(() => useResult(result));
    }
    const input = bytes.slice();
    const ready = worker.call(deflateModule, "deflate", input.slice(), [history, this.#level, +isLast]).then((answer) => {
      step.run = () => useResult(answer ?? here(input));
      step.ready = void 0;
    });
    const step = { ready, run() {
    } };
    this.#steps.push(step);
  }
  /**
   * Runs the steps that are ready, and waits until no more than `maxWaiting` are left.
   * @returns {Task<void>}
   */
  *catchUp(maxWaiting = MAX_WAITING) {
    if (this.#steps.length && this.#pool?.areWorkersBusy()) yield host.nextTurn();
    for (let step; (step = this.#steps[0]) && (!step.ready || this.#steps.length > maxWaiting); ) {
      if (step.ready) yield step.ready;
      this.#steps.shift()?.run();
    }
  }
};

// js/formats/npz/write-deflated.js
var Writer3 = class extends Writer2 {
  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    super(output, job, job.options.compress ? new Deflater(job, pool_exports) : void 0);
  }
};

// js/formats/npz/append.js
function* readIntactDirectory(cursor, job) {
  let directory, failure;
  try {
    directory = yield* readZipDirectory(cursor, job);
    const { trailing = 0 } = directory;
    if (!(yield* readExactly(cursor, cursor.size - trailing, trailing)).some(Boolean))
      return { size: cursor.size, directory };
    failure = new NpyError(
      "format",
      `${trailing} bytes follow the archive, and new members would overwrite them`
    );
  } catch (error) {
    if (!(error instanceof NpyError) || error.code === "io") throw error;
    failure = error;
  }
  const size = yield* sizeBeforeTornCopy(cursor, job);
  if (!size || directory && size < cursor.size - (directory.trailing ?? 0)) throw failure;
  directory = yield* readZipDirectory(new StoredCursor(cursor, 0, size, NO_CRC), job);
  return { size, directory };
}
function* endOfMembers(cursor, { offset, entries }) {
  if (offset % PAGE2 !== NOTE_SIZE) return offset;
  const [, end] = parseNote(yield* cursor.read(offset - NOTE_SIZE, NOTE_SIZE));
  const isFree = entries.every(
    (entry) => entry.offset + entry.headerSize + entry.storedSize <= end
  );
  return Number.isInteger(end) && end >= 0 && end < offset && isFree ? end : offset;
}
function newEntries(arrays, taken, job) {
  const isRepeated = (name) => taken.has(name) || taken.has(name + NPY_SUFFIX);
  const entries = inputEntries(arrays, "npz", job);
  if (naturalFormat(arrays) === "npy")
    for (let i = 0; isRepeated(entries[0].name); i++) entries[0].name = `arr_${i}`;
  for (const { name } of entries) {
    if (isRepeated(name))
      throw new NpyError("argument", `the archive has an array called ${quote(name)} already`);
    if (isRepeated(name + NPY_SUFFIX))
      throw new NpyError(
        "argument",
        `the archive's array ${quote(name + NPY_SUFFIX)} would read back as ${quote(name)}; choose another name`
      );
  }
  return entries;
}
function* planMembers(file, cursor, arrays, job) {
  const { size, directory } = yield* readIntactDirectory(cursor, job);
  const start = yield* endOfMembers(cursor, directory);
  const oldTail = (yield* readExactly(cursor, directory.offset, size - directory.offset)).slice();
  const bytes = oldTail.subarray(0, directory.size);
  const output = new Output(file, start);
  const writer = new Writer3(output, job);
  writer.zip.extend({ ...directory, bytes });
  const entries = newEntries(
    arrays,
    new Set(directory.entries.map(({ fileName }) => fileName)),
    job
  );
  const reach = writer.plan(entries).reduce((sum, entry) => sum + maxMemberSize(entry), Math.max(size, cursor.size) + PAGE2);
  const spareOffset = Math.ceil(reach / PAGE2) * PAGE2;
  const end = formatZipEnd({ ...directory, offset: spareOffset + NOTE_SIZE });
  const spare = new Uint8Array(NOTE_SIZE + bytes.length + end.length);
  spare.set(end, NOTE_SIZE + bytes.length);
  spare.set(bytes, NOTE_SIZE);
  spare.set(formatNote(size, start));
  let isOverwriting = false;
  return {
    output,
    write: (function* () {
      yield file.write(spare, spareOffset);
      yield file.sync();
      isOverwriting = true;
      yield* writeEntries(writer, entries, job);
    })(),
    async commit() {
      await file.truncate(output.position);
      await file.sync();
    },
    async undo() {
      if (isOverwriting) await file.write(oldTail, directory.offset);
      await file.truncate(size);
    }
  };
}

// js/io/targets/edit.js
async function applyEdit(file, { output, write, commit, undo }, job) {
  function* task() {
    yield* write;
    yield output.flush();
    yield file.sync();
    job.progress.complete();
  }
  try {
    await drive(task(), job);
    await commit().catch((error) => Promise.reject(job.explain(error)));
  } catch (error) {
    await output.stop();
    await undo().catch(() => {
    });
    throw error;
  }
}

// js/base/queue.js
var Queue = class {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /**
   * @template T
   * @param {() => T | Promise<T>} action
   * @returns {Promise<T>}
   */
  run(action) {
    const result = this.#last.then(action);
    this.#last = result.catch(() => {
    });
    return result;
  }
};

// js/io/targets/handle.js
var turns = new Queue();
async function lockHandle(handle, signal, action) {
  const locks = globalThis.navigator?.locks;
  return locks ? locks.request(`npy-wasm append ${handle.name}`, { signal }, action) : takeTurn(turns, action, signal);
}
var rewrites = /* @__PURE__ */ new Set();
function rewriting(handle, call) {
  rewrites.add(handle);
  return call().finally(() => rewrites.delete(handle));
}
async function openSwapFile(handle, keepExistingData, signal) {
  const opening = io(() => handle.createWritable({ keepExistingData }));
  try {
    return await io(() => opening, signal);
  } catch (error) {
    opening.then((writable) => writable.abort()).catch(() => {
    });
    throw error;
  }
}
function swapFileSink(writable, signal) {
  return {
    seekable: true,
    retains: false,
    // Each write is several trips to another process.
    pageSize: 8 << 20,
    write(bytes, position) {
      const isWhole = bytes.buffer instanceof ArrayBuffer && bytes.length === bytes.buffer.byteLength;
      const data = (
        /** @type {Uint8Array<ArrayBuffer>} */
        isWhole ? bytes : bytes.slice()
      );
      return io(() => writable.write({ type: "write", position, data }), signal);
    },
    commit: () => io(() => writable.close()),
    abort: (reason) => writable.abort(reason).catch(() => {
    })
  };
}
async function handleSink(handle, signal) {
  const sink = swapFileSink(await openSwapFile(handle, false, signal), signal);
  const commit = () => rewrites.has(handle) ? sink.commit() : lockHandle(handle, signal, sink.commit);
  return { ...sink, commit };
}
async function editHandle(handle, job, edit) {
  const { signal } = job.options;
  const source = await openSource(handle, job);
  if (!source.size) return rewriting(handle, () => edit(void 0));
  const writable = await openSwapFile(handle, true, signal);
  const sink = swapFileSink(writable, signal);
  let isSuperseded = false;
  try {
    await edit({
      ...sink,
      source,
      truncate: (size) => io(() => writable.truncate(size)),
      supersede: (replace) => (isSuperseded = true, rewriting(handle, replace)),
      sync: async () => {
      }
    });
    await (isSuperseded ? sink.abort(void 0) : sink.commit());
  } catch (error) {
    await sink.abort(error);
    throw error;
  }
}

// js/io/targets/target.js
function webStreamSink(stream, signal) {
  if (stream.locked) throw new NpyError("argument", "the stream is being written already");
  const writer = stream.getWriter();
  return {
    seekable: false,
    retains: true,
    write: (bytes) => io(() => writer.write(bytes), signal),
    commit: () => io(() => writer.close(), signal),
    // A stalled stream would never confirm.
    abort: async (reason) => void writer.abort(reason).catch(() => {
    })
  };
}
var isLocation = (target) => typeof target === "string" || target instanceof URL;
function isHandle(target) {
  if (typeof target?.createWritable === "function") return true;
  if (typeof target?.getFile !== "function") return false;
  throw new NpyError("unsupported", "this browser cannot write to a file handle", {
    hint: "use a stream, or `encode()`"
  });
}
var copyTarget = (target) => target instanceof URL ? new URL(target) : target?.constructor === Object && target.folder ? { ...target } : target;
function labelOfTarget(target) {
  if (isLocation(target)) return labelOf(target);
  return [target?.name, target?.path].find((name) => typeof name === "string");
}
var isLocalPath = (target) => !!host.files && isLocation(target) && isPath(target);
var createLocationError = () => new NpyError("argument", "only a local path in Node can be written", {
  hint: "use a stream or a file handle, or `encode()`"
});
function filesFor(path) {
  if (host.files && isPath(path)) return host.files();
  throw createLocationError();
}
async function openSink(target, signal) {
  if (isLocation(target)) throw createLocationError();
  if (isHandle(target)) return handleSink(target, signal);
  if (typeof target?.getWriter === "function") return webStreamSink(target, signal);
  if (host.files && typeof target?.write === "function" && typeof target.on === "function")
    return (await host.files()).streamSink(target, signal);
  throw new NpyError(
    "argument",
    `expected a path, a writable stream or a file handle, not ${describe(target)}`
  );
}
async function getOutputDirectory(target, isSharded) {
  if (isLocalPath(target)) return (await filesFor(target)).getTargetDirectory(target, isSharded);
  const { folder, name } = target ?? {};
  if (typeof folder?.getFileHandle === "function" && typeof name === "string")
    return new (await import("./handle-directory-M56FFKXQ.js")).HandleDirectory(folder, name);
  return {
    targetName: name,
    getTarget: typeof name === "string" && typeof folder === "function" ? folder : void 0,
    async stage(_, signal) {
      if (!isSharded && !folder) return openSink(target, signal);
      throw new NpyError(
        "argument",
        "expected a path, or { folder, name } with a directory handle or a function as the folder"
      );
    }
  };
}
async function mayBeRead(target, source) {
  if (!isLocation(target))
    return !!target?.createWritable && (source?.name === target.name || source?.kind === "directory");
  const path = source?.path ?? source;
  if (!host.files || !isLocation(path) || !isPath(path) || !isPath(target)) return false;
  return (await host.files()).mayBeReadWith(target, path);
}
async function writingTo(target, call, { sources, signal } = { sources: [] }) {
  guardStreams(target);
  try {
    for (const source of sources.flatMap(flattenSources)) {
      if (!await mayBeRead(target, source)) continue;
      const locked = isLocation(target) ? (await filesFor(target)).rewriteFile(target, signal, call) : lockHandle(target, signal, () => rewriting(target, call));
      return await locked.catch((error) => Promise.reject(signal?.aborted ? signal.reason : error));
    }
    return await call();
  } catch (error) {
    const isStream = target?.write || target?.getWriter;
    if (isStream)
      await openSink(target).then(
        (sink) => sink.abort(error),
        () => {
        }
      );
    throw error;
  }
}
async function editTarget(target, job, edit) {
  const { signal } = job.options;
  if (isLocation(target)) return (await filesFor(target)).editFile(target, signal, edit);
  if (!isHandle(target))
    throw new NpyError("argument", `expected a path or a file handle, not ${describe(target)}`);
  return lockHandle(target, signal, () => editHandle(target, job, edit));
}

// js/io/targets/plan.js
var OutputPlan = class {
  /** The names in `written` that exist. @type {string[]} */
  replaced = [];
  /** The other files that the commit deletes. @type {string[]} */
  deleted = [];
  /** Whether the content is small and in memory, so that the transaction takes milliseconds. */
  isShortLived = false;
  /**
   * @param {OutputDirectory} directory
   * @param {string[]} written in commit order
   * @param {boolean} [mayOverwrite] whether existing files may be replaced and deleted
   */
  constructor(directory, written, mayOverwrite = true) {
    this.directory = directory;
    this.written = written;
    this.lockName = directory.targetName;
    this.mayOverwrite = mayOverwrite;
  }
  /** @param {Iterable<string>} names */
  async filterExisting(names) {
    const existing = [];
    for (const name of names) if (await this.directory.has?.(name)) existing.push(name);
    return existing;
  }
  /** Inspects the directory. The commit repeats this, since writing may take long. */
  async update() {
    this.replaced = await this.filterExisting(this.written);
    this.deleted = await this.listObsoleteFiles();
    this.checkOverwrite([...this.replaced, ...this.deleted]);
    return this;
  }
  /** Throws unless these existing files may be replaced or deleted. @param {string[]} names */
  checkOverwrite([name]) {
    if (name === void 0 || this.mayOverwrite) return;
    const subject = name === this.directory.targetName ? "the file" : quote(name);
    throw new NpyError("io", `${subject} exists`, {
      hint: "use `overwrite: true` to overwrite it"
    });
  }
  /** @returns {Promise<string[]>} */
  async listObsoleteFiles() {
    return [];
  }
  /** @param {() => Promise<void>} commitFiles commits each file in `written` */
  apply(commitFiles) {
    return commitFiles();
  }
};

// js/io/targets/transaction.js
var OutputTransaction = class {
  #plan;
  #signal;
  /** The files that are not yet committed. @type {Map<string, StagedFile>} */
  #staged = /* @__PURE__ */ new Map();
  /** @type {{ file: StagedFile, output: Output } | undefined} */
  #current;
  /** Settles when the commit or the abort has ended. @type {Promise<unknown> | undefined} */
  #ending;
  /**
   * @param {OutputPlan} plan
   * @param {AbortSignal} [signal]
   */
  constructor(plan3, signal) {
    this.#plan = plan3;
    this.#signal = signal;
  }
  /**
   * Stages the next file, after finishing the previous one. The caller must `abort` on failure.
   * @param {string} name
   */
  async open(name) {
    const { directory } = this.#plan;
    this.#signal?.throwIfAborted();
    await (this.#current ? this.#finishCurrent() : directory.begin?.(this.#plan, this.#signal));
    const file = await directory.stage(name, this.#signal);
    this.#staged.set(name, file);
    this.#current = { file, output: new Output(file) };
    return this.#current.output;
  }
  async #finishCurrent() {
    await this.#current?.output.flush();
    await this.#current?.file.finish?.();
  }
  /** The signal aborts only the wait for the lock. A failure aborts the transaction. */
  commit() {
    return this.#ending ??= this.#commit().then(
      () => this.#plan.directory.end?.(true),
      (error) => this.#discard(error).then(() => Promise.reject(error))
    );
  }
  async #commit() {
    const plan3 = this.#plan;
    if (!this.#current) await plan3.directory.begin?.(plan3, this.#signal);
    await this.#finishCurrent();
    await this.#withLock(plan3.lockName, async () => {
      await plan3.update();
      await plan3.apply(() => this.#commitFiles());
    });
  }
  async #commitFiles() {
    const plan3 = this.#plan;
    for (const [name, file] of this.#staged) {
      const commitAlone = async () => {
        plan3.checkOverwrite(await plan3.filterExisting([name]));
        await file.commit();
      };
      await (plan3.lockName === void 0 ? this.#withLock(name, commitAlone) : file.commit());
      this.#staged.delete(name);
    }
  }
  /** @type {(name: string | undefined, action: () => Promise<unknown>) => Promise<unknown>} */
  #withLock(name, action) {
    const { directory } = this.#plan;
    return name === void 0 || !directory.withLock ? action() : directory.withLock(name, this.#signal, action);
  }
  /** Never rejects. Once the commit has begun, it only waits for that. @param {unknown} reason */
  async abort(reason) {
    await (this.#ending ??= this.#discard(reason)).catch(() => {
    });
  }
  /** @param {unknown} reason */
  async #discard(reason) {
    const aborts = Array.from(this.#staged.values(), (file) => file.abort(reason));
    await Promise.all([this.#current?.output.stop(), ...aborts]);
    await this.#plan.directory.end?.(false);
  }
};

// js/api/shared/output.js
async function planOutput(target, { overwrite, shardedFiles, isVerbatim } = {}) {
  const directory = await getOutputDirectory(target, !!shardedFiles);
  const names = shardedFiles ?? [directory.targetName ?? ""];
  const isModel = shardedFiles || !isVerbatim && names[0].endsWith(".safetensors");
  if (!directory.has || !isModel) return new OutputPlan(directory, names, overwrite).update();
  const { ModelPlan: ModelPlan2 } = await import("./write-plan-QHZAV2IX.js");
  return new ModelPlan2(
    /** @type {EditableDirectory} */
    directory,
    names,
    overwrite
  ).update();
}
async function writeOutput(plan3, writers, job, isLast = true) {
  const { written, directory } = plan3;
  const { getTarget } = directory;
  if (getTarget) {
    for (const [index, name] of written.entries()) {
      const filePlan = await planOutput(await getTarget(name), { overwrite: plan3.mayOverwrite });
      await writeOutput(filePlan, [writers[index]], job, index === written.length - 1);
    }
    return;
  }
  const transaction = new OutputTransaction(plan3, job.options.signal);
  function* stageFiles() {
    for (const [index, name] of written.entries()) {
      const output = yield transaction.open(name);
      yield* writers[index](output);
      yield output.flush();
    }
    if (isLast) job.progress.complete();
  }
  try {
    await drive(stageFiles(), job);
  } catch (error) {
    await transaction.abort(error);
    throw error;
  }
  await transaction.commit();
}
async function replaceTarget(target, job, write, { overwrite, isShortLived = false } = {}) {
  try {
    const plan3 = await planOutput(target, { overwrite });
    plan3.isShortLived = isShortLived;
    await writeOutput(plan3, [write], job);
    return plan3;
  } catch (error) {
    throw explainFailure(error, job);
  }
}

// js/api/append.js
function* plan(file, arrays, job) {
  const cursor = cursorOf(file.source, job);
  const layout = yield* readNpyLayout(cursor, 0, job);
  const found = layout ? "npy" : identify(yield* cursor.read(0, PREFIX), job);
  const format2 = found === "zip" ? "npz" : found;
  if (!layout && format2 !== "npz")
    throw new NpyError(
      "format",
      "the file is not a whole .npy or .npz, so nothing can be added to it"
    );
  if ((job.options.format ?? format2) !== format2)
    throw new NpyError("format", `the file is ${format2}, not ${job.options.format}`);
  checkFormatOptions(job.options, layout ? "npy" : "npz");
  return yield* layout ? planRows(file, cursor, layout, arrays, job) : planMembers(file, cursor, arrays, job);
}
function create(output, arrays, job) {
  const format2 = chooseFormat(job, naturalFormat(arrays));
  if (format2 !== "npy" && format2 !== "npz")
    throw new NpyError("unsupported", `only .npy and .npz can be appended to, not ${format2}`);
  const entries = inputEntries(arrays, format2, job);
  if (format2 === "npy" && job.options.order !== "F")
    for (const entry of entries) entry.fortran = false;
  return writeFile(output, format2, entries, job);
}
async function append(target, arrays, options) {
  target = copyTarget(target);
  const job = new Job("append", options, WRITE_RULES);
  job.label = labelOfTarget(target);
  arrays = captureArrays(arrays);
  const edit = async (file) => {
    if (!file)
      return void await replaceTarget(target, job, (output) => create(output, arrays, job));
    const planned = await drive(plan(file, arrays, job), job);
    if (typeof planned !== "function") return applyEdit(file, planned, job);
    await file.supersede(() => replaceTarget(target, job, planned));
  };
  try {
    await editTarget(target, job, edit);
  } catch (error) {
    throw explainFailure(error, job);
  } finally {
    await closeCursors(job);
  }
}

// js/api/astype.js
function astype(array, dtype, options) {
  function* task(job) {
    if (typeof dtype !== "string")
      throw new NpyError("argument", `dtype must be a string, not ${describe(dtype)}`);
    return yield* castArray(array, dtypeNamed(dtype), job);
  }
  return runHelper("astype", task, options, { overflow: CAST_RULES.overflow });
}

// js/api/field.js
function findField(array, name) {
  checkArray(array);
  if (!("fields" in array) || !array.fields)
    throw new NpyError("argument", `only a record array has fields, and this is ${array.dtype}`);
  const { fields } = array;
  const index = fields.findIndex((field2) => field2.name === name || name && field2.title === name);
  if (index >= 0) return { array, index };
  const listed = fields.slice(0, 20).map((field2) => quote(field2.name));
  throw new NpyError(
    "not-found",
    `there is no field ${describe(name)}; there are ${fields.length}: ${listed.join(", ")}`
  );
}
function field(array, name, options) {
  function* task(job) {
    const found = findField(array, name);
    return yield* readField(found.array, found.index, job, options?.dtype);
  }
  return (
    /** @type {NdArray} */
    runHelper("field", task, options, CAST_RULES)
  );
}

// js/api/format-array.js
var THRESHOLD = 1e3;
var EDGE = 3;
var LINE_WIDTH = 75;
var MAX_ITEMS = 8;
var MAX_DEPTH3 = 3;
var PREFIX2 = "array(";
var ELIDED = -1;
var MAX_DIGITS = 9;
function formatFloat(value, dtype) {
  if (!/^(float64|complex128|object)$/.test(dtype)) return floatText(value, dtype, ".");
  const wholeDigits = Math.abs(value) < 1e16 ? `${Math.trunc(Math.abs(value))}`.length : 0;
  const rounded = value && Number(value.toPrecision(Math.max(MAX_DIGITS, wholeDigits + 1)));
  return floatText(Number.isFinite(rounded) ? rounded : value, "float64", ".");
}
var formatComplex = ({ re, im }, dtype) => `${formatFloat(re, dtype)}${formatFloat(im, dtype).replace(/^(?!-)/, "+")}j`;
var formatShape = (shape) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
function formatBytes(bytes) {
  const shown = Array.from(
    bytes.subarray(0, 64),
    (byte) => byte >= 32 && byte < 127 && byte !== 34 && byte !== 92 ? String.fromCharCode(byte) : `\\x${byte.toString(16).padStart(2, "0")}`
  );
  return `b"${shown.join("")}${bytes.length > shown.length ? "..." : ""}"`;
}
function formatValue(value, dtype, depth = 0) {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint")
    return BigInt.asIntN(256, value) === value ? `${value}` : "<huge int>";
  if (typeof value === "number")
    return /int/.test(dtype) || dtype === "object" && Number.isInteger(value) ? `${value}` : formatFloat(value, dtype);
  if (typeof value !== "object") return `<${typeof value}>`;
  if (value instanceof Uint8Array) return formatBytes(value);
  if ("re" in value) return formatComplex(value, dtype);
  if (value.shape?.length === 0 && /^(datetime|timedelta)/.test(value.dtype))
    return quote(runHelper("format", (job) => stringsOf(value, job))[0]);
  if ("shape" in value) return `array(shape=${formatShape(value.shape)}, dtype=${value.dtype})`;
  const list = (items, show = (item) => formatValue(item, dtype, depth + 1)) => {
    const shown = [];
    for (const item of items) {
      if (depth >= MAX_DEPTH3 || shown.length === MAX_ITEMS) return [...shown, "..."].join(", ");
      shown.push(show(item));
    }
    return shown.join(", ");
  };
  if (value instanceof Map)
    return `{${list(value, (pair) => pair.map((part) => formatValue(part, dtype, depth + 1)).join(": "))}}`;
  if (value instanceof Set) return `{${list(value)}}`;
  if (Array.isArray(value)) return `[${list(value)}]`;
  if (typeof value.pyClass !== "string") return `<${describe(value)}>`;
  return quote(value.pyClass).slice(1, -1) + (value.args ? `(${list(value.args)})` : "");
}
function* formatElements(array, job) {
  const mask = maskOf(array);
  if (mask) return yield* aroundMask(array, mask, HIDDEN, (part) => formatElements(part, job), job);
  if (/^(datetime|timedelta)/.test(array.dtype)) return (yield* stringsOf(array, job)).map(quote);
  if (!("fields" in array) || !array.fields)
    return Array.from(yield* flatValues(array, job), (value) => formatValue(value, array.dtype));
  const { fields } = array;
  const columns = [];
  for (const [index, { shape = [], dtype }] of fields.slice(0, 2 * MAX_ITEMS).entries()) {
    const isShown = !shape.length && dtype !== "float128" && dtype !== "complex256";
    columns.push(isShown ? yield* formatElements(yield* readField(array, index, job), job) : []);
  }
  const more = fields.length > columns.length ? ", ..." : "";
  const cells = (row) => columns.map(
    (column, i) => column[row] ?? `<${fields[i].dtype} ${formatShape(fields[i].shape)}>`
  );
  return Array.from({ length: array.shape[0] }, (_, row) => `(${cells(row).join(", ")}${more})`);
}
function shownIndices(shape) {
  const isLong = countOf(shape) > THRESHOLD;
  let shown = 1;
  return shape.toReversed().map((length) => {
    const edge = shown * 2 * EDGE > THRESHOLD ? 1 : EDGE;
    const indices = Array.from(
      { length: isLong ? Math.min(length, 2 * edge) : length },
      (_, i) => i < edge || !isLong || length <= 2 * edge ? i : length - 2 * edge + i
    );
    if (isLong && shown > THRESHOLD && length > 1) return [0, ELIDED];
    shown *= indices.length;
    return indices.length < length ? indices.toSpliced(edge, 0, ELIDED) : indices;
  }).reverse();
}
function align(texts) {
  const heads = texts.map((text) => (text + ".").indexOf("."));
  const head = Math.max(...heads);
  const tail = Math.max(...texts.map((text, i) => text.length - heads[i]));
  return texts.map((text, i) => (" ".repeat(head - heads[i]) + text).padEnd(head + tail));
}
function wrap(cells, indent) {
  let column = indent;
  return cells.reduce((line, cell) => {
    const fits = !line || column + cell.length + 4 <= LINE_WIDTH;
    column = (fits ? column + (line ? 2 : 0) : indent) + cell.length;
    return line + (line ? fits ? ", " : `,
${" ".repeat(indent)}` : "") + cell;
  }, "");
}
function* formatBody(array, job) {
  const axes = shownIndices(array.shape);
  const positionsBy = (strides) => axes.reduce(
    (starts, indices, axis) => starts.flatMap(
      (start) => indices.filter((i) => i !== ELIDED).map((i) => start + i * strides[axis])
    ),
    [0]
  );
  const shown = pick(array, positionsBy(stridesOf(array.shape, 1, array.order === "F")));
  const { mask } = array;
  if (mask) shown.mask = Uint8Array.from(positionsBy(stridesOf(array.shape, 1)), (at) => mask[at]);
  let texts = yield* formatElements(shown, job);
  if (/^(bool|u?int|b?float)/.test(array.dtype)) texts = align(texts);
  let next = 0;
  const build = (axis) => {
    if (axis === axes.length) return texts[next++];
    const cells = axes[axis].map((index) => index === ELIDED ? "..." : build(axis + 1));
    const indent = PREFIX2.length + axis + 1;
    const gap = "\n".repeat(Math.min(2, axes.length - axis - 1));
    return `[${gap ? cells.join(`,${gap}${" ".repeat(indent)}`) : wrap(cells, indent)}]`;
  };
  return build(0);
}
function format(array, options) {
  function* task(job) {
    checkElements(array);
    const count = countOf(array.shape);
    const shape = count === 0 || count > THRESHOLD ? `, shape=${formatShape(array.shape)}` : "";
    const fields = "fields" in array ? array.fields : void 0;
    const names = fields?.slice(0, 2 * MAX_ITEMS).map(({ name, dtype: dtype2 }) => `${quote(name)}: ${dtype2}`);
    const dtype = fields && names ? `{${names.join(", ")}${fields.length > names.length ? ", ..." : ""}}` : array.dtype;
    return `${PREFIX2}${count ? yield* formatBody(array, job) : "[]"}${shape}, dtype=${dtype})`;
  }
  return runHelper("format", task, unlessIndex(options));
}

// js/engine/values/columns.js
function* storedItems({ region, view, form, dtype }, job) {
  const target = allocateBytes(countOf(view.shape) * dtype.itemSize);
  const conversion = getStoringConversion(form, storedForm(dtype), job.options);
  const indexOf = (flat) => unravel(flat, view.shape);
  if (target.length)
    yield* extract(
      { cursor: new MemoryCursor(region), conversion, target, advance() {
      }, indexOf },
      view
    );
  return target;
}
function* joinColumns(columns, job) {
  if (describe(columns) !== "Map" && describe(columns) !== "Object")
    throw new NpyError("argument", "expected a Map or an object of columns");
  const stored = [];
  let rows;
  for (const [name, input] of namedArrays(columns)) {
    job.member = name;
    const column = hold(input);
    const [length, ...shape] = column.view.shape;
    if (length === void 0 || length !== (rows ??= length)) {
      throw new NpyError(
        "argument",
        `the column has shape ${showShape(column.view.shape)}, and should have ${rows ?? "some"} rows`
      );
    }
    stored.push({ name, shape, dtype: column.dtype, region: yield* storedItems(column, job) });
  }
  const { region, dtype } = packColumns(stored, rows ??= 0);
  return (
    /** @type {RecordArray} */
    makeArray(region, [rows], heldForm(dtype))
  );
}

// js/api/from-columns.js
function fromColumns(columns, options) {
  return runHelper("fromColumns", (job) => joinColumns(columns, job), unlessIndex(options));
}

// js/api/kind-of.js
function kindOf(typed) {
  const dtype = typeof typed === "string" ? typed : typed?.dtype;
  if (typeof dtype !== "string")
    throw new NpyError("argument", `kindOf: expected a dtype or an array, not ${describe(typed)}`);
  return dtype === "record" ? dtype : dtypeNamed(dtype).kind;
}

// js/api/reshape.js
function reshape(array, shape, options) {
  function* task(job) {
    const result = { ...yield* rowMajor(array, job) };
    const resolved = resolveShape(shape, countOf(array.shape));
    if (!resolved)
      throw new NpyError(
        "argument",
        `shape ${showShape(shape)} cannot hold the ${countOf(array.shape)} elements of ${showShape(array.shape)}`
      );
    delete result.columns;
    return Object.assign(result, { shape: resolved, strides: stridesOf(resolved, 1) });
  }
  return runHelper("reshape", task, options);
}

// js/wasm/sparse.js
import embedded8 from "../../wasm/sparse.js";
var sparseModule = new Module(embedded8);
var putPart = (request, { dtype, shape }) => request.number(dtypeNamed(dtype === "record" ? "V" : dtype).key).numbers(shape);
function begin({ format: format2, shape, data, indices }) {
  const request = putPart(sparseModule.begin().text(format2).numbers(shape), data);
  return indices.reduce(putPart, request.number(indices.length));
}
var checkSparse = (parts) => void begin(parts).call("check_sparse");
function placeEntries(parts, values, first, count) {
  const request = begin(parts).number(first).number(count);
  for (const array of values) request.bytes(viewBytes(array));
  const { buffer, byteOffset, byteLength } = request.call("place_entries").bytes();
  return new Float64Array(buffer, byteOffset, byteLength / 8);
}

// js/engine/values/sparse.js
var malformed = (what) => {
  throw new NpyError("format", `not a sparse matrix as SciPy saves it: ${what}`);
};
var indexNames = (format2) => format2 === "dia" ? ["offsets"] : ["indices", "indptr"];
function checkedParts(sparse) {
  const { format: format2, shape, data } = sparse;
  const indices = format2 === "coo" ? sparse.coords ?? [] : indexNames(format2).map((name) => Object(sparse)[name] ?? malformed(`it has no ${name}`));
  if (!shape.every(isSize)) malformed("its shape is not whole numbers");
  for (const array of [data, ...indices]) checkElements(array);
  const parts = { format: `${format2}`, shape, data, indices };
  checkSparse(parts);
  return parts;
}

// js/api/to-dense.js
function addItems(dense2, positions, items, kind) {
  const [isBool, isComplex] = [kind === "bool", kind === "complex"];
  for (let i = 0; i < positions.length; i++) {
    const at = positions[i];
    if (at < 0) continue;
    if (isComplex) {
      dense2[2 * at] += items[2 * i];
      dense2[2 * at + 1] += items[2 * i + 1];
    } else if (isBool) dense2[at] |= items[i] && 1;
    else dense2[at] += items[i];
  }
}
function toDense(sparse, options) {
  function* task(job) {
    if (!sparse?.data?.shape || !Array.isArray(sparse.shape))
      throw new NpyError("argument", `expected what toSparse() returns, not ${describe(sparse)}`);
    const parts = checkedParts(sparse);
    const { shape } = parts;
    const held = hold(parts.data);
    const form = heldForm(held.dtype);
    const size = countOf(shape) * form.size;
    const { decodedBytes } = resolveLimits(options?.limits);
    checkLimit(`the size of a dense ${showShape(shape)}`, size, decodedBytes, "decodedBytes");
    const dense2 = typedArray(arrayClassOf(form), size);
    const data = (
      /** @type {TypedArray} */
      (yield* decodeHeld(held, job)).data
    );
    const indices = [];
    for (const array of parts.indices) {
      const dtype = dtypeNamed(array.dtype === "int32" ? "int32" : "int64");
      indices.push(
        /** @type {NdArray} */
        yield* decodeHeld(hold(array, dtype), job)
      );
    }
    const values = indices.map(({ data: data2 }) => (
      /** @type {TypedArray} */
      data2
    ));
    const pointers = parts.format === "coo" ? [] : values.splice(1);
    const [entries] = parts.data.shape;
    const width = data.length / entries;
    const step = Math.ceil(Math.max(WINDOW / 8, pointers[0]?.length ?? 0) / (width || 1));
    for (let first = 0; first < entries || !first; first += step) {
      const count = Math.min(step, entries - first);
      const some = values.map((array) => array.subarray(first, first + count));
      const positions = placeEntries({ ...parts, indices }, [...some, ...pointers], first, count);
      addItems(dense2, positions, data.subarray(first * width), held.dtype.kind);
    }
    return (
      /** @type {NdArray} */
      makeArray(dense2, shape, form)
    );
  }
  return runHelper("toDense", task, options, { limits: OBJECT });
}

// js/api/to-list.js
function toList(array, options) {
  const task = (job) => listOf(array, job, options?.plain ? "all" : void 0);
  return runHelper("toList", task, unlessIndex(options), { plain: BOOLEAN, limits: OBJECT });
}

// js/api/to-sparse.js
var SCIPY_CLASS = /^scipy\.sparse\..*\b(csr|csc|bsr|coo|dia|lil|dok)_(matrix|array)$/;
function splitRows(coords) {
  const [rows, length] = coords.shape;
  if (coords.shape.length !== 2 || rows > 64 || Array.isArray(coords.data))
    malformed(`its coords have shape ${showShape(coords.shape)}`);
  const data = (
    /** @type {TypedArray} */
    coords.data
  );
  return Array.from(
    { length: rows },
    (_, row) => (
      /** @type {NdArray} */
      {
        ...coords,
        data: data.subarray(row * length, (row + 1) * length),
        shape: [length],
        strides: [1]
      }
    )
  );
}
function* fromArchive(members, job) {
  const [format2, shape] = ["format", "shape"].map((name) => {
    const array = members.get(name) ?? malformed(`there is no ${quote(name)}`);
    return countOf(array.shape) > 64 ? malformed(`its ${name} is too long`) : array;
  });
  return {
    format: (yield* stringsOf(format2, job)).join(),
    shape: Array.from(
      /** @type {ArrayLike<unknown>} */
      shape.data,
      Number
    ),
    members
  };
}
function* fromEntries(format2, matrix, shape, job) {
  const state = (
    /** @type {Map<string, any>} */
    matrix.state
  );
  const coords = shape.map(() => (
    /** @type {unknown[]} */
    []
  ));
  const data = [];
  const add = (value, index) => {
    chargeHeap(job, 64 * (1 + shape.length));
    coords.forEach((list, axis) => list.push(Array.isArray(index) ? index[axis] : index));
    data.push(value);
  };
  if (format2 === "dok") {
    const entries = state.get("_dict") ?? matrix.entries ?? matrix.args?.[2] ?? /* @__PURE__ */ new Map();
    if (!(entries instanceof Map)) malformed("its entries are not a dict");
    entries.forEach(add);
  } else {
    const [rows, values] = [state.get("rows")?.data, state.get("data")?.data];
    if (![rows, values].every((lists) => Array.isArray(lists) && lists.every(Array.isArray)))
      malformed("its rows are not lists");
    for (const [row, columns] of rows.entries())
      for (const [i, column] of columns.entries()) add(values[row]?.[i], [row, column]);
  }
  const type = state.get("dtype");
  const dtype = type?.args?.[0] ?? malformed("it has no dtype");
  const arrays = [];
  for (const list of coords) arrays.push(yield* arrayOf({ data: list, dtype: "int64" }, job));
  const members = (/* @__PURE__ */ new Map()).set("coords", arrays).set("data", yield* arrayOf({ data, dtype }, job));
  return { format: "coo", shape, members };
}
function* fromPickle(input, job) {
  const matrix = input?.dtype === "object" && input.data.length === 1 ? input.data[0] : input;
  const named = matrix?.pyClass === "copyreg._reconstructor" ? matrix.args?.[0] : matrix;
  const [, format2] = SCIPY_CLASS.exec(named?.pyClass) ?? [];
  if (!format2)
    throw new NpyError(
      "argument",
      `expected the Map that parseAll() returns, or a pickled SciPy matrix, not ${describe(matrix?.pyClass ?? matrix)}`
    );
  const members = matrix.state instanceof Map ? matrix.state : malformed("it has no attributes");
  const given = members.get("_shape") ?? members.get("shape");
  if (!Array.isArray(given) || given.length > 64) malformed("it has no shape");
  const shape = given.map((length) => typeof length === "bigint" ? Number(length) : length);
  return format2 === "lil" || format2 === "dok" ? yield* fromEntries(format2, matrix, shape, job) : { format: format2, shape, members };
}
function toSparse(input, options) {
  function* task(job) {
    const { format: format2, shape, members } = describe(input) === "Map" ? yield* fromArchive(Object(input), job) : yield* fromPickle(input, job);
    const member = (name) => rowMajor(members.get(name) ?? malformed(`there is no ${quote(name)}`), job);
    const sparse = { format: format2, shape, data: yield* member("data") };
    if (format2 === "coo") {
      let coords = members.get("coords");
      if (!coords) coords = [yield* member("row"), yield* member("col")];
      else if (!Array.isArray(coords)) coords = splitRows(yield* member("coords"));
      Object.assign(sparse, { coords }, coords.length === 2 && { row: coords[0], col: coords[1] });
    } else {
      for (const name of indexNames(format2)) sparse[name] = yield* member(name);
    }
    checkedParts(sparse);
    return sparse;
  }
  return runHelper("toSparse", task, unlessIndex(options));
}

// js/api/to-strings.js
function toStrings(array, given) {
  const options = typeof given === "string" ? { encoding: given } : unlessIndex(given);
  function* task(job) {
    if (options?.encoding !== void 0) decoderFor(options.encoding);
    return yield* stringsOf(
      yield* rowMajor(yield* arrayOf(array, job), job),
      job,
      options?.encoding
    );
  }
  return runHelper("toStrings", task, options, { encoding: STRING, limits: OBJECT });
}

// js/api/transpose.js
function transpose(input, axes, options) {
  function* task(job) {
    const array = yield* arrayOf(input, job);
    const rank = array.shape.length;
    const order = axes === void 0 ? [...array.shape.keys()].reverse() : resolveAxes(axes, rank);
    if (order.length !== rank)
      throw new NpyError(
        "argument",
        `the axes ${showShape(order)} should name all ${rank} of the array's`
      );
    const result = yield* withAxes(array, order, job);
    if (array.mask) {
      const flags = yield* arrayOf({ data: array.mask, shape: array.shape }, job);
      result.mask = /** @type {Uint8Array<ArrayBuffer>} */
      (yield* withAxes(flags, order, job)).data;
    }
    return result;
  }
  return runHelper("transpose", task, options);
}

// js/api/conversion/metadata.js
var DEFAULT_FORMAT = "pt";
function toJson(value) {
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
var formatMetadataValue = (value) => typeof value === "string" ? value : toJson(value);
function planMetadata({ metadata, values, superseded, isTorch }, format2, rules, options) {
  const written = /* @__PURE__ */ new Map();
  const dropped = /* @__PURE__ */ new Map();
  const hasMetadata = !!FORMATS[format2].holds?.metadata;
  if (options.includeValues && !hasMetadata)
    throw new NpyError("argument", `the format is ${format2}`, {
      hint: "`includeValues` is for safetensors"
    });
  rules.values.checkUsed([...values.keys()], "value");
  const add = (key, value, isSelected) => {
    const text = formatMetadataValue(value);
    const isWritable = hasMetadata && !written.has(key) && `${key} ${text}`.isWellFormed();
    if (isSelected && isWritable) written.set(key, text);
    else dropped.set(key, value);
  };
  for (const [key, value] of metadata) add(key, value, true);
  for (const [key, { value, isPlaceholder }] of values)
    add(key, value, !isPlaceholder && key !== "format" && rules.includesValue(key));
  for (const [key, value] of superseded) add(key, value, false);
  for (const [key, text] of pairsOf(options.metadata) ?? [])
    written.set(
      /** @type {string} */
      key,
      text
    );
  if (hasMetadata && (written.size || isTorch) && !written.has("format"))
    written.set("format", DEFAULT_FORMAT);
  return { written, dropped };
}

// js/formats/shards/write-plan.js
var SHARD_SUFFIX = /^(\.safetensors)?-\d+-of-\d+(\.old)?\.safetensors$/;
var encodeJson = (value) => new TextEncoder().encode(`${JSON.stringify(value, null, 2)}
`);
function parseJson(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return void 0;
  }
}
var normalizeName = (name) => typeof name === "string" ? name.replace(/^(\.\/)+/, "") : "";
var ModelPlan = class extends OutputPlan {
  #directory;
  #stem;
  #indexName;
  #journalName;
  /** @type {Index | undefined} */
  #oldIndex;
  /** The model's shards that the old index names. @type {string[]} */
  #oldShards = [];
  #hasJournal = false;
  /**
   * @param {EditableDirectory} directory
   * @param {string[]} written one file, or the shards and then their index
   * @param {boolean} [mayOverwrite]
   */
  constructor(directory, written, mayOverwrite) {
    super(directory, written, mayOverwrite);
    this.#directory = directory;
    this.#stem = written[written.length - 1].replace(/\.safetensors(\.index\.json)?$/, "");
    this.lockName = `${this.#stem}.safetensors`;
    this.#indexName = `${this.#stem}.safetensors.index.json`;
    this.#journalName = `.${this.#stem}.npy-journal`;
  }
  /** The names come from a file, so only those that this model's shards can have count. @param {unknown} names */
  #selectShards(names) {
    const stem = this.#stem;
    return [...new Set(Object.values(names ?? {}).map(normalizeName))].filter(
      (name) => name.startsWith(stem) && SHARD_SUFFIX.test(name.slice(stem.length))
    );
  }
  /** A shard with another name may belong to another model too, so it can neither go nor stay. */
  async #rejectForeignShards() {
    const own = /* @__PURE__ */ new Set([...this.#oldShards, this.lockName]);
    const names = new Set(Object.values(this.#oldIndex?.weight_map ?? {}).map(normalizeName));
    const [name] = await this.filterExisting(
      [...names.difference(own)].filter((name2) => /^[^/\\\0]+\.safetensors$/.test(name2))
    );
    if (name === void 0) return;
    throw new NpyError(
      "io",
      `${quote(this.#indexName)} lists the shard ${quote(name)}; expected names such as ${quote(`${this.#stem}-00001-of-00002.safetensors`)}`,
      { hint: "delete the old model first, or write under another name" }
    );
  }
  /** @override */
  async listObsoleteFiles() {
    const journal = await this.#directory.readText(this.#journalName);
    this.#hasJournal = journal !== void 0;
    this.#oldIndex = parseJson(await this.#directory.readText(this.#indexName));
    this.#oldShards = this.#selectShards(this.#oldIndex?.weight_map);
    await this.#rejectForeignShards();
    const leftovers = this.#selectShards(parseJson(journal));
    const names = /* @__PURE__ */ new Set([
      `${this.#stem}.safetensors`,
      this.#indexName,
      ...this.#oldShards,
      ...leftovers
    ]);
    for (const name of this.written) names.delete(name);
    return this.filterExisting(names);
  }
  /** @type {(name: string, value: unknown) => Promise<void>} */
  async #writeJson(name, value) {
    const file = await this.#directory.stage(name);
    try {
      await file.write(encodeJson(value), 0);
      await file.finish?.();
      await file.commit();
    } catch (error) {
      await file.abort(error);
      throw error;
    }
  }
  /**
   * Points the old index at backups of the shards that are about to be replaced.
   * @param {Map<string, string>} backups by the shards' names
   */
  async #redirectIndex(backups) {
    const index = (
      /** @type {Index} */
      this.#oldIndex
    );
    for (const [name, backup] of backups) await this.#directory.copy(name, backup);
    const entries = Object.entries(index.weight_map).map(([tensor, shard]) => [
      tensor,
      backups.get(normalizeName(shard)) ?? shard
    ]);
    await this.#writeJson(this.#indexName, { ...index, weight_map: Object.fromEntries(entries) });
  }
  /** @param {Iterable<string>} names */
  async #removeAll(names) {
    for (const name of names) await this.#directory.remove(name);
  }
  /**
   * @override
   * @param {() => Promise<void>} commitFiles
   */
  async apply(commitFiles) {
    const { written, deleted } = this;
    if (written.length + deleted.length === 1 && !this.#hasJournal) return commitFiles();
    const replaced = new Set(this.replaced);
    const backups = new Map(
      this.#oldShards.filter((name) => replaced.has(name)).map((name) => [name, name.replace(/\.safetensors$/, ".old$&")])
    );
    await this.#writeJson(this.#journalName, [...written, ...deleted, ...backups.values()]);
    let isRedirected = false;
    try {
      if (backups.size) await this.#redirectIndex(backups);
      isRedirected = backups.size > 0;
      const lastShard = written.at(-2);
      if (!this.#oldIndex && lastShard && replaced.has(lastShard))
        await this.#directory.remove(lastShard).catch(() => {
        });
      await commitFiles();
    } catch (error) {
      const unused = written.filter((name) => !replaced.has(name));
      if (!isRedirected) unused.push(...backups.values());
      if (!isRedirected && !this.#hasJournal) unused.push(this.#journalName);
      await this.#removeAll(unused).catch(() => {
      });
      throw error;
    }
    await this.#removeAll([...deleted, ...backups.values(), this.#journalName]);
  }
};

// js/formats/shards/write.js
var FILE_NAME = /^(.+?)(-\d{5,}-of-\d{5,}(?:\.old)?)?\.safetensors(\.index\.json)?$/s;
var padded = (number) => String(number).padStart(5, "0");
function splitIntoShards(entries, format2, fileName = "", shardBytes) {
  const [, stem, number, isIndex] = FILE_NAME.exec(fileName) ?? [];
  if (format2 !== "safetensors" || !stem || number)
    throw new NpyError("argument", "the target is not a file such as model.safetensors", {
      hint: "`shardBytes` splits safetensors, and calls the shards after it"
    });
  const groups = [[]];
  let used = 0;
  for (const entry of entries) {
    const size = payloadSize(entry);
    if (used && used + size > shardBytes) {
      groups.push([]);
      used = 0;
    }
    groups[groups.length - 1].push(entry);
    used += size;
  }
  if (groups.length === 1 && !isIndex) return { shards: [{ fileName, entries }] };
  const shards = groups.map((group, index) => ({
    fileName: `${stem}-${padded(index + 1)}-of-${padded(groups.length)}.safetensors`,
    entries: group
  }));
  return { shards, indexName: `${stem}.safetensors.index.json` };
}
function createIndexWriter({ arrays, bytes, metadata }, isDtypeExplicit) {
  const index = {
    metadata: { ...metadata, ...!isDtypeExplicit && { dtype: void 0 }, total_size: bytes },
    weight_map: Object.fromEntries(arrays.map(({ name, shard }) => [name, shard]))
  };
  return function* (output) {
    yield output.write(encodeJson(index));
  };
}

// js/api/conversion/rules.js
var byPattern = ([expected, accepts]) => [
  `${expected}, or a Map or an object from patterns to those`,
  (option) => pairsOf(option)?.every(
    ([key, value]) => isPattern(key) && (value === null || accepts(value))
  ) ?? accepts(option)
];
var CONCAT_RULES = {
  ...WRITE_RULES,
  ...SELECT_RULES,
  dtype: byPattern(STRING),
  shardBytes: ["a whole number above 0", (value) => isSize(value) && value > 0],
  includeValues: [
    "a boolean, a name, a RegExp or a list of those",
    (value) => typeof value === "boolean" || [value].flat().every(isPattern)
  ],
  overwrite: BOOLEAN,
  dryRun: BOOLEAN,
  read: OBJECT
};
var CONVERT_RULES = {
  ...CONCAT_RULES,
  slice: byPattern(STRING),
  transpose: byPattern([
    "true or a list of axes",
    (value) => value === true || Array.isArray(value) && [...value].every(Number.isInteger)
  ])
};
var patternsOf = (option, value) => new Patterns(option, pairsOf(value) ?? (value === void 0 ? [] : [["*", value]]));
var Rules = class {
  #includesAllValues;
  /**
   * @param {ConvertOptions} options
   * @param {string} [targetName]
   */
  constructor(options, targetName) {
    this.isForText = (options.format ?? formatOfName(targetName)) === "text";
    this.selection = new Selection(options);
    this.slice = patternsOf("slice", options.slice);
    this.transpose = patternsOf("transpose", options.transpose);
    this.dtype = patternsOf("dtype", options.dtype);
    const { includeValues = false } = options;
    this.#includesAllValues = includeValues === true;
    const patterns = typeof includeValues === "boolean" ? [] : [includeValues].flat();
    this.values = new Patterns(
      "includeValues",
      patterns.map((pattern) => [pattern, true])
    );
  }
  /** Whether `includeValues` selects a pickle's value. @param {string} name */
  includesValue(name) {
    return this.#includesAllValues || !!this.values.find(name);
  }
  /**
   * Fails if a pattern matches none of the source's names.
   * @param {{ names: string[], pickles: string[] }} contents
   */
  check({ names, pickles }) {
    this.selection.check(names, pickles);
    for (const patterns of [this.slice, this.transpose, this.dtype]) patterns.checkUsed(names);
  }
};
function checkAddressable({ kind, name }) {
  if (kind === "opaque")
    throw new NpyError("unsupported", `${name} can be copied whole, but not sliced or transposed`);
}
function transposedEntry(entry, given) {
  checkAddressable(entry.dtype);
  const { shape } = entry;
  const rank = shape.length;
  const axes = given === true ? [...shape.keys()].reverse() : given.map((axis) => axis < 0 ? axis + rank : axis);
  if (axes.length !== rank || !shape.every((_, axis) => axes.includes(axis))) {
    throw new NpyError(
      "argument",
      `${JSON.stringify(given)} is not an order of the axes of shape ${showShape(shape)}`,
      { hint: "`transpose` can go by pattern, to name the arrays that it is for" }
    );
  }
  if (axes.every((axis, index) => axis === index)) return entry;
  return {
    ...entry,
    shape: axes.map((axis) => shape[axis]),
    fortran: false,
    columns: void 0,
    *open(job) {
      const opened = yield* entry.open(job);
      return { ...opened, view: permuted(opened.view, axes) };
    }
  };
}
var hasFractions = ({ kind }) => kind === "float" || kind === "complex";
function castGroup(group, wanted, isLone, job) {
  const { takes, hasKin } = castRule(
    wanted,
    group.map(({ dtype }) => dtype)
  );
  const isInteger = wanted.kind === "integer";
  const spared = group.find(({ dtype }) => hasFractions(dtype) && !takes(dtype));
  if (spared && isInteger && wanted.itemSize === 1) {
    throw new NpyError(
      "argument",
      `a cast to ${wanted.name} does not quantise, so it is not for floats such as ${quote(spared.name)}`,
      { hint: "`dtype` can go by pattern, to name the integer arrays that it is for" }
    );
  }
  const taken = group.filter(({ dtype }) => takes(dtype));
  for (const entry of taken) {
    job.member = entry.name;
    conversionOf(storedForm(entry.dtype), storedForm(wanted), {});
    const wouldTruncate = (isInteger || wanted.kind === "bool") && hasFractions(entry.dtype) && job.options.overflow !== "saturate";
    const exact = isLone ? wouldTruncate : !hasKin;
    if (exact) entry.cast = { exact };
    else if (isLone) entry.cast = void 0;
    entry.dtype = wanted;
  }
  job.member = void 0;
  return taken;
}
function applyDtype(entries, rules, job) {
  const groups = Map.groupBy(entries, ({ name }) => rules.dtype.find(name));
  return new Set(
    [...groups].flatMap(([match, group]) => {
      if (!match || match.value === null) return [];
      const isLone = entries.length === 1 || isExactName(match.pattern);
      return castGroup(group, dtypeNamed(match.value), isLone, job);
    })
  );
}

// js/api/conversion/source.js
var READ_RULES2 = { ...SOURCE_RULES, ...FORMAT_READ_RULES };
var INDEX_TOTALS = ["total_size", "total_parameters"];
var isNumpyFormat = (format2) => format2 === "npy" || format2 === "npz";
var ConversionSource = class _ConversionSource {
  #file;
  #container;
  #rules;
  /**
   * @param {Awaited<ReturnType<typeof openFile>>} file
   * @param {Job} job
   * @param {Rules} rules
   */
  constructor(file, job, rules) {
    this.#file = file;
    this.#container = file.container;
    this.#rules = rules;
    this.job = job;
    this.isStream = !!file.source.once;
    this.checkUnchanged = file.source.checkUnchanged;
  }
  /**
   * @param {unknown} input
   * @param {string} operation
   * @param {ConvertOptions} options
   * @param {Rules} rules
   */
  static async open(input, operation, { read, signal, overflow }, rules) {
    const given = new Job(operation, read, READ_RULES2).options;
    const job = new Job(operation, { ...withOverrides(given, { signal }), onProgress: void 0 });
    const file = await openFile(input, job);
    if (file.container.format === "text") {
      const [name] = file.container.members.keys();
      job.options = { ...job.options, dtype: rules.dtype.find(name)?.value ?? void 0, overflow };
    }
    return new _ConversionSource(file, job, rules);
  }
  close() {
    return this.#file.close();
  }
  /** Reads headers and pickles, and no other data. */
  list() {
    return drive(this.#list(), this.job);
  }
  /** @type {(name: string) => Task<SourceEntry>} */
  *entryNamed(name) {
    return yield* this.#entryOf(yield* findMember(this.#container, name, this.job), false);
  }
  /** @returns {Task<Contents>} */
  *#list() {
    const container = this.#container;
    const { job } = this;
    const { selection } = this.#rules;
    const contents = {
      entries: [],
      names: [],
      pickles: [],
      skippedFiles: container.skipped ?? [],
      leftOut: [],
      metadata: /* @__PURE__ */ new Map(),
      values: /* @__PURE__ */ new Map(),
      superseded: /* @__PURE__ */ new Map(),
      isTorch: container.format === "torch"
    };
    const { entries, names, leftOut } = contents;
    const isPickle = container.format === "torch" || container.format === "pickle";
    const next = listArrays(container, job, { selection });
    let lastTaken;
    for (let listed; listed = yield* next(); ) {
      const { array, member, parts, isSelected, error } = listed;
      if (error && (isSelected || error.code === "io")) throw error;
      const isInPickle = !!parts || isPickle;
      if (parts && contents.pickles.at(-1) !== member.name) contents.pickles.push(member.name);
      if (!parts || parts.members.size) {
        names.push(array.name);
        if (isSelected) entries.push(yield* this.#entryOf(array, isInPickle));
        else if (!isInPickle || !(yield* this.#addStrings(array, contents)))
          leftOut.push(array.name);
      }
      if (member !== lastTaken && (isSelected || selection.has(member.name))) {
        lastTaken = member;
        if (!this.isStream) yield* refuseSurplus(container, member, job);
        if (parts) this.#addValues(parts, contents);
      }
      if (this.isStream && container.firstIsDefault && !parts) break;
      yield;
    }
    this.#addValues(container, contents);
    job.member = void 0;
    this.#checkHasArrays(contents);
    return contents;
  }
  /**
   * `exclude` reaches a pickle's values, which have dotted names as its arrays do.
   * @type {(container: Container, contents: Contents) => void}
   */
  #addValues({ metadata, files, valueKeys, placeholders }, contents) {
    for (const [name, value] of metadata ?? []) {
      if (files && INDEX_TOTALS.includes(name)) continue;
      if (!valueKeys?.has(name)) contents.metadata.set(name, value);
      else if (this.#rules.selection.excludes(name)) contents.leftOut.push(name);
      else contents.values.set(name, { value, isPlaceholder: placeholders?.has(name) });
    }
  }
  /**
   * A pickle's strings are listed as arrays, and `includeValues` may select one that `include` does
   * not. Returns whether it did.
   * @type {(member: Member, contents: Contents) => Task<boolean>}
   */
  *#addStrings(member, contents) {
    const { name } = member;
    if (!this.#rules.includesValue(name) || this.#rules.selection.excludes(name)) return false;
    if ((yield* member.locate(this.job, "header")).layout.dtype.kind !== "unicode") return false;
    const { readStrings } = (yield* this.#entryOf(member, true)).origin;
    if (readStrings) contents.values.set(name, { value: yield* readStrings() });
    return !!readStrings;
  }
  /** @param {Contents} contents */
  #checkHasArrays({ entries, leftOut }) {
    if (leftOut.length) return;
    if (!entries.length && (this.#container.object || this.#container.members.size))
      throw new NpyError("not-found", "the pickle holds no arrays");
    if (entries.length && entries.every(({ origin }) => origin.isPlainFile)) {
      throw new NpyError(
        "format",
        `this is a zip of files such as ${quote(entries[0].name)}, and none of them is a .npy`,
        { hint: "get its files with `unpack()`" }
      );
    }
  }
  /** @type {(found: Member, isInPickle: boolean) => Task<SourceEntry>} */
  *#entryOf(found, isInPickle) {
    const container = this.#container;
    const { job } = this;
    job.member = found.name;
    const { hasObjects } = (yield* found.locate(job, "header")).layout.dtype;
    const member = hasObjects ? yield* typedMember(container, found, job) : found;
    if (!member && this.#rules.isForText) return yield* this.#cellsOf(found);
    if (!member)
      throw new NpyError(
        "unsupported",
        "this array has Python values of mixed kinds, and only a pickle could hold it",
        { hint: "leave it out with `exclude`" }
      );
    const { layout } = yield* member.locate(job, "header");
    const slice = this.#rules.slice.find(member.name)?.value ?? void 0;
    if (slice !== void 0) checkAddressable(layout.dtype);
    const entry = storedEntry(container, member, layout, job, slice);
    const origin = {
      dtype: entry.dtype.name,
      shape: layout.shape,
      quantization: member.quantization,
      isNumpy: !container.files && isNumpyFormat(container.format),
      isPlainFile: member.fileName === member.name && !hasObjects && !layout.offset
    };
    if (isInPickle && entry.dtype.kind === "unicode") {
      origin.readStrings = function* () {
        const strings = yield* readMember(container, member, job, true);
        return (
          /** @type {MetadataValue} */
          yield* listOf(strings, job)
        );
      };
    }
    return { ...this.isStream ? this.#checkingEnd(entry, found) : entry, origin };
  }
  /**
   * A table can spell Python values of mixed kinds, such as pandas' records have.
   * @type {(member: Member) => Task<SourceEntry>}
   */
  *#cellsOf(member) {
    const { job } = this;
    const { options } = job;
    const { shape } = (yield* member.locate(job, "header")).layout;
    job.options = { ...options, slice: this.#rules.slice.find(member.name)?.value ?? void 0 };
    const objects = yield* readMember(this.#container, member, job, true);
    job.options = options;
    const { withObjectsAsCells: withObjectsAsCells2 } = yield import("./object-cells-76FMVCD2.js");
    const entry = heldEntry(member.name, hold(withObjectsAsCells2(objects)));
    return { ...entry, origin: { dtype: "object", shape, isNumpy: true, isPlainFile: false } };
  }
  /**
   * What follows an array in a stream is known only once the array has been read.
   * @type {(entry: Entry, member: Member) => Entry}
   */
  #checkingEnd(entry, member) {
    const container = this.#container;
    const { job } = this;
    return finishingWith(entry, function* () {
      const nextMember = listMembers(container, job);
      if (container.firstIsDefault && (yield* nextMember()) && (yield* nextMember()))
        throw new NpyError("unsupported", "the stream holds several arrays, one after another", {
          hint: "save it to a file, and convert that"
        });
      yield* refuseSurplus(container, member, job);
    });
  }
};
var finishingWith = (entry, after) => ({
  ...entry,
  *open(job) {
    const opened = yield* entry.open(job);
    return {
      ...opened,
      *finish() {
        if (opened.finish) yield* opened.finish();
        yield* after();
      }
    };
  }
});

// js/api/conversion/plan.js
var WIDE_RANGE = ["bfloat16", "float8_e8m0fnu"];
var numpyDtype = (dtype) => isSmallFloat(dtype) && dtype.name !== "float16" ? dtypeNamed(WIDE_RANGE.includes(dtype.name) ? "float32" : "float16") : dtype;
function planEntries(found, format2, rules, job) {
  const cast = applyDtype(found, rules, job);
  const entries = found.map((entry) => {
    const { name, origin } = entry;
    job.member = name;
    const axes = rules.transpose.find(name)?.value;
    const newName = rules.selection.rename(name);
    const mayWiden = isNumpyFormat(format2) && !origin.isNumpy && !cast.has(entry);
    const dtype = mayWiden ? numpyDtype(entry.dtype) : entry.dtype;
    return {
      ...fitted({ ...axes ? transposedEntry(entry, axes) : entry, dtype }, format2, job),
      // ONNX names such as /conv/weight would be absolute paths in a zip.
      name: format2 === "npz" ? newName.replace(/^\/+/, "") : newName,
      sourceName: name,
      origin,
      widened: dtype !== entry.dtype
    };
  });
  job.member = void 0;
  checkDistinct(entries.map(({ name }) => name));
  return entries;
}
function inFileOrder(entries, format2, Writer6, job) {
  const nowhere = new Output({ seekable: true, retains: false, write() {
  } });
  const writer = new Writer6(nowhere, job);
  try {
    return (
      /** @type {PlannedEntry[]} */
      writer.plan(entries)
    );
  } catch (error) {
    for (const entry of FORMATS[format2].named ? entries : []) {
      try {
        writer.plan([entry]);
      } catch (own) {
        job.member = entry.sourceName;
        throw own;
      }
    }
    throw error;
  }
}
var describeEntry = ({ name, dtype, shape, sourceName, origin, widened }, shard) => ({
  name,
  dtype: dtype.name,
  shape: shape.slice(),
  bytes: payloadSize({ shape, dtype }),
  sourceName,
  sourceDtype: origin.dtype,
  sourceShape: origin.shape.slice(),
  ...origin.quantization && { quantization: origin.quantization },
  ...origin.readStrings && { pickledText: true },
  widened,
  ...shard && { shard }
});
function* planConversion(contents, fileName, rules, options, job) {
  const { shardBytes, compress } = options;
  rules.check(contents);
  if (rules.selection.isPartial && !contents.entries.length)
    throw new NpyError("not-found", "include and exclude leave no array");
  const natural = contents.entries.length === 1 && !compress ? "npy" : "npz";
  const format2 = shardBytes ? checkFormatOptions(job.options, options.format ?? "safetensors") : chooseFormat(job, natural);
  const found = [];
  for (const entry of contents.entries) {
    const { readStrings } = entry.origin;
    if (readStrings && FORMATS[format2].holds?.metadata)
      contents.values.set(entry.name, { value: yield* readStrings() });
    else found.push(entry);
  }
  const { written, dropped } = planMetadata(contents, format2, rules, options);
  if (written.size) job.options = { ...job.options, metadata: written };
  const entries = planEntries(found, format2, rules, job);
  const { shards, indexName } = shardBytes ? splitIntoShards(entries, format2, fileName, shardBytes) : { shards: [{ fileName: fileName ?? "", entries }], indexName: void 0 };
  const { Writer: Writer6 } = yield loadWriter(format2, job);
  const arrays = shards.flatMap(
    (shard) => inFileOrder(shard.entries, format2, Writer6, job).map(
      (entry) => describeEntry(entry, indexName && shard.fileName)
    )
  );
  job.member = void 0;
  const report = {
    format: format2,
    names: arrays.map(({ name }) => name),
    arrays,
    bytes: arrays.reduce((sum, { bytes }) => sum + bytes, 0),
    leftOut: contents.leftOut,
    skippedFiles: contents.skippedFiles,
    metadata: Object.fromEntries(written),
    droppedMetadata: Object.fromEntries(dropped),
    files: [...shards.map((shard) => shard.fileName), indexName ?? ""].filter(Boolean),
    replacedFiles: [],
    removedFiles: []
  };
  return { shards, report };
}

// js/api/conversion/promote.js
var NUMBERS = "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float16 float32 float64 complex64 complex128".split(
  " "
);
var UNITS = "Y M W D h m s ms us ns ps fs as".split(" ");
var partSize = ({ kind, itemSize }) => kind === "complex" ? itemSize / 2 : itemSize;
function isSafe(from, to) {
  if (from.kind === "bool" || from.name === to.name) return true;
  if (from.kind !== "integer")
    return (to.kind === "complex" || to.kind === from.kind) && partSize(to) >= partSize(from);
  if (to.kind !== "integer") return partSize(to) >= Math.min(8, 2 * from.itemSize);
  return to.itemSize > from.itemSize && (from.name.startsWith("u") || !to.name.startsWith("u"));
}
function finerTime(a, b) {
  const [coarse, fine] = [a, b].map(({ name }) => UNITS.indexOf(name.slice(name.indexOf("[") + 1, -1))).sort((x, y) => x - y);
  const crossesCalendar = coarse < UNITS.indexOf("W") && fine >= UNITS.indexOf("W");
  if (coarse < 0 || crossesCalendar && a.kind === "timedelta") return void 0;
  return dtypeNamed(`${a.kind}64[${UNITS[fine]}]`);
}
function commonDtype(dtypes) {
  const [first] = dtypes;
  if (dtypes.every((dtype) => signature(dtype) === signature(first))) return first;
  if (dtypes.every(isNumeric))
    return NUMBERS.map(dtypeNamed).find(
      (to) => dtypes.every((from) => isSafe(numpyDtype(from), to))
    );
  if (dtypes.some(({ kind }) => kind !== first.kind)) return void 0;
  if (isTime(first))
    return dtypes.reduce((a, b) => a && finerTime(a, b), first);
  if (first.kind !== "unicode" && first.kind !== "bytes") return void 0;
  return dtypes.reduce((a, b) => b.itemSize > a.itemSize ? b : a);
}

// js/api/shared/transfer.js
async function isTransactional(target) {
  if (target === void 0 || target?.createWritable) return true;
  return getOutputDirectory(target).then(
    (directory) => !!directory.has,
    () => true
  );
}
function runTransfer(sources, target, signal, call) {
  const run = async () => await isTransactional(target) ? retryAfterAppend(sources, signal, call) : call();
  return withSources(sources, () => writingTo(target, run, { sources, signal }));
}

// js/api/conversion/run.js
var DAMAGE = ["format", "truncated", "checksum"];
function getFileName2(target) {
  const label = labelOfTarget(target);
  const name = label?.split(/[/\\]/).at(-1);
  if (target?.folder && label !== void 0 && (!name || name !== label))
    throw new NpyError("argument", `${quote(label)} is not the name of a file in a folder`);
  return name && label?.startsWith("file:") ? decodeURIComponent(name) : name;
}
var Conversion = class {
  #target;
  #options;
  #rules;
  /** @type {Set<ConversionSource>} */
  #sources = /* @__PURE__ */ new Set();
  /** The source whose data is being read. @type {ConversionSource | undefined} */
  reading;
  /**
   * @param {'convert' | 'concat'} operation
   * @param {unknown} target
   * @param {ConvertOptions} options
   */
  constructor(operation, target, options) {
    const optionRules = operation === "concat" ? CONCAT_RULES : CONVERT_RULES;
    this.job = new Job(
      operation,
      /** @type {{}} */
      options,
      optionRules
    );
    this.job.label = labelOfTarget(target);
    this.#target = target;
    this.#options = options;
    this.#rules = new Rules(options, this.job.label);
  }
  /** It stays open until it is released, or the conversion ends. @param {unknown} input */
  async open(input) {
    const source = await ConversionSource.open(
      input,
      this.job.operation,
      this.#options,
      this.#rules
    );
    this.#sources.add(source);
    this.job.limits = source.job.limits;
    return this.reading = source;
  }
  /** @param {ConversionSource} source */
  release(source) {
    this.#sources.delete(source);
    return source.close();
  }
  /**
   * @param {() => Promise<Contents>} list opens the sources, and says what they give
   * @returns {Promise<ConvertReport>}
   */
  async run(list) {
    try {
      const contents = await list();
      return await this.#write(contents).catch(
        (error) => Promise.reject(explainFailure(error, this.job))
      );
    } finally {
      await closeCursors(this.job);
      await closeAll(this.#sources);
    }
  }
  /** @param {Contents} contents */
  async #write(contents) {
    const { job } = this;
    const target = this.#target;
    const options = this.#options;
    const { shards, report } = await drive(
      planConversion(contents, getFileName2(target), this.#rules, options, job),
      job
    );
    const plan3 = await planOutput(target, {
      overwrite: options.overwrite,
      shardedFiles: options.shardBytes ? report.files : void 0
    });
    if (!options.dryRun) {
      job.progress.foresee(report.bytes);
      const writers = shards.map(
        ({ entries }) => (output) => this.#writeFile(output, report.format, entries)
      );
      if (report.files.length > shards.length)
        writers.push(createIndexWriter(report, new Map(pairsOf(options.metadata)).has("dtype")));
      await writeOutput(plan3, writers, job);
    }
    return { ...report, replacedFiles: plan3.replaced, removedFiles: plan3.deleted };
  }
  /** @type {(output: Output, format: ConvertReport['format'], entries: Entry[]) => Task<void>} */
  *#writeFile(output, format2, entries) {
    try {
      yield* writeFile(output, format2, entries, this.job);
    } catch (error) {
      if (error instanceof NpyError && DAMAGE.includes(error.code))
        this.job.label = this.reading?.job.label;
      throw error;
    }
  }
};
function converting(sources, target, options, call) {
  const frozen = freezeOptions(options);
  const { dryRun, signal } = frozen ?? {};
  return runTransfer(sources, dryRun ? void 0 : target, signal, () => call(frozen));
}

// js/api/concat.js
var MAX_OPEN = 16;
var keptOpen = (entry, source, conversion) => ({
  ...entry,
  open(job) {
    conversion.reading = source;
    return entry.open(job);
  }
});
var reopened = (planned, input, conversion, checkUnchanged) => ({
  ...planned,
  *open(job) {
    const source = yield conversion.open(input);
    yield checkUnchanged?.(source.job);
    const entry = yield* source.entryNamed(planned.name);
    if (signature(entry.dtype) !== signature(planned.dtype) || `${entry.shape}` !== `${planned.shape}`)
      throw new NpyError(
        "io",
        `${quote(source.job.label ?? "")} changed while it was being joined`
      );
    return yield* finishingWith(entry, function* () {
      yield conversion.release(source);
    }).open(job);
  }
});
async function listAll(inputs, conversion) {
  const listed = [];
  for (const [index, input] of inputs.entries()) {
    const source = await conversion.open(input);
    const contents = await source.list();
    const staysOpen = index < MAX_OPEN || source.isStream;
    if (!staysOpen) await conversion.release(source);
    const { label } = source.job;
    listed.push({
      ...contents,
      entries: contents.entries.map(
        (entry) => staysOpen ? keptOpen(entry, source, conversion) : reopened(entry, input, conversion, source.checkUnchanged)
      ),
      label: label ? quote(label) : `source ${index + 1}`
    });
  }
  return listed;
}
function joinEntries(parts, sources) {
  const [first] = parts;
  const contrast = (index, show) => `${sources[0].label} has ${show(first)}, and ${sources[index].label} has ${show(parts[index])}`;
  if (!first.shape.length)
    throw new NpyError("argument", "a 0-d array has no rows to join", {
      hint: "leave it out with `exclude`"
    });
  const misshapen = parts.findIndex(
    ({ shape: shape2 }) => !shape2.length || `${shape2.slice(1)}` !== `${first.shape.slice(1)}`
  );
  if (misshapen >= 0)
    throw new NpyError(
      "argument",
      contrast(misshapen, ({ shape: shape2 }) => `shape ${showShape(shape2)}`)
    );
  const { columns } = parts.find((part) => part.columns) ?? {};
  const misnamed = parts.findIndex(
    (part) => part.columns?.some((name, i) => name !== columns?.[i])
  );
  if (misnamed >= 0)
    throw new NpyError(
      "argument",
      `${sources[misnamed].label} has other columns than those before it`
    );
  const dtype = commonDtype(parts.map((part) => part.dtype));
  if (!dtype) {
    const odd = parts.findLastIndex((part) => signature(part.dtype) !== signature(first.dtype));
    const reason = contrast(
      odd,
      (part) => part.dtype.fields ? "records of its own kind" : part.dtype.name
    );
    throw new NpyError("argument", `there is no type for all the rows: ${reason}`);
  }
  for (const part of parts) conversionOf(storedForm(part.dtype), storedForm(dtype), {});
  const shape = first.shape.with(
    0,
    parts.reduce((sum, part) => sum + part.shape[0], 0)
  );
  const exact = parts.some((part) => part.dtype.kind === "integer") && dtype.kind !== "integer";
  return {
    ...first,
    dtype,
    cast: exact ? { exact } : void 0,
    shape,
    fortran: false,
    columns,
    parts,
    origin: {
      ...first.origin,
      dtype: dtype.name,
      shape,
      isNumpy: parts.every(({ origin }) => origin.isNumpy),
      readStrings: void 0
    }
  };
}
function mergeMaps(maps, getValue, superseded) {
  const merged = /* @__PURE__ */ new Map();
  for (const [index, map] of maps.entries()) {
    for (const [key, entry] of map) {
      const value = getValue(entry);
      if (!merged.has(key)) merged.set(key, entry);
      else if (formatMetadataValue(value) !== formatMetadataValue(getValue(merged.get(key))))
        superseded.set(`${key} (source ${index + 1})`, value);
    }
  }
  return merged;
}
function joinContents(sources, job) {
  const haveOneEach = sources.every(({ entries: entries2 }) => entries2.length === 1);
  const keyOf = ({ name }) => haveOneEach ? sources[0].entries[0].name : name;
  const tables = sources.map(
    ({ entries: entries2 }) => new Map(entries2.map((entry) => [keyOf(entry), entry]))
  );
  const entries = [...new Set(tables.flatMap((table) => [...table.keys()]))].map((name) => {
    job.member = name;
    const parts = tables.map((table, index) => {
      const part = table.get(name);
      if (part) return part;
      throw new NpyError("not-found", `${sources[index].label} has no such array`, {
        hint: "leave it out with `exclude`"
      });
    });
    return joinEntries(parts, sources);
  });
  job.member = void 0;
  const superseded = /* @__PURE__ */ new Map();
  return {
    entries,
    names: [...new Set(sources.flatMap(({ names }) => names))],
    pickles: sources.flatMap(({ pickles }) => pickles),
    skippedFiles: sources.flatMap(({ skippedFiles }) => skippedFiles),
    leftOut: [...new Set(sources.flatMap(({ leftOut }) => leftOut))],
    metadata: mergeMaps(
      sources.map(({ metadata }) => metadata),
      (value) => value,
      superseded
    ),
    values: mergeMaps(
      sources.map(({ values }) => values),
      ({ value }) => value,
      superseded
    ),
    superseded,
    isTorch: sources[0].isTorch
  };
}
function checkArguments(sources, { order }) {
  if (!Array.isArray(sources) || !sources.length)
    throw new NpyError(
      "argument",
      `expected a list of one or more sources, not ${describe(sources)}`
    );
  if (order === "F")
    throw new NpyError("argument", "rows are joined in row-major order", {
      hint: "change the order afterwards, with `convert()`"
    });
}
function concat(sources, target, options = {}) {
  const inputs = Array.isArray(sources) ? Array.from(sources, copySource) : [];
  target = copyTarget(target);
  return converting(inputs, target, options, (options2) => {
    const conversion = new Conversion("concat", target, options2);
    const { job } = conversion;
    const explaining = (step) => {
      try {
        return step();
      } catch (error) {
        throw job.explain(error);
      }
    };
    return conversion.run(async () => {
      explaining(() => checkArguments(sources, options2));
      const listed = await listAll(inputs, conversion);
      return explaining(() => joinContents(listed, job));
    });
  });
}

// js/api/convert.js
function convert(source, target, options = {}) {
  const input = copySource(source);
  target = copyTarget(target);
  return converting([input], target, options, (options2) => {
    const conversion = new Conversion("convert", target, options2);
    return conversion.run(async () => (await conversion.open(input)).list());
  });
}

// js/api/create-writer.js
var WRITER_RULES = { ...WRITE_RULES, order: oneOf("C"), shape: SHAPE };
var ArrayWriter = class _ArrayWriter {
  #transaction;
  #output;
  #job;
  #turns = new Queue();
  /** Undefined until the first write, which may decide the format. @type {{ format: Format, writer: FormatWriter } | undefined} */
  #file;
  /** @type {Current | undefined} */
  #current;
  /** @type {Set<string>} */
  #names = /* @__PURE__ */ new Set();
  /** Why nothing more can be written. @type {{ error: unknown } | undefined} */
  #ended;
  /** @type {Promise<void> | undefined} */
  #closed;
  #onAbort = _ArrayWriter.#createAbortListener(new WeakRef(this));
  /** A long-lived signal must not keep an abandoned writer open. @param {WeakRef<ArrayWriter>} reference */
  static #createAbortListener(reference) {
    return () => {
      const writer = reference.deref();
      if (writer) writer.#discard(writer.#job.options.signal?.reason);
    };
  }
  /**
   * @param {OutputTransaction} transaction
   * @param {Output} output its file
   * @param {Job} job
   */
  constructor(transaction, output, job) {
    this.#transaction = transaction;
    this.#output = output;
    this.#job = job;
    job.options.signal?.addEventListener("abort", this.#onAbort);
    if (job.options.signal?.aborted) this.#onAbort();
  }
  /** @param {unknown} error */
  async #discard(error) {
    this.#job.options.signal?.removeEventListener("abort", this.#onAbort);
    this.#ended ??= { error };
    await this.#transaction.abort(error);
  }
  /**
   * Any failure discards the file, or a `close` in a `finally` would commit one that lacks rows.
   * @param {() => Task<void> | Promise<Task<void>>} prepare
   * @param {() => Promise<void>} [after]
   */
  #run(prepare, after) {
    return this.#turns.run(async () => {
      if (this.#ended) throw this.#ended.error;
      try {
        await drive(await prepare(), this.#job);
        if (this.#ended) throw (
          /** @type {{ error: unknown }} */
          this.#ended.error
        );
        await after?.();
      } catch (error) {
        const failure = this.#job.explain(error);
        await this.#discard(failure);
        throw failure;
      }
    });
  }
  /** @param {Format} fallback */
  async #fileAs(fallback) {
    if (this.#file) return this.#file;
    const format2 = chooseFormat(this.#job, fallback);
    return {
      format: format2,
      writer: new (await loadWriter(format2, this.#job)).Writer(this.#output, this.#job)
    };
  }
  #checkComplete() {
    const { entry, promised } = this.#current ?? {};
    if (!entry || promised === void 0 || promised === entry.shape[0]) return;
    throw new NpyError(
      "argument",
      `${quote(entry.name)} has ${entry.shape[0]} of the ${promised} rows in its shape`
    );
  }
  /** @type {(current: Current, rows: Entry) => Task<void>} */
  #addRows({ entry, promised }, rows) {
    const length = entry.shape[0] + rows.shape[0];
    if (promised !== void 0 && length > promised) {
      throw new NpyError(
        "argument",
        `the header states ${promised} rows, and this makes ${length}`,
        { hint: "on a stream, give the whole `shape` with the first write" }
      );
    }
    entry.shape = entry.shape.with(0, length);
    return this.#writeRows(rows);
  }
  /** @type {(rows: Entry) => Task<void>} */
  *#writeRows(rows) {
    this.#job.progress.expect(payloadSize(rows));
    yield* writePayload(
      /** @type {FormatWriter} */
      this.#file?.writer,
      rows,
      this.#job
    );
    yield this.#output.drain();
  }
  /** @type {(rows: Entry, shape: ReadonlyArray<number> | undefined, file: { format: Format, writer: FormatWriter }) => Task<void>} */
  #startArray(rows, shape, file) {
    const { format: format2, writer } = file;
    if (this.#names.has(rows.name))
      throw new NpyError(
        "argument",
        "there is an array of this name already; write each array's rows one after another"
      );
    if (this.#current && format2 !== "npz")
      throw new NpyError("argument", `${format2} holds one array; use npz for several`);
    if (shape && (shape.length !== rows.shape.length || `${shape.slice(1)}` !== `${rows.shape.slice(1)}` || rows.shape[0] > shape[0])) {
      throw new NpyError(
        "argument",
        `rows of shape ${showShape(rows.shape)} are not the start of ${showShape(shape)}`
      );
    }
    this.#checkComplete();
    const hasHeader = format2 === "npy" || format2 === "npz";
    const growing = !shape && rows.shape.length > 0 && (this.#output.seekable || !hasHeader);
    const whole = { ...rows, shape: [...shape ?? rows.shape], held: void 0 };
    writer.plan([whole]);
    const previous = this.#current;
    this.#file = file;
    this.#names.add(rows.name);
    this.#current = { entry: { ...rows }, promised: growing ? void 0 : whole.shape[0] };
    const writeRows = this.#writeRows(rows);
    return (function* () {
      if (previous) yield* writer.end(previous.entry);
      yield* writer.begin(whole, growing);
      yield* writeRows;
    })();
  }
  /**
   * @param {ArrayInput} array
   * @param {PartOptions} [options]
   */
  write(array, options) {
    options = freezeOptions(options);
    array = captureArrays(array);
    return this.#run(async () => {
      checkOptions(options, { name: STRING, shape: SHAPE });
      const job = this.#job;
      const current = this.#current;
      const file = await this.#fileAs(options?.name === void 0 ? "npy" : "npz");
      const name = job.member = options?.name ?? current?.entry.name ?? "arr_0";
      const makeRows = (dtype) => ({
        ...inputEntry(name, array, file.format, job, dtype),
        fortran: false
      });
      if (current?.entry.name === name && options?.shape)
        throw new NpyError("argument", "shape belongs with an array's first write");
      if (current?.entry.name === name)
        return this.#addRows(current, asMoreRows(current.entry, makeRows));
      return this.#startArray(
        makeRows(),
        options?.shape ?? (current ? void 0 : job.options.shape),
        file
      );
    });
  }
  /** @returns {Task<void>} */
  *#finish() {
    const { format: format2, writer } = yield this.#fileAs("npz");
    this.#checkComplete();
    if (this.#current) yield* writer.end(this.#current.entry);
    else if (format2 === "npy")
      throw new NpyError("argument", "nothing was written, and a .npy must hold an array");
    yield* writer.finish();
    yield this.#output.flush();
    this.#job.progress.complete();
  }
  close() {
    return this.#closed ??= this.#close();
  }
  #close() {
    return this.#run(
      () => this.#finish(),
      async () => {
        this.#job.options.signal?.removeEventListener("abort", this.#onAbort);
        await this.#transaction.commit().catch((error) => Promise.reject(explainFailure(error, this.#job)));
        this.#ended = {
          error: this.#job.explain(new NpyError("argument", "the writer is closed"))
        };
      }
    );
  }
  abort() {
    return this.#discard(this.#job.explain(new NpyError("argument", "the writer was aborted")));
  }
  /** It cannot tell whether the block ended by an exception, so it never commits. */
  async [ASYNC_DISPOSE]() {
    if (this.#ended) return this.abort();
    if (this.#closed) return this.#closed;
    await this.abort();
    throw this.#job.explain(
      new NpyError(
        "argument",
        "the writer was disposed of while open, and its data was discarded",
        {
          hint: "call `close()` to keep the data, or `abort()` to discard it"
        }
      )
    );
  }
};
async function openWriter(target, options) {
  const job = new Job("createWriter", options, WRITER_RULES);
  job.label = labelOfTarget(target);
  let transaction;
  try {
    if (chooseFormat(job, "npz") === "safetensors") {
      throw new NpyError("unsupported", "safetensors must list every tensor before any data", {
        hint: "use `save()`, or write .npz and `convert()` it"
      });
    }
    const plan3 = await planOutput(target);
    transaction = new OutputTransaction(plan3, job.options.signal);
    return new ArrayWriter(transaction, await transaction.open(plan3.written[0]), job);
  } catch (error) {
    await transaction?.abort(error);
    throw explainFailure(error, job);
  }
}
var createWriter = (target, options) => writingTo(target, () => openWriter(copyTarget(target), options));

// js/formats/text/write.js
var write_exports = {};
__export(write_exports, {
  Writer: () => Writer4
});

// js/formats/text/columns.js
var NAME_BYTES = 64;
function widest({ name, kind, itemSize }) {
  if (kind === "integer" || kind === "bool") return dtypeNamed(name === "uint64" ? name : "int64");
  if (kind === "void" || kind === "opaque" || kind === "object" || !itemSize)
    throw new NpyError("unsupported", `text cannot hold ${name}`, { hint: "write .npy or .npz" });
  if (kind !== "float" && kind !== "complex") return dtypeNamed(name);
  const wide = dtypeNamed(kind === "float" ? "float64" : "complex128");
  if (itemSize <= wide.itemSize) return wide;
  throw new NpyError("unsupported", `text cannot hold ${name}`, {
    hint: `use \`dtype: '${wide.name}'\` to round it`
  });
}
function runOf(dtype, offset, count) {
  const wide = widest(dtype);
  return { offset, count, wide, widening: conversionOf(storedForm(dtype), storedForm(wide), {}) };
}
function itemsPerRow({ shape, dtype, columns }) {
  const width = shape[1] ?? 1;
  if (shape.length > (dtype.fields ? 1 : 2))
    throw new NpyError(
      "unsupported",
      `text holds ${dtype.fields ? "records in one dimension" : "one or two dimensions"}, not shape ${showShape(shape)}`,
      { hint: "choose a part with `slice`" }
    );
  if (columns && (columns.length !== width || [...columns].some((name) => typeof name !== "string")))
    throw new NpyError("argument", `columns must be ${width} strings, one for each column`);
  return width;
}
function checkNames(names) {
  const unwritable = names.find((name) => /[\0\p{Surrogate}]/u.test(name));
  if (unwritable)
    throw new NpyError(
      "argument",
      `the column name ${quote(unwritable)} has a NUL or a lone surrogate`
    );
}
var indexedNames = (name, shape) => shape.reduce(
  (names, length) => names.flatMap((outer) => Array.from({ length }, (_, index) => `${outer}[${index}]`)),
  [name]
);
function columnsOf({ dtype, shape, columns }, name, job) {
  const names = [];
  const runs = [];
  function add(type, inner, path, offset) {
    const count = countOf(inner);
    if (!count) return;
    job.budget.charge(count * (NAME_BYTES + 2 * path.length), count * 4);
    for (const [index, item] of indexedNames(path, inner).entries()) {
      if (!type.fields) names.push(item);
      for (const field2 of type.fields ?? []) {
        const start = offset + index * type.itemSize + field2.offset;
        add(field2.dtype, field2.shape, item ? `${item}.${field2.name}` : field2.name, start);
      }
    }
    if (type.fields) return;
    const last = runs.at(-1);
    const follows = last?.widening.from.dtype.key === type.key && last.offset + last.count * type.itemSize === offset;
    if (follows) last.count += count;
    else runs.push(runOf(type, offset, count));
  }
  add(dtype, shape.slice(1), name, 0);
  const given = dtype.fields ? void 0 : columns?.map((column) => `${name}.${column}`);
  return { names: given ?? names, runs };
}

// js/formats/text/row-feed.js
var SHARED_BYTES = 8 << 20;
var MIN_PIECE = 4096;
var RowFeed = class {
  #name;
  #job;
  #rowSize;
  /** Suspended after each piece, which stays valid until it is resumed. */
  #payload;
  /** What has been read and not taken. @type {Uint8Array} */
  #held = new Uint8Array();
  /** @type {Uint8Array | undefined} */
  #piece;
  /**
   * @param {Entry} entry
   * @param {number} rowSize
   * @param {Job} job
   * @param {number} feedCount
   */
  constructor(entry, rowSize, job, feedCount) {
    this.#name = entry.name;
    this.#job = job;
    this.#rowSize = rowSize;
    const pieceSize = Math.max(MIN_PIECE, rowSize, Math.floor(SHARED_BYTES / feedCount));
    this.#payload = streamPayload(entry, job, (bytes) => this.#receive(bytes), pieceSize);
  }
  /** @type {(bytes: Uint8Array) => Task<void>} */
  *#receive(bytes) {
    this.#piece = bytes.slice();
    this.#job.progress.advance(bytes.length);
    yield;
  }
  /**
   * Runs the payload up to its next piece, or to its end.
   * @returns {Task<Uint8Array | undefined>}
   */
  *#next() {
    this.#job.member = this.#name;
    this.#piece = void 0;
    for (let step = this.#payload.next(); !step.done && !this.#piece; ) {
      let result;
      try {
        result = yield step.value;
      } catch (error) {
        step = this.#payload.throw(error);
        continue;
      }
      step = this.#payload.next(result);
    }
    return this.#piece;
  }
  /**
   * Reads until it holds a whole row. Call it only while rows remain.
   * @returns {Task<number>} how many it holds
   */
  *fill() {
    while (this.#held.length < this.#rowSize) {
      const start = this.#held.slice();
      const piece = (
        /** @type {Uint8Array} */
        yield* this.#next()
      );
      this.#held = start.length ? allocateBytes(start.length + piece.length) : piece;
      if (!start.length) continue;
      this.#held.set(start);
      this.#held.set(piece, start.length);
    }
    return this.#rowSize ? Math.floor(this.#held.length / this.#rowSize) : Infinity;
  }
  /** The bytes of some of the rows that it holds. @param {number} count */
  take(count) {
    const rows = this.#held.subarray(0, count * this.#rowSize);
    this.#held = this.#held.subarray(rows.length);
    return rows;
  }
  /**
   * Lets the payload end, which checks its checksum.
   * @returns {Task<void>}
   */
  *finish() {
    yield* this.#next();
  }
};

// js/formats/text/wasm.js
import embedded9 from "../../wasm/text.js";
var textModule = new Module(embedded9);
var READINGS = (
  /** @type {const} */
  [
    "exact",
    "rounded",
    "whole",
    "complex128",
    "int64",
    "uint64"
  ]
);
var EMPTY_ROWS = [void 0, "skip", "nan"];
var GUESS = -1;
var NO_COMMENT = 256;
var checkEncoding = (start) => textModule.begin().bytes(start).call("check_encoding").number();
function skipLines(text, count) {
  const reply = textModule.begin().bytes(text).number(count).call("skip_lines");
  return { size: reply.number(), lines: reply.number() };
}
function guessHeading(head, isWhole, { options, limits: limits2, label }) {
  const { delimiter, decimal, header, comment = "#", skipRows = 0, columns = [] } = options;
  const request = textModule.begin().bytes(head).number(isWhole).number(delimiter?.charCodeAt(0) ?? GUESS).number(decimal?.charCodeAt(0) ?? GUESS).number(header ?? GUESS).number(comment ? comment.charCodeAt(0) : NO_COMMENT).number(options.comment !== void 0).number(isTxtName(label)).number(EMPTY_ROWS.indexOf(options.emptyRows)).number(skipRows).number(limits2.members).number(columns.length);
  for (const column of columns) {
    if (typeof column === "string") request.number(true).text(column);
    else request.number(false).number(column);
  }
  const reply = request.call("guess");
  if (!reply.hasMore) return void 0;
  const dialect = reply.numbers();
  const [start, firstLine, isComplex] = [reply.number(), reply.number(), !!reply.number()];
  const marks = String.fromCharCode(reply.number(), reply.number());
  const [width, picks, textColumns] = [reply.number(), reply.numbers(), reply.numbers()];
  const names = reply.hasMore ? Array.from({ length: width }, () => reply.text()) : void 0;
  return {
    dialect,
    start,
    firstLine,
    isComplex,
    width: picks.length || width,
    columns: names && picks.length ? picks.map((position) => names[position]) : names,
    found: {
      delimiter: marks[0],
      decimal: (
        /** @type {'.' | ','} */
        marks[1]
      ),
      width,
      ...names && { names },
      textColumns
    }
  };
}
function readRows(text, dialect, maxLineBytes, tally, lastRow, reading) {
  const reply = textModule.begin().bytes(text).numbers(dialect).number(maxLineBytes).number(tally.rows).number(tally.lines).number(tally.rowBytes).number(tally.columnBytes).number(tally.quoteCount).number(tally.emptyLine).number(lastRow).number(reading ? READINGS.indexOf(reading.kind) : -1).number(!!reading?.saturate).call("read_rows");
  return {
    size: reply.number(),
    tally: {
      rows: reply.number(),
      lines: reply.number(),
      rowBytes: reply.number(),
      columnBytes: reply.number(),
      quoteCount: reply.number(),
      emptyLine: reply.number()
    },
    values: reply.bytes()
  };
}
function formatHeader(names, delimiter) {
  const request = textModule.begin().number(delimiter.charCodeAt(0)).number(names.length);
  for (const name of names) request.text(name);
  return request.call("format_header").bytes();
}
function formatCells(sheet, runs, turns2, itemsOf) {
  const request = textModule.begin().number(sheet.delimiter.charCodeAt(0)).number(sheet.keepsPoints).number(sheet.maySeemHeader && !sheet.written).number(sheet.isCsv).number(sheet.width).number(sheet.written).number(turns2).number(runs.length);
  for (const run of runs) {
    request.number(run.wide.key).number(run.count).bytes(itemsOf(run));
    sheet.written += turns2 * run.count;
  }
  return request.call("format_cells").bytes();
}

// js/formats/text/write.js
var RULES = { delimiter: oneOf(" ", ",", "	", ";", "|") };
var CELLS_PER_CALL = WINDOW / 16;
function delimiterOf({ options, label = "" }, isMatrix) {
  if (options.delimiter) return options.delimiter;
  if (/\.tsv$/i.test(label)) return "	";
  return isMatrix && !/\.csv$/i.test(label) ? " " : ",";
}
function checkLengths(entries) {
  if (!entries.length) throw new NpyError("argument", "there is no array to write as text");
  const odd = entries.find(({ shape }) => shape[0] !== entries[0].shape[0]);
  if (!odd) return;
  const shapes = [entries[0], odd].map(({ name, shape }) => `${quote(name)} ${showShape(shape)}`);
  throw new NpyError(
    "argument",
    `text holds one array, or several of one length as its columns, not ${shapes.join(" and ")}`,
    { hint: "choose arrays with `include`, or write .npz" }
  );
}
function gather2({ offset, count, widening }, rows, rowSize) {
  const rowCount = rows.length / rowSize;
  const view = { offset: 0, shape: [rowCount, count], strides: [rowSize, widening.from.size] };
  const items = gatherItems(widening, view, 0, rowCount * count, rows.subarray(offset));
  return (
    /** @type {Uint8Array} */
    items
  );
}
var Writer4 = class extends RawWriter {
  /** @type {Sheet} */
  #sheet = {
    delimiter: " ",
    keepsPoints: false,
    maySeemHeader: false,
    isCsv: false,
    width: 0,
    written: 0
  };
  /** @type {ReadonlyArray<string>} */
  #names = [];
  /** @type {Part[]} */
  #parts = [];
  /** Whether it is one array without fields, whose pieces need not end where its rows do. */
  #isPlain = false;
  /**
   * @param {Output} output
   * @param {Job} job
   */
  constructor(output, job) {
    super(output, job);
    checkOptions({ delimiter: job.options.delimiter }, RULES);
  }
  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const { job } = this;
    checkLengths(entries);
    const [{ dtype, shape, columns = [] }] = entries;
    const isPlain = this.#isPlain = entries.length === 1 && !dtype.fields;
    const parts = entries.map((entry) => {
      if (entries.length > 1) job.member = entry.name;
      const size = itemsPerRow(entry) * entry.dtype.itemSize;
      if (isPlain) return { names: columns, runs: [runOf(dtype, 0, 1)], size: dtype.itemSize };
      return { ...columnsOf(entry, entries.length > 1 ? entry.name : "", job), size };
    });
    if (entries.length > 1) job.member = void 0;
    this.#parts = parts;
    this.#names = parts.flatMap(({ names }) => names);
    checkNames(this.#names);
    const width = isPlain ? shape[1] ?? 1 : this.#names.length;
    if (!width && shape[0] !== 0)
      throw new NpyError(
        "unsupported",
        `text cannot hold rows with no columns, as in shape ${showShape(shape)}`
      );
    const delimiter = delimiterOf(job, isPlain && isNumeric(dtype));
    const isCsv = width > 1 ? delimiter !== " " : !isTxtName(job.label);
    this.#sheet = { ...this.#sheet, delimiter, keepsPoints: !isPlain, isCsv, width };
    return entries;
  }
  /** @type {FormatWriter['begin']} */
  *begin() {
    if (this.#names.some((name) => name.trim()))
      yield this.output.write(formatHeader(this.#names, this.#sheet.delimiter));
    else this.#sheet.maySeemHeader = this.#isPlain;
  }
  /** @type {FormatWriter['write']} */
  *write(bytes) {
    yield* this.#writeRows([bytes]);
  }
  /** @type {(entries: Entry[]) => Task<void>} */
  *writeInStep(entries) {
    yield* this.begin(entries[0], false);
    const feeds = entries.map(
      (entry, index) => new RowFeed(entry, this.#parts[index].size, this.job, entries.length)
    );
    for (let left = entries[0].shape[0] ?? 1; left > 0; ) {
      let count = left;
      for (const feed of feeds) count = Math.min(count, yield* feed.fill());
      this.job.member = void 0;
      yield* this.#writeRows(feeds.map((feed) => feed.take(count)));
      left -= count;
    }
    for (const feed of feeds) yield* feed.finish();
  }
  /**
   * @param {Uint8Array[]} pieces the same rows of each part; or any items of a plain array
   * @returns {Task<void>}
   */
  *#writeRows(pieces) {
    const parts = this.#parts;
    const sized = parts.findIndex(({ size }) => size);
    const total = pieces[sized].length / parts[sized].size;
    const widest2 = parts.reduce((most, { size }) => Math.max(most, size), 0);
    const cells = this.#isPlain ? 1 : this.#sheet.width;
    const step = Math.ceil(Math.min(CELLS_PER_CALL / cells, WINDOW / widest2));
    for (let start = 0; start < total; start += step) {
      const count = Math.min(step, total - start);
      const runs = parts.flatMap(({ runs: own, size }, index) => {
        const rows = pieces[index].subarray(start * size, (start + count) * size);
        return own.map(
          (run) => this.#isPlain ? { ...run, count, rows, size: rows.length } : { ...run, rows, size }
        );
      });
      const turns2 = this.#isPlain ? 1 : count;
      yield this.output.write(
        formatCells(this.#sheet, runs, turns2, (run) => gather2(run, run.rows, run.size))
      );
    }
  }
};

// js/api/shared/encode.js
function* encodeTask(writers, arrays, job, fallback) {
  const format2 = chooseFormat(job, fallback);
  const { Writer: Writer6 } = writers[format2] ?? {};
  if (!Writer6)
    throw new NpyError("argument", `this call does not write ${format2}`, {
      hint: "use `encodeText()`"
    });
  const sink = new MemorySink();
  const output = new Output(sink);
  yield* writeWith(new Writer6(output, job), inputEntries(arrays, format2, job), job);
  output.flush();
  return sink.join(output.position);
}
var encodeWith = (writers, arrays, job, fallback) => runSync(encodeTask(writers, arrays, job, fallback), job);

// js/api/shared/object-cells.js
function cellOf(value) {
  if (value === null || Number.isNaN(value)) return "";
  if (typeof value === "boolean") return String(+value);
  if (value === Infinity || value === -Infinity) return value < 0 ? "-inf" : "inf";
  if (typeof value !== "object") return String(value);
  if (value.shape?.length === 0) return runHelper("toStrings", (job) => stringsOf(value, job))[0];
  throw new NpyError("unsupported", "a cell cannot hold a Python list, dict or object");
}
function withObjectsAsCells(input) {
  if (!isOneArray(input)) {
    const named = namedArrays(input).map(([name, one]) => [
      name,
      isOneArray(one) ? withObjectsAsCells(one) : one
    ]);
    return (
      /** @type {T} */
      new Map(
        /** @type {[string, unknown][]} */
        named
      )
    );
  }
  const array = (
    /** @type {AnyArray & { mask?: ArrayLike<number> }} */
    input
  );
  if (array?.dtype !== "object" || !Array.isArray(array.data)) return input;
  const { data, shape, order, fields, mask } = array;
  if (fields) {
    const columnAt = (index) => runHelper("field", (job) => readField(
      /** @type {any} */
      array,
      index,
      job
    ));
    const columns = new Map(
      fields.map(({ name }, index) => [name, withObjectsAsCells(columnAt(index))])
    );
    return runHelper("fromColumns", (job) => joinColumns(columns, job));
  }
  const cells = data.map((value, index) => mask?.[index] ? "" : cellOf(value));
  return { data: cells, shape, order, dtype: cells.some(Boolean) ? "U" : "U1" };
}

// js/api/encode-text.js
var RULES2 = { ...WRITE_RULES, format: oneOf("text") };
function encodeText(arrays, options) {
  return encodeWith(
    { text: write_exports },
    withObjectsAsCells(arrays),
    new Job("encodeText", options, RULES2),
    "text"
  );
}

// js/formats/raw/write.js
var write_exports2 = {};
__export(write_exports2, {
  Writer: () => RawWriter
});

// js/formats/safetensors/write.js
var write_exports3 = {};
__export(write_exports3, {
  Writer: () => Writer5
});
var isPacked = ({ dtype }) => dtype.name === "float4_e2m1fn";
var storedSize = (entry) => payloadSize(entry) / (isPacked(entry) ? 2 : 1);
var Writer5 = class extends RawWriter {
  /** @type {Uint8Array | undefined} */
  #header;
  /** @type {NibblePacker | undefined} */
  #packer;
  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const { metadata } = this.job.options;
    const pairs = metadata && (metadata instanceof Map ? [...metadata] : Object.entries(metadata));
    if (pairs?.flat().some((text) => typeof text !== "string"))
      throw new NpyError("argument", "metadata must map strings to strings");
    const { header, ordered } = formatSafetensorsHeader(entries, pairs);
    this.#header = header.slice();
    this.output.reserve(entries.reduce((sum, entry) => sum + storedSize(entry), header.length));
    return ordered;
  }
  #writeHeader() {
    if (this.#header) this.output.write(this.#header);
    this.#header = void 0;
  }
  /** @type {FormatWriter['begin']} */
  *begin(entry) {
    this.#writeHeader();
    this.#packer = isPacked(entry) ? new NibblePacker() : void 0;
  }
  /** @type {FormatWriter['write']} */
  write(bytes, lasting) {
    return super.write(this.#packer?.pack(bytes) ?? bytes, lasting);
  }
  /** A file with no tensors still has its header. @type {FormatWriter['finish']} */
  *finish() {
    this.#writeHeader();
  }
};

// js/api/encode.js
var npz = {
  Writer: class extends Writer2 {
    /** @param {[Output, Job]} args */
    constructor(...[output, job]) {
      super(output, job, job.options.compress ? new Deflater(job) : void 0);
    }
  }
};
var WRITERS = { npy: write_exports4, npz, safetensors: write_exports3, raw: write_exports2 };
function encode(arrays, options) {
  return encodeWith(
    WRITERS,
    arrays,
    new Job("encode", options, WRITE_RULES),
    naturalFormat(arrays)
  );
}

// js/api/formats.js
var formats2 = FORMAT_NAMES.map((name) => {
  const { extensions, named = false, holds, writeOptions = [] } = FORMATS[name];
  return {
    name,
    extensions: [...extensions],
    named,
    writable: !!holds,
    writeOptions: [...writeOptions]
  };
});

// js/api/load-blob.js
var PART_BYTES = 8 << 20;
function* readBlob(source, job) {
  const { progress } = job;
  const cursor = cursorOf(source, job);
  const buffer = new Uint8Array(PART_BYTES);
  const parts = [];
  const advance = (byteCount) => (progress.expect(byteCount), progress.advance(byteCount));
  progress.foresee(source.size < Infinity ? source.size : source.sizeHint ?? 0);
  for (let byteCount = PART_BYTES; byteCount === PART_BYTES; ) {
    byteCount = yield* readInto(cursor, parts.length * PART_BYTES, buffer, advance);
    parts.push(new Blob([buffer.subarray(0, byteCount)]));
  }
  return new Blob(parts);
}
async function openAndReadBlob(input, job) {
  job.readsAll = true;
  const source = await openSource(input, job).catch(
    (error) => Promise.reject(explainFailure(error, job))
  );
  return runAsync(readBlob(source, job), job).finally(() => closeAll([source]));
}
var loadBlob = (input, options) => withSources([input], async () => {
  const { signal, onProgress, fetch: fetch2, requestInit: requestInit2 } = SOURCE_RULES;
  const given = new Job("loadBlob", options, { signal, onProgress, fetch: fetch2, requestInit: requestInit2 }).options;
  return retryAfterAppend(
    [input],
    given.signal,
    () => openAndReadBlob(input, new Job("loadBlob", given))
  );
});

// js/api/load.js
var MIN_FOR_WORKERS = 4 << 20;
var loadWith = (source, operation, options, read) => withSources([source], async () => {
  const frozenOptions = new Job(operation, options, LOAD_RULES).options;
  const { name, slice, take, signal } = frozenOptions;
  return retryAfterAppend([source], signal, async () => {
    const job = new Job(operation, frozenOptions);
    job.readsAll = (name ?? slice ?? take) === void 0;
    const { container, close } = await openFile(source, job);
    try {
      return await runAsync(read(container, job), job);
    } finally {
      await close();
    }
  });
});
async function load(source, options) {
  return loadWith(source, "load", options, readNamedMember);
}
function* readAll(container, job) {
  const deflated = [...container.members.values()].filter(
    ({ compression }) => compression === "deflate"
  );
  if (totalSize(deflated) < MIN_FOR_WORKERS) return yield* readAllMembers(container, job);
  const parallel = yield import("./parallel-F4GP6OYL.js");
  return yield* parallel.readAllInParallel(container, job);
}
async function loadAll(source, options) {
  return loadWith(source, "loadAll", options, readAll);
}

// js/api/open.js
var OPENING_OPTIONS = ["format", "shape", "recover", "fetch", "requestInit", "requireRanges"];
var PER_READ_RULES = Object.fromEntries(
  Object.entries(READ_RULES).filter(([key]) => !OPENING_OPTIONS.includes(key))
);
var POSITIVE = ["a positive whole number", (value) => isSize(value) && value > 0];
var SEED = ["a whole number, to use as a seed", isSize];
var NAMES = [
  "a list of different names",
  (names) => Array.isArray(names) && names.length > 0 && new Set(names.filter((name) => typeof name === "string")).size === names.length
];
var BATCH_RULES = {
  ...PER_READ_RULES,
  rows: POSITIVE,
  count: POSITIVE,
  shuffle: SEED,
  names: NAMES
};
var LIST_RULES = { name: READ_RULES.name, signal: READ_RULES.signal, expand: BOOLEAN };
function* readInfo(member, job) {
  const { layout } = yield* member.locate(job, "header");
  const dtype = storedDtype(layout, job, true);
  return {
    name: member.name,
    dtype: dtype.hasObjects ? "object" : dtype.name,
    kind: dtype.hasObjects ? "object" : dtype.kind,
    shape: layout.shape.slice(),
    order: isFortran(layout) ? "F" : "C",
    size: countOf(layout.shape),
    itemSize: dtype.itemSize,
    bytes: dtype.hasObjects ? member.size : layout.size,
    storedBytes: member.storedSize,
    compression: member.compression,
    ...dtype.fields && { fields: describeFields(dtype.fields) },
    ...member.quantization && { quantization: member.quantization },
    ...structuredClone(member.table)
  };
}
function* describeListed({ array, member, parts, error }, job) {
  const { name } = array;
  const origin = { name, ...parts && { pickle: member.name } };
  try {
    if (error) throw error;
    return { ...origin, info: yield* readInfo(name === member.name ? member : array, job) };
  } catch (cause) {
    if (!(cause instanceof NpyError) || job.options.signal?.aborted) throw cause;
    return { ...origin, error: (
      /** @type {any} */
      job.explain(cause)
    ) };
  }
}
var ArrayFile = class {
  #file;
  #label;
  #defaults;
  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {Set<{ close(): void, end(): Promise<void> }>} */
  #jobs = /* @__PURE__ */ new Set();
  /** @type {Set<Promise<unknown>>} */
  #running = /* @__PURE__ */ new Set();
  /** The jobs of a stream share its one cursor, so they take turns. */
  #turns = new Queue();
  /**
   * @param {Awaited<ReturnType<typeof openFile>>} file
   * @param {Job} job
   */
  constructor(file, job) {
    this.#file = file;
    this.#label = job.label;
    this.#defaults = job.options;
    this.format = file.container.format;
    this.metadata = Object.fromEntries(file.container.metadata ?? []);
    this.files = file.container.files ?? [];
    this.skipped = file.container.skipped ?? [];
  }
  get names() {
    return [...this.#file.container.members.keys()];
  }
  /**
   * Starts a job that stops at the caller's signal, or when the file is closed.
   * @param {string} operation
   * @param {ReadOptions | undefined} options
   * @param {Record<string, Rule>} rules
   */
  #begin(operation, options, rules) {
    const given = new Job(operation, options, rules).options;
    const merged = withOverrides(this.#defaults, given);
    const stop = new AbortController();
    const job = new Job(operation, {
      ...merged,
      limits: withOverrides(this.#defaults.limits ?? {}, given.limits),
      signal: merged.signal ? AbortSignal.any([stop.signal, merged.signal]) : stop.signal
    });
    job.label = this.#label;
    job.isOnOpenFile = true;
    const close = () => stop.abort(job.explain(new NpyError("argument", "the file is closed")));
    if (this.#closed) close();
    const end = async () => {
      this.#jobs.delete(entry);
      await closeCursors(job);
    };
    const entry = { close, end };
    this.#jobs.add(entry);
    return { job, end };
  }
  /**
   * @template T
   * @param {Task<T>} task
   * @param {Job} job
   */
  async #drive(task, job) {
    const { source } = this.#file;
    const { signal } = job.options;
    const running = source.once ? takeTurn(this.#turns, () => (source.cursor(job), drive(task, job)), signal) : drive(task, job);
    this.#running.add(running);
    try {
      const result = await running;
      signal?.throwIfAborted();
      return result;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      this.#running.delete(running);
    }
  }
  /**
   * Lends the file to another call, as a job that `close` ends.
   * @param {string} operation
   * @param {ReadOptions | undefined} options
   */
  [BORROW](operation, options) {
    const { job, end } = this.#begin(operation, options, PER_READ_RULES);
    const run = (task) => this.#drive(task, job);
    return { ...this.#file, job, run, close: end };
  }
  /** @param {string} [name] */
  async info(name) {
    const { job, end } = this.#begin("info", { name }, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      return yield* readInfo(yield* findMember(container, job.options.name, job), job);
    }
    return this.#drive(task(), job).finally(end);
  }
  /** @param {string} [name] */
  async parts(name) {
    const { job, end } = this.#begin("parts", { name }, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      const parts = yield* partsOf(container, yield* findMember(container, name, job), job);
      return {
        names: [...parts?.members.keys() ?? []],
        metadata: Object.fromEntries(parts?.metadata ?? [])
      };
    }
    return this.#drive(task(), job).finally(end);
  }
  /** @param {ListArraysOptions} [options] */
  listArrays(options) {
    return this.#listArrays(freezeOptions(options));
  }
  /**
   * @param {ListArraysOptions | undefined} options
   * @returns {AsyncGenerator<ListedArray, void, void>}
   */
  async *#listArrays(options) {
    const { job, end } = this.#begin("listArrays", options, LIST_RULES);
    const { container } = this.#file;
    const { name, expand = true } = options ?? {};
    try {
      const { listArrays: listArrays2 } = await import("./list-arrays-I7I3IBJK.js");
      const only = name === void 0 ? void 0 : await this.#drive(findMember(container, name, job), job);
      const next = listArrays2(container, job, { only, shouldExpand: () => expand });
      const task = function* () {
        const listed = yield* next();
        return listed && (yield* describeListed(listed, job));
      };
      for (let array; array = await this.#drive(task(), job); ) yield array;
    } finally {
      await end();
    }
  }
  async object() {
    const { job, end } = this.#begin("object", void 0, PER_READ_RULES);
    const { container } = this.#file;
    function* task() {
      if (container.object) return yield* container.object(job);
      const array = yield* readNamedMember(container, job);
      if (array.dtype !== "object")
        throw new NpyError("argument", "the file holds no pickle", { hint: "use `read()`" });
      return array.shape.length ? array : array.data[0];
    }
    return this.#drive(task(), job).finally(end);
  }
  /** @param {ReadOptions} [options] */
  async read(options) {
    const { job, end } = this.#begin("read", options, PER_READ_RULES);
    const array = await this.#drive(readNamedMember(this.#file.container, job), job).finally(end);
    job.progress.complete();
    return array;
  }
  /** A generator's body does not run until its first `next`. @param {BatchOptions} options */
  batches(options) {
    return this.#readBatches(freezeOptions(options));
  }
  /**
   * @param {BatchOptions} options
   * @returns {AsyncGenerator<AnyArray | Map<string, AnyArray>, void, void>}
   */
  async *#readBatches(options) {
    const { job, end } = this.#begin("batches", options, BATCH_RULES);
    const { container } = this.#file;
    try {
      const { planBatches } = await import("./batches-67MVREAT.js");
      const next = await this.#drive(planBatches(container, job, options ?? {}), job);
      for (let batch; batch = await this.#drive(next(), job); ) yield batch;
      job.progress.complete();
    } finally {
      await end();
    }
  }
  close() {
    return this.#closed ??= this.#close();
  }
  async #close() {
    for (const job of this.#jobs) job.close();
    await Promise.allSettled(this.#running);
    await Promise.all([...this.#jobs].map((job) => job.end()));
    await this.#file.close();
  }
  [ASYNC_DISPOSE]() {
    return this.close();
  }
};
async function openArrayFile(source, job) {
  const file = await openFile(source, job);
  try {
    await drive(scanHeaders(file.container, file.source, job), job);
    await closeCursors(job);
  } catch (error) {
    await file.close();
    throw error;
  }
  return new ArrayFile(file, job);
}
var open = (source, options) => withSources([source], async () => {
  const given = new Job("open", options, LOAD_RULES).options;
  return retryAfterAppend(
    [source],
    given.signal,
    () => openArrayFile(source, new Job("open", given))
  );
});

// js/io/lazy-cursor.js
var LazyCursor = class {
  #lend;
  /** @type {Iterable<[number, number]> | undefined} */
  #plan;
  /**
   * @param {number} size
   * @param {number} gap
   * @param {Lend} lend
   * @param {() => unknown} [close]
   */
  constructor(size, gap, lend, close) {
    this.size = size;
    this.gap = gap;
    this.close = close;
    this.#lend = (action) => lend((cursor) => {
      if (this.#plan) cursor.plan?.(this.#plan);
      this.#plan = void 0;
      return action(cursor);
    });
  }
  /** @type {Cursor['read']} */
  read(position, length, until) {
    return this.#lend((cursor) => cursor.read(position, length, until));
  }
  /** @type {Cursor['readSome']} */
  readSome(position, target, until) {
    return this.#lend((cursor) => cursor.readSome(position, target, until));
  }
  /** @type {NonNullable<Cursor['take']>} */
  take(position, length) {
    return this.#lend(function* (cursor) {
      return cursor.take && (yield* cursor.take(position, length));
    });
  }
  /** @type {NonNullable<Cursor['plan']>} */
  plan(ranges) {
    this.#plan = ranges;
  }
};

// js/io/pooled-source.js
var MAX_DESCRIPTORS = 24;
var MAX_CURSORS = 16;
var openSources = /* @__PURE__ */ new Set();
var sourcesByJob = /* @__PURE__ */ new WeakMap();
var descriptorQueue = new Queue();
var onIdle;
var acquireDescriptor = (reference) => descriptorQueue.run(async () => {
  while (openSources.size >= MAX_DESCRIPTORS) {
    const idle = openSources.values().find((it) => !it.deref()?.readCount);
    if (idle) openSources.delete(idle);
    await (idle ? idle.deref()?.close() : new Promise((resolve) => onIdle = resolve));
  }
  openSources.add(reference);
});
var PooledSource = class {
  size = 0;
  /** The number of reads in progress. */
  readCount = 0;
  /** @type {ByteSource['remote']} */
  remote;
  /** @type {ByteSource['sibling']} */
  sibling;
  /** @type {ByteSource['checkUnchanged']} */
  checkUnchanged;
  /** @type {ByteSource['reopen']} */
  reopen;
  #open;
  #isLocal;
  #reference = new WeakRef(this);
  #gap = 0;
  /** @type {Promise<ByteSource> | undefined} */
  #opening;
  /** @type {ByteSource | undefined} */
  #source;
  /** @type {Map<Job, Cursor>} */
  #cursors = /* @__PURE__ */ new Map();
  /**
   * @param {(job: Job) => Promise<ByteSource>} open
   * @param {boolean} isLocal whether opening it may need a descriptor
   */
  constructor(open3, isLocal) {
    this.#open = open3;
    this.#isLocal = isLocal;
  }
  /** Opens it for the first time, which fixes its size and version. @param {Job} job */
  *start(job) {
    yield* this.#withCursor(job, function* () {
    });
    return this;
  }
  /** @param {Job} job */
  async #activate(job) {
    if (this.#isLocal) await acquireDescriptor(this.#reference);
    try {
      const source = await (this.reopen ?? this.#open)(job);
      const { size, remote, reopen, sibling, checkUnchanged } = source;
      if (!this.reopen) Object.assign(this, { size, remote, reopen, sibling, checkUnchanged });
      if (!reopen) this.#releaseDescriptor();
      return this.#source = source;
    } catch (error) {
      this.#opening = void 0;
      this.#releaseDescriptor();
      throw error;
    }
  }
  #releaseDescriptor() {
    openSources.delete(this.#reference);
    onIdle?.();
  }
  /** @type {<T>(job: Job, action: (cursor: Cursor) => Task<T>) => Task<T>} */
  *#withCursor(job, action) {
    this.readCount++;
    try {
      const source = this.#source ?? (yield this.#opening ??= this.#activate(job));
      if (openSources.delete(this.#reference)) openSources.add(this.#reference);
      return yield* action(this.#cursors.get(job) ?? this.#addCursor(source, job));
    } finally {
      if (!--this.readCount) onIdle?.();
    }
  }
  /** @type {(source: ByteSource, job: Job) => Cursor} */
  #addCursor(source, job) {
    const sources = sourcesByJob.get(job) ?? /* @__PURE__ */ new Set();
    sourcesByJob.set(job, sources.add(this));
    const [oldest] = sources;
    if (sources.size > MAX_CURSORS) oldest.#closeCursor(job);
    const cursor = source.cursor(job);
    this.#cursors.set(job, cursor);
    this.#gap = cursor.gap;
    return cursor;
  }
  /** @param {Job} job */
  #closeCursor(job) {
    const cursor = this.#cursors.get(job);
    this.#cursors.delete(job);
    sourcesByJob.get(job)?.delete(this);
    return closeAll(cursor ? [cursor] : []);
  }
  /** @param {Job} job */
  cursor(job) {
    return new LazyCursor(
      this.size,
      job.readsAll && this.remote ? Infinity : this.#gap,
      (action) => this.#withCursor(job, action),
      () => this.#closeCursor(job)
    );
  }
  /** A later read opens it again. */
  async close() {
    const source = this.#source;
    this.#source = this.#opening = void 0;
    this.#releaseDescriptor();
    await Promise.all([...this.#cursors.keys()].map((job) => this.#closeCursor(job)));
    await closeAll(source ? [source] : []);
  }
};

// js/api/pack.js
var PACK_RULES = {
  ...COMMON_RULES,
  compress: WRITE_RULES.compress,
  metadata: WRITE_RULES.metadata,
  storedAs: [
    "a dtype, or an object of them",
    (value) => typeof value === "string" || describe(value) === "Object" && Object.values(value).every((dtype) => typeof dtype === "string")
  ],
  overwrite: BOOLEAN,
  read: OBJECT
};
var { limits, fetch, requestInit } = SOURCE_RULES;
var PACK_READ_RULES = { limits, fetch, requestInit };
function* entryOf(fileName, source, verbatim, job) {
  const isNpy = fileName.endsWith(NPY_SUFFIX);
  const layout = isNpy || !verbatim ? yield* readNpyLayout(cursorOf(source, job), 0, job) : void 0;
  if (!layout && isNpy)
    throw new NpyError("format", "the file is named .npy, but does not start like one");
  const taken = verbatim ? bytesLayout(source.size) : layout;
  if (!taken || taken.dtype.hasObjects)
    throw new NpyError("unsupported", "only a .npy without pickles can go into safetensors", {
      hint: "use .npz"
    });
  const container = new NpyContainer(source, taken);
  if (!verbatim && (yield* container.discover(job)))
    throw new NpyError("unsupported", "the file holds several arrays, one after another", {
      hint: "use `convert()`"
    });
  if (!verbatim && taken.offset + taken.size < source.size)
    throw new NpyError("format", "the file has more data than its header says", {
      hint: "mend it first, with `convert()` and `recover: true`"
    });
  const name = isNpy && !verbatim ? fileName.slice(0, -NPY_SUFFIX.length) : fileName;
  const entry = storedEntry(container, new PlainMember(name, source, taken), taken, job);
  if (entry.dtype.name === "V1")
    throw new NpyError("unsupported", "a .npy does not say which 8-bit float V1 is", {
      hint: "name it with `storedAs`"
    });
  return { ...fitted(entry, "safetensors", job), verbatim };
}
async function packFiles(inputs, target, options) {
  const job = new Job(
    "pack",
    /** @type {{}} */
    options,
    PACK_RULES
  );
  const storedAs = options?.storedAs;
  const read = new Job("pack", options?.read, PACK_READ_RULES).options;
  const readJob = new Job("pack", { ...read, signal: options?.signal });
  const sources = /* @__PURE__ */ new Map();
  const resources = [];
  job.label = labelOfTarget(target);
  function* write(output) {
    if (describe(inputs) !== "Map" && describe(inputs) !== "Object")
      throw new NpyError(
        "argument",
        `expected a Map or an object of files, not ${describe(inputs)}`
      );
    const format2 = chooseFormat(job, "npz");
    if (format2 !== "npz" && format2 !== "safetensors")
      throw new NpyError("argument", `an archive is npz or safetensors, not ${format2}`);
    if (storedAs && format2 === "npz")
      throw new NpyError("argument", "the format is npz", {
        hint: "`storedAs` is for safetensors"
      });
    const entries = [];
    for (const [fileName, input] of namedArrays(inputs)) {
      job.member = fileName;
      const fileOptions = {
        ...readJob.options,
        storedAs: typeof storedAs === "object" ? storedAs[fileName] : storedAs
      };
      readJob.options = fileOptions;
      let source = sources.get(input);
      if (!source) {
        const pooled = new PooledSource(() => openSource(input, readJob), true);
        resources.push(pooled);
        sources.set(input, source = yield* seekable(yield* pooled.start(readJob), readJob));
      }
      const entry = yield* entryOf(fileName, source, format2 === "npz", readJob);
      entries.push({
        ...entry,
        open() {
          readJob.options = fileOptions;
          return entry.open(job);
        }
      });
    }
    job.member = void 0;
    checkDistinct(entries.map(({ name }) => name));
    yield* writeFile(output, format2, entries, job);
  }
  const plan3 = await replaceTarget(target, job, write, { overwrite: options?.overwrite }).finally(
    () => closeAll(resources)
  );
  return { replacedFiles: plan3.replaced, removedFiles: plan3.deleted };
}
var pack2 = (inputs, target, options) => {
  const pairs = /^(Map|Object)$/.test(describe(inputs)) ? pairsOf(inputs) : void 0;
  const files = pairs && new Map(pairs.map(([name, source]) => [name, copySource(source)]));
  const sources = [...files?.values() ?? []];
  const frozen = freezeOptions(options);
  target = copyTarget(target);
  return runTransfer(
    sources,
    target,
    frozen?.signal,
    () => packFiles(files ?? inputs, target, frozen)
  );
};

// js/api/parse.js
function refuseFormat(name) {
  throw new NpyError(
    "unsupported",
    `this is ${name === "shards" ? "JSON, perhaps an index of shards" : `a ${name} file`}`,
    {
      hint: name === "text" ? "use `parseText()`" : "use `load()`, `loadAll()` or `open()`"
    }
  );
}
function* readBytes(bytes, job, read) {
  const region = toBytes(bytes);
  if (!region)
    throw new NpyError(
      "argument",
      `expected an ArrayBuffer or a view of one, not ${describe(bytes)}`,
      { hint: "use `load()` for other sources" }
    );
  return yield* read(yield* openContainer(new MemoryCursor(region), job, refuseFormat), job);
}
function parseReady(bytes) {
  try {
    const region = (
      /** @type {Uint8Array} */
      toBytes(bytes)
    );
    const prefix = region.length <= PREFIX ? region : region.subarray(0, PREFIX);
    const layout = parseNpyHeader(prefix, region.length, DEFAULT_LIMITS);
    return typeof layout === "object" && readyArray(layout, region);
  } catch {
    return void 0;
  }
}
function parse(bytes, options) {
  const array = options === void 0 && parseReady(bytes);
  if (array) return array;
  const job = new Job("parse", options, READ_RULES);
  return runSync(readBytes(bytes, job, readNamedMember), job);
}
function parseAll(bytes, options) {
  const job = new Job("parseAll", options, READ_RULES);
  return runSync(readBytes(bytes, job, readAllMembers), job);
}

// js/formats/text/lines.js
var LF = 10;
var CR = 13;
var MIN_READ = 4096;
var COPIES = 8;
var ALWAYS_HELD = 1 << 20;
var LineReader = class {
  /** How far the caller expects to read, if it knows. */
  until = 0;
  hasEnded = false;
  #cursor;
  #job;
  #origin;
  #buffer = new Uint8Array();
  /** Within the buffer: the first byte not consumed, the end of the whole lines, and of all bytes. */
  #start = 0;
  #whole = 0;
  #end = 0;
  /**
   * @param {Pick<Cursor, 'readSome'>} cursor
   * @param {number} position
   * @param {Job} job
   */
  constructor(cursor, position, job) {
    this.#cursor = cursor;
    this.#job = job;
    this.position = this.#origin = position;
  }
  /** The whole lines that have been read and not consumed. */
  get lines() {
    return this.#buffer.subarray(this.#start, this.#whole);
  }
  /** Those, and the start of the next line. */
  get held() {
    return this.#buffer.subarray(this.#start, this.#end);
  }
  /** @param {number} size */
  consume(size) {
    this.#start += size;
    this.position += size;
  }
  /** @param {number} size */
  #makeRoom(size) {
    if (this.#end + size <= this.#buffer.length) return;
    const { held } = this;
    if (held.length + size > this.#buffer.length) {
      const most = Math.max(ALWAYS_HELD, this.#job.limits.decodedBytes / COPIES);
      checkLimit("the text that is held at once", held.length, Math.floor(most), "decodedBytes");
      this.#buffer = allocateBytes(2 * held.length + size + MIN_READ);
    }
    this.#buffer.set(held);
    this.#whole -= this.#start;
    this.#end -= this.#start;
    this.#start = 0;
  }
  /**
   * Reads once more.
   * @param {number} [maxSize]
   * @returns {Task<void>}
   */
  *readMore(maxSize = WINDOW) {
    const next = this.position + this.#end - this.#start;
    const until = next < this.until ? this.until : 2 * next - this.#origin + MIN_READ;
    const size = Math.min(maxSize, until - next);
    this.#makeRoom(size);
    const count = yield* this.#cursor.readSome(
      next,
      this.#buffer.subarray(this.#end, this.#end + size),
      until
    );
    const from = Math.max(this.#whole, this.#end - 1);
    const fresh = this.#buffer.subarray(from, this.#end += count);
    const lineEnd = fresh.lastIndexOf(LF) + 1 || fresh.subarray(0, -1).lastIndexOf(CR) + 1;
    this.hasEnded = !count;
    if (this.hasEnded) this.#whole = this.#end;
    else if (lineEnd) this.#whole = from + lineEnd;
    else
      checkLimit(
        "the length of a line",
        this.#end - this.#whole - 1,
        this.#job.limits.lineBytes,
        "lineBytes"
      );
    yield;
  }
  /**
   * Reads until there are lines. False at the end.
   * @returns {Task<boolean>}
   */
  *fill() {
    while (this.#start >= this.#whole && !this.hasEnded) yield* this.readMore();
    return this.#start < this.#whole;
  }
  /**
   * @param {number} count
   * @returns {Task<void>}
   */
  *skipLines(count) {
    while (count > 0 && (yield* this.fill())) {
      const { size, lines } = skipLines(this.lines, count);
      this.consume(size);
      count -= lines;
    }
  }
};

// js/formats/text/row-reader.js
var parsedDtype = ({ kind }) => dtypeNamed(kind === "int64" || kind === "uint64" || kind === "complex128" ? kind : "float64");
var RowReader = class extends LineReader {
  #dialect;
  #limits;
  /**
   * @param {Table} table
   * @param {Place} place
   * @param {Job} job
   */
  constructor(table, { position, tally }, job) {
    super(table.cursor(job), position, job);
    this.#dialect = table.heading.dialect;
    this.#limits = job.limits;
    this.tally = tally;
  }
  /**
   * Goes some of the way to `lastRow`.
   * @param {number} lastRow
   * @param {Reading} [reading] without one, rows are only counted
   * @returns {Task<Uint8Array | undefined>} values in wasm memory, or undefined if it can go no further
   */
  *step(lastRow, reading) {
    if (this.tally.rows >= lastRow || !(yield* this.fill())) return void 0;
    const { size, tally, values } = readRows(
      this.lines,
      this.#dialect,
      this.#limits.lineBytes,
      this.tally,
      lastRow,
      reading
    );
    this.consume(size);
    this.tally = tally;
    return values;
  }
  /**
   * @param {number} row
   * @returns {Task<void>}
   */
  *skipTo(row) {
    while (yield* this.step(row)) ;
  }
};
var ValueCursor = class {
  #table;
  #reading;
  #job;
  #rowSize;
  #rowBytes;
  /** @type {RowReader | undefined} */
  #rows;
  /** Values that were parsed beyond the last read, and their position. */
  #rest = new Uint8Array();
  #restStart = 0;
  #spare = new Uint8Array();
  /**
   * @param {Table} table
   * @param {number} rowCount
   * @param {Reading} reading
   * @param {Job} job
   * @param {number} [rowBytes] the width of every row, or 0
   */
  constructor(table, rowCount, reading, job, rowBytes = table.counted.tally.rowBytes) {
    this.#rowBytes = rowBytes;
    this.#table = table;
    this.#reading = reading;
    this.#job = job;
    this.#rowSize = table.heading.width * parsedDtype(reading).itemSize;
    this.size = rowCount * this.#rowSize;
    this.gap = table.isSeekable ? Math.max(this.#rowSize, table.cursor(job).gap) : Infinity;
  }
  /** @type {Cursor['read']} */
  *read(position, length, until = 0) {
    if (length > this.#spare.length) this.#spare = allocateBytes(length);
    const target = this.#spare.subarray(0, length);
    const readSome = (at, rest, end) => this.readSome(at, rest, Math.max(end, until));
    return target.subarray(
      0,
      yield* readInto(
        /** @type {Cursor} */
        { readSome },
        position,
        target
      )
    );
  }
  /** @type {Cursor['readSome']} */
  *readSome(position, target, until) {
    if (position >= this.size) return 0;
    const offset = position - this.#restStart;
    if (offset >= 0 && offset < this.#rest.length) {
      const held = this.#rest.subarray(offset, offset + target.length);
      target.set(held);
      return held.length;
    }
    const rowSize = this.#rowSize;
    const row = Math.floor(position / rowSize);
    const rows = yield* this.#readerAt(row, Math.ceil(until / rowSize));
    const lastRow = Math.ceil((position + target.length) / rowSize);
    let values = yield* rows.step(lastRow, this.#reading);
    while (values?.length === 0) values = yield* rows.step(lastRow, this.#reading);
    if (!values) return 0;
    if (this.#rowBytes && rows.position !== Math.min(rows.tally.rows * this.#rowBytes, this.#table.size))
      throw new NpyError("format", "the rows are not where they were; the file may have changed");
    values = values.subarray(position - row * rowSize);
    const count = Math.min(values.length, target.length);
    target.set(values.subarray(0, count));
    this.#rest = values.slice(count);
    this.#restStart = position + count;
    return count;
  }
  /** @type {(row: number, lastRow: number) => Task<RowReader>} */
  *#readerAt(row, lastRow) {
    const table = this.#table;
    const rowBytes = this.#rowBytes;
    const place = rowBytes ? table.fixedPlace(row, rowBytes) : table.placeBefore(row);
    let rows = this.#rows;
    const hasLeftOff = rows && rows.tally.rows <= row && place.position <= rows.position + rows.held.length;
    if (!rows || !hasLeftOff) rows = this.#rows = new RowReader(table, place, this.#job);
    rows.until = rowBytes ? lastRow * rowBytes : table.positionAfter(lastRow);
    yield* rows.skipTo(row);
    return rows;
  }
};

// js/formats/text/seek.js
var FIRST_TAIL_BYTES = 4096;
var PROBES = 32;
var ROWS_PER_PROBE = 4;
var VAST = 2 ** 50;
function reachOf(slice, width) {
  const [short, long] = [VAST, 2 * VAST].map((rowCount) => {
    const table = { offset: 0, shape: [rowCount, width], strides: [1, 0] };
    const { offset, shape, strides } = sliceView(table, slice);
    const span = shape.reduce((sum, length, axis) => sum + (length - 1) * strides[axis], 0);
    return { low: offset + Math.min(0, span), high: offset + Math.max(0, span), shape };
  });
  if (short.shape.includes(0) || `${short.shape}` !== `${long.shape}`) return {};
  return short.low === long.low ? { first: short.high + 1 } : { last: VAST - short.low };
}
function* seekTail(table, count, job) {
  function* readerAfter(position) {
    const rows = new RowReader(table, { ...table.start, position }, job);
    rows.until = table.size;
    yield* rows.skipLines(1);
    return rows;
  }
  for (let size = FIRST_TAIL_BYTES; size < table.size; ) {
    const counter = yield* readerAfter(table.size - size);
    yield* counter.skipTo(Infinity);
    if (counter.tally.quoteCount % 2) return void 0;
    const found = counter.tally.rows;
    if (found >= count) {
      const rows = yield* readerAfter(table.size - size);
      yield* rows.skipTo(found - count);
      return rows;
    }
    size = Math.ceil(size * Math.max(2, found && 1.25 * count / found));
  }
  return void 0;
}
function* probeRowBytes(table, job) {
  yield* table.count(1, job);
  const { rowBytes } = table.counted.tally;
  const count = table.size / rowBytes;
  if (!Number.isInteger(count) || count <= PROBES * ROWS_PER_PROBE) return 0;
  for (let probe = 1; probe <= PROBES; probe++) {
    const row = Math.floor(probe * count / PROBES) - ROWS_PER_PROBE;
    const place = table.fixedPlace(row, rowBytes);
    const rows = new RowReader(table, { ...place, position: place.position - 1 }, job);
    rows.until = place.position + ROWS_PER_PROBE * rowBytes;
    yield* rows.skipLines(1);
    yield* rows.skipTo(row + ROWS_PER_PROBE);
    if (!rows.tally.rowBytes || rows.position !== rows.until) return 0;
  }
  return rowBytes;
}

// js/formats/text/table.js
var HEAD_BYTES = 32 << 10;
var PLACE_SPACING = 64 << 10;
var Table = class _Table {
  #source;
  /** The first row's position in the file. */
  offset;
  /** The first row's position in the source, which may be a copy of a stream from there on. */
  #base;
  /** What was read past that to guess the dialect. A stream could not give it again. */
  #head;
  /** In order. The last is as far as rows have been counted. @type {Place[]} */
  #places;
  isCounted = false;
  /**
   * @param {ByteSource} source
   * @param {Heading} heading
   * @param {number} offset
   * @param {Uint8Array} head
   */
  constructor(source, heading, offset, head) {
    this.#source = source;
    this.offset = this.#base = offset;
    this.#head = head;
    this.heading = heading;
    const lines = Math.max(0, heading.firstLine - 1);
    this.start = {
      position: 0,
      tally: { rows: 0, lines, rowBytes: 0, columnBytes: 0, quoteCount: 0, emptyLine: 0 }
    };
    this.#places = [this.start];
  }
  /**
   * @param {ByteSource} source
   * @param {Job} job
   * @returns {Task<Table>}
   */
  static *open(source, job) {
    const cursor = cursorOf(source, job);
    const reader = new LineReader(cursor, checkEncoding(yield* cursor.read(0, PREFIX)), job);
    reader.until = HEAD_BYTES;
    yield* reader.skipLines(job.options.skipRows ?? 0);
    for (let size = HEAD_BYTES; ; size *= 2) {
      while (reader.held.length < size && !reader.hasEnded)
        yield* reader.readMore(size - reader.held.length);
      const isWhole = reader.hasEnded && reader.held.length < size;
      const heading = guessHeading(linesWithin(reader.lines, size), isWhole, job);
      if (heading) {
        job.budget.charge(0, (heading.found.names?.length ?? 0) + heading.found.textColumns.length);
        reader.consume(heading.start);
        return new _Table(source, heading, reader.position, reader.held.slice());
      }
      checkLimit(
        "the size of the text above the second row",
        size,
        Math.max(DEFAULT_LIMITS.lineBytes, 4 * job.limits.lineBytes),
        "lineBytes"
      );
    }
  }
  /** Infinity for a stream or gzip. */
  get size() {
    return this.#source.size - this.#base;
  }
  get isSeekable() {
    return this.size < Infinity;
  }
  get isStream() {
    return !!this.#source.once;
  }
  get isInMemory() {
    return this.#source instanceof MemoryCursor;
  }
  /** How far counting has got. */
  get counted() {
    return this.#places[this.#places.length - 1];
  }
  /**
   * @param {Job} job
   * @returns {Pick<Cursor, 'gap' | 'readSome'>}
   */
  cursor(job) {
    const [source, offset, head] = [this.#source, this.#base, this.#head];
    const cursor = cursorOf(source, job);
    return {
      gap: cursor.gap,
      *readSome(position, target, until) {
        const held = head.subarray(position, position + target.length);
        target.set(held);
        if (held.length || offset + position >= source.size) return held.length;
        return yield* cursor.readSome(offset + position, target, offset + until);
      }
    };
  }
  /**
   * Damage to gzip data spreads, so a part of it is returned only after this check.
   * @param {Job} job
   * @param {RowReader} [rows] of a stream, which can be checked only by reading on to its end
   * @returns {Task<void>}
   */
  *verifyChecksum(job, rows) {
    const cursor = cursorOf(this.#source, job);
    if (!cursor.isUnverified || job.options.verify === false) return;
    if (rows) yield* rows.skipLines(Infinity);
    else if (cursor.verify) yield* cursor.verify();
  }
  /**
   * Counts rows, without parsing them, until there are at least `wanted`. To read them after that,
   * a stream must first be copied to memory.
   * @param {number} wanted
   * @param {Job} job
   * @returns {Task<number>} how many of them there are
   */
  *count(wanted, job) {
    if (this.isStream) {
      const cursor = (
        /** @type {Cursor} */
        this.cursor(job)
      );
      this.#source = yield* seekable({ ...this.#source, cursor: () => cursor }, job);
      this.#base = 0;
    }
    const rows = new RowReader(this, this.counted, job);
    if (wanted === Infinity) rows.until = Infinity;
    while (!this.isCounted && this.counted.tally.rows < wanted) {
      if (yield* rows.step(Infinity)) this.#remember(rows);
      else this.isCounted = true;
    }
    return Math.min(wanted, this.counted.tally.rows);
  }
  /** Another job may have counted further meanwhile. @param {Place} place */
  #remember({ position, tally }) {
    const places = this.#places;
    if (position <= this.counted.position) return;
    if (places.length > 1 && this.counted.position - places[places.length - 2].position < PLACE_SPACING)
      places.pop();
    places.push({ position, tally });
  }
  /** The index of the last place that is not past a row. @param {number} row */
  #indexBefore(row) {
    let [low, high] = [0, this.#places.length - 1];
    while (low < high) {
      const middle = low + high + 1 >> 1;
      if (this.#places[middle].tally.rows <= row) low = middle;
      else high = middle - 1;
    }
    return low;
  }
  /**
   * Where a row starts, if all rows have this width.
   * @param {number} row
   * @param {number} rowBytes
   * @returns {Place}
   */
  fixedPlace(row, rowBytes) {
    const { tally } = this.start;
    return {
      position: row * rowBytes,
      tally: { ...tally, rows: row, lines: tally.lines + row, rowBytes }
    };
  }
  /** The nearest known place at or before a counted row. @param {number} row */
  placeBefore(row) {
    return this.#places[this.#indexBefore(row)];
  }
  /** A position by which this many counted rows have ended. @param {number} rowCount */
  positionAfter(rowCount) {
    return (this.#places[this.#indexBefore(rowCount - 1) + 1] ?? this.counted).position;
  }
};
function linesWithin(lines, size) {
  if (lines.length <= size) return lines;
  return lines.subarray(
    0,
    lines.lastIndexOf(LF, size - 1) + 1 || lines.lastIndexOf(CR, size - 2) + 1
  );
}

// js/formats/text/read.js
function readingOf(text, { options: { dtype, overflow } }) {
  const saturate = overflow === "saturate";
  if (text.heading.isComplex) return { kind: "complex128", saturate };
  if (dtype === void 0) return { kind: "exact", saturate };
  const { name, kind } = dtypeNamed(dtype);
  if (name === "int64" || name === "uint64") return { kind: name, saturate };
  return { kind: kind === "integer" ? "whole" : "rounded", saturate };
}
var TextMember = class {
  name = "arr_0";
  /** What info() reports, once the rows are counted. @type {Member['table']} */
  table;
  #text;
  /**
   * @param {Table} text
   * @param {ByteSource} source
   */
  constructor(text, source) {
    this.#text = text;
    this.size = this.storedSize = source.size < Infinity ? source.size : 0;
    this.compression = source.compression ?? "stored";
  }
  /** @type {(rowCount: number, job: Job) => import('../../internal.js').Layout} */
  #layout(rowCount, job) {
    const shape = [rowCount, this.#text.heading.width];
    const dtype = parsedDtype(readingOf(this.#text, job));
    return denseLayout(dtype, shape);
  }
  /** @type {Member['locate']} */
  *locate(job) {
    const text = this.#text;
    const rows = yield* text.count(Infinity, job);
    const { columns, found } = text.heading;
    const { position, tally } = text.counted;
    this.size = this.storedSize ||= text.offset + position;
    this.table = {
      ...columns && { columns },
      rows,
      dialect: found,
      ...tally.rowBytes && { bytesPerRow: tally.rowBytes },
      ...tally.columnBytes && { bytesPerColumn: tally.columnBytes }
    };
    return {
      cursor: new ValueCursor(text, rows, readingOf(text, job), job),
      layout: this.#layout(rows, job)
    };
  }
  /**
   * Slices and casts the values of some rows.
   * @param {Cursor} values
   * @param {number} rowCount
   * @param {Job} job
   * @param {number} [firstRow]
   * @returns {Task<AnyArray>}
   */
  *#decode(values, rowCount, job, firstRow) {
    const { options } = job;
    const layout = this.#layout(rowCount, job);
    const view = selectedView(layout, job);
    const isParsed = values instanceof MemoryCursor;
    if (!isParsed) job.progress.expect(countOf(view.shape) * layout.dtype.itemSize);
    const account = isParsed ? new Job(job.operation, { limits: job.limits }) : job;
    const array = yield* decodeView(
      values,
      view,
      storedForm(layout.dtype),
      account,
      { ...options, copy: options.slice !== void 0 },
      false,
      firstRow
    );
    const names = this.#text.heading.columns;
    const columns = names && slicedNames(names, rowCount, options.slice);
    return columns ? Object.assign(array, { columns }) : array;
  }
  /**
   * Parses up to `count` more rows, in one pass.
   * @param {RowReader} rows
   * @param {number} count
   * @param {Job} job
   * @returns {Task<{ values: Cursor, rowCount: number }>}
   */
  *#collect(rows, count, job) {
    const reading = readingOf(this.#text, job);
    const first = rows.tally.rows;
    const parts = [];
    let byteLength = 0;
    for (; ; ) {
      const { position } = rows;
      const part = yield* rows.step(first + count, reading);
      if (!part) break;
      job.budget.charge(part.length);
      parts.push(part.slice());
      byteLength += part.length;
      job.progress.foresee(job.progress.done + rows.position - position);
      job.progress.advance(rows.position - position);
    }
    const values = allocateBytes(byteLength);
    let offset = 0;
    for (const part of parts) {
      values.set(part, offset);
      offset += part.length;
    }
    return { values: new MemoryCursor(values), rowCount: rows.tally.rows - first };
  }
  /** @type {(rows: RowReader, count: number, job: Job) => Task<AnyArray>} */
  *#readOnwards(rows, count, job) {
    const { values, rowCount } = yield* this.#collect(rows, count, job);
    return yield* this.#decode(values, rowCount, job);
  }
  /** @type {(job: Job) => RowReader} */
  #readerOfAll(job) {
    const text = this.#text;
    const rows = new RowReader(text, text.start, job);
    rows.until = Infinity;
    job.progress.foresee(text.isSeekable ? text.size : 0);
    return rows;
  }
  /**
   * Reads a slice without counting the rows before it, if it can.
   * @type {(last: number | undefined, job: Job) => Task<AnyArray | undefined>}
   */
  *#readBySeeking(last, job) {
    const text = this.#text;
    try {
      if (last) {
        const rows = yield* seekTail(text, last, job);
        return rows && (yield* this.#readOnwards(rows, last, job));
      }
      const rowBytes = job.options.verify === false ? yield* probeRowBytes(text, job) : 0;
      if (!rowBytes) return void 0;
      const rowCount = text.size / rowBytes;
      return yield* this.#decode(
        new ValueCursor(text, rowCount, readingOf(text, job), job, rowBytes),
        rowCount,
        job
      );
    } catch (error) {
      if (error instanceof NpyError && (error.code === "format" || error.code === "range")) {
        job.budget.reset();
        return void 0;
      }
      throw error;
    }
  }
  /** @type {NonNullable<Member['read']>} */
  *read(job) {
    const text = this.#text;
    const { slice } = job.options;
    const { first, last } = slice === void 0 ? {} : reachOf(slice, text.heading.width);
    const isLocal = text.isInMemory || text.isSeekable && job.readsAll;
    if (slice === void 0 && !isLocal && !text.isCounted)
      return yield* this.#readOnwards(this.#readerOfAll(job), Infinity, job);
    if (first !== void 0 && text.isStream) {
      const rows = new RowReader(text, text.start, job);
      const array = yield* this.#readOnwards(rows, first, job);
      yield* text.verifyChecksum(job, rows);
      return array;
    }
    if (slice !== void 0 && text.isSeekable && !text.isCounted) {
      const array = yield* this.#readBySeeking(last, job);
      if (array) return array;
    }
    const rowCount = yield* text.count(first ?? Infinity, job);
    yield* text.verifyChecksum(job);
    return yield* this.#decode(
      new ValueCursor(text, rowCount, readingOf(text, job), job),
      rowCount,
      job
    );
  }
  /** @type {NonNullable<Member['batches']>} */
  batches(job, count) {
    if (job.options.slice !== void 0) return void 0;
    const rows = this.#readerOfAll(job);
    return () => this.#nextBatch(rows, count, job);
  }
  /** @type {(rows: RowReader, count: number, job: Job) => Task<AnyArray | undefined>} */
  *#nextBatch(rows, count, job) {
    const firstRow = rows.tally.rows;
    job.budget.reset();
    yield* this.#text.verifyChecksum(job);
    const { values, rowCount } = yield* this.#collect(rows, count, job);
    return rowCount ? yield* this.#decode(values, rowCount, job, firstRow) : void 0;
  }
};
function* open2(source, job) {
  checkTextOptions(job);
  const member = new TextMember(yield* Table.open(source, job), source);
  return { format: "text", members: /* @__PURE__ */ new Map([[member.name, member]]) };
}

// js/api/parse-text.js
var RULES3 = { ...READ_RULES, ...TEXT_RULES, format: oneOf("text") };
function* readText(text, job) {
  const region = toBytes(typeof text === "string" ? new TextEncoder().encode(text) : text);
  if (!region)
    throw new NpyError(
      "argument",
      `expected a string, an ArrayBuffer or a view of one, not ${describe(text)}`,
      { hint: "use `load()` for other sources" }
    );
  job.options = { ...job.options, format: "text" };
  const container = yield* openContainer(new MemoryCursor(region), job, () => ({ open: open2 }));
  return yield* readNamedMember(container, job);
}
function parseText(text, options) {
  const job = new Job("parseText", options, RULES3);
  return runSync(readText(text, job), job);
}

// js/api/save.js
var MAX_SHORT_LIVED_BYTES = 4 << 20;
async function saveArrays(target, arrays, options) {
  target = copyTarget(target);
  const job = new Job("save", options, WRITE_RULES);
  job.label = labelOfTarget(target);
  arrays = captureArrays(arrays);
  function* planEntries2() {
    const format3 = chooseFormat(job, naturalFormat(arrays));
    if (format3 === "text")
      arrays = (yield import("./object-cells-76FMVCD2.js")).withObjectsAsCells(arrays);
    return { format: format3, entries: inputEntries(arrays, format3, job) };
  }
  const { format: format2, entries } = await drive(planEntries2(), job);
  const byteCount = entries.reduce((sum, entry) => sum + payloadSize(entry), 0);
  await replaceTarget(target, job, (output) => writeFile(output, format2, entries, job), {
    isShortLived: byteCount <= MAX_SHORT_LIVED_BYTES
  });
}
var save = (target, arrays, options) => writingTo(target, () => saveArrays(target, arrays, options));

// js/io/targets/names.js
var UNSAFE = /^[A-Za-z]:|[\\\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/u;
var SPECIAL_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;
function isSafeName(name, platform = globalThis.process?.platform) {
  const isSafePart = (part) => !/^\.{0,2}$/.test(part) && !(platform === "win32" && SPECIAL_ON_WINDOWS.test(part));
  return !UNSAFE.test(name) && name.split("/").every(isSafePart);
}
var createNameError = (name, problem) => new NpyError("unsupported", `the name ${quote(name)} ${problem}`, {
  hint: "use `rename` or `exclude`"
});
function checkNames2(names) {
  const files = /* @__PURE__ */ new Set();
  for (const name of names) {
    if (!isSafeName(name)) throw createNameError(name, "is not safe as a path");
    if (files.has(name)) throw createNameError(name, "occurs twice");
    files.add(name);
  }
  for (const name of names) {
    for (const { index } of name.matchAll(/\//g)) {
      const parent = name.slice(0, index);
      if (files.has(parent)) throw createNameError(name, `collides with the file ${quote(parent)}`);
    }
  }
}

// js/api/unpack.js
var UNPACK_RULES = { ...WHOLE_FILE_RULES, ...SELECT_RULES, overwrite: BOOLEAN };
var METADATA_FILE = "__metadata__.json";
function planCopy({ container, job }, member, name) {
  const layout = bytesLayout(member.size);
  const asBytes2 = {
    ...member,
    *locate(_, extent) {
      return { cursor: (yield* member.locate(job, extent)).cursor, layout };
    }
  };
  const fileName = member.fileName === member.name ? name : name + NPY_SUFFIX;
  return { fileName, entry: storedEntry(container, asBytes2, layout, job), format: "raw" };
}
function* planNpy({ container, job }, found, name) {
  const { hasObjects } = (yield* found.locate(job, "header")).layout.dtype;
  const member = hasObjects ? yield* typedMember(container, found, job) : found;
  if (!member)
    throw new NpyError("unsupported", "only a pickle could hold these Python values", {
      hint: "leave them out with `exclude`"
    });
  const entry = storedEntry(container, member, (yield* member.locate(job, "header")).layout, job);
  formatNpyHeader(entry);
  return { fileName: name + NPY_SUFFIX, entry, format: "npy" };
}
function* plan2(file, selection) {
  const { container, job } = file;
  if (!FORMATS[container.format].named)
    throw new NpyError("argument", `the file is ${container.format}, not an archive`, {
      hint: "use `convert()`"
    });
  const next = listArrays(container, job, { selection, shouldExpand: ({ fileName }) => !fileName });
  const planned = [];
  const sourceNames = /* @__PURE__ */ new Set();
  const selected = [];
  for (let listed; listed = yield* next(); ) {
    const { array, member, isSelected, error } = listed;
    if (error && (isSelected || error.code === "io")) throw error;
    sourceNames.add(array.name).add(member.name);
    if (!isSelected) continue;
    const name = selection.rename(array.name);
    planned.push(array.fileName ? planCopy(file, array, name) : yield* planNpy(file, array, name));
    if (!array.fileName) yield* refuseSurplus(container, member, job);
    selected.push(array);
  }
  job.member = void 0;
  selection.check([...sourceNames]);
  job.progress.foresee(totalSize(selected));
  return planned;
}
function encodeExtras({ metadata = /* @__PURE__ */ new Map(), valueKeys }, planned) {
  const isStoredAsVoid = (entry) => entry.dtype.kind === "float" && String.fromCharCode(...formatNpyHeader(entry)).includes("V1'");
  const entries = [...metadata].filter(([key]) => !valueKeys?.has(key)).map(([key, value]) => [key, formatMetadataValue(value)]);
  const dtypes = planned.filter(({ entry }) => isStoredAsVoid(entry)).map(({ fileName, entry }) => [fileName, entry.dtype.name]);
  if (!entries.length && !dtypes.length) return void 0;
  return encodeJson({ metadata: Object.fromEntries(entries), dtypes: Object.fromEntries(dtypes) });
}
async function writeMembers({ container, job }, planned, destination, overwrite) {
  const names = planned.map(({ fileName }) => fileName);
  const writers = planned.map(
    ({ entry, format: format2 }) => (output) => writeFile(output, format2, [entry], job)
  );
  if (typeof destination === "function") {
    checkNames2(names);
    const plans = [];
    for (const { fileName, entry } of planned)
      plans.push(
        await planOutput(await destination(fileName, entry.name), { overwrite, isVerbatim: true })
      );
    for (const [index, plan3] of plans.entries())
      await writeOutput(plan3, [writers[index]], job, false);
    return names;
  }
  const extras = encodeExtras(container, planned);
  if (extras) {
    names.push(METADATA_FILE);
    writers.push(function* (output) {
      yield output.write(extras);
    });
  }
  checkNames2(names);
  const directory = await (await filesFor(destination)).getLocalDirectory(destination);
  await writeOutput(await new OutputPlan(directory, names, overwrite).update(), writers, job);
  return names;
}
async function unpackSource(source, destination, options = {}) {
  const checking = new Job("unpack", options, UNPACK_RULES);
  const isPath2 = typeof destination === "string" && destination !== "" || destination instanceof URL;
  if (!isPath2 && typeof destination !== "function")
    throw checking.explain(
      new NpyError(
        "argument",
        `the destination must be a directory's path or a function, not ${describe(destination)}`
      )
    );
  const { include, exclude, rename, overwrite, ...read } = (
    /** @type {UnpackOptions} */
    checking.options
  );
  const run = () => withFile(source, "unpack", read, async (file) => {
    const planned = await file.run(plan2(file, new Selection({ include, exclude, rename })));
    return writeMembers(file, planned, destination, overwrite).catch(
      (error) => Promise.reject(explainFailure(error, file.job))
    );
  });
  return isPath2 ? retryAfterAppend([source], read.signal, run) : run();
}
var unpack = (source, destination, options) => withSources([source], () => unpackSource(copySource(source), copyTarget(destination), options));

// js/formats/npy/write.js
var Writer = class extends RawWriter {
  #growing = false;
  /** @type {FormatWriter['plan']} */
  plan(entries) {
    const entry = onlyEntry(entries, "npy");
    if (!this.output.isInMemory) formatNpyHeader(entry);
    return entries;
  }
  /** @type {FormatWriter['begin']} */
  *begin(entry, growing) {
    const header = formatNpyHeader(entry);
    this.#growing = growing;
    this.output.reserve(header.length + payloadSize(entry));
    this.output.write(header);
  }
  /** NumPy's padding keeps the header's length the same as the rows grow. @type {FormatWriter['end']} */
  *end(entry) {
    if (this.#growing) this.output.patch(formatNpyHeader(entry), 0);
  }
};

export {
  host,
  NpyError,
  quote,
  describe,
  WINDOW,
  viewBytes,
  toBytes,
  allocateBytes,
  isPadding,
  countOf,
  viewOf,
  denseLayout,
  narrowed,
  extentOf,
  rowsInterleave,
  movesForward,
  VALUES_IN_AN_ARRAY,
  checkLimit,
  Job,
  storedForm,
  heldForm,
  makeArray,
  MemoryCursor,
  privateMemory,
  cursorOf,
  truncated,
  readExactly,
  readInto,
  PREFIX,
  Module,
  takeLayout,
  dtypeNamed,
  planView,
  copying,
  extract,
  decodeView,
  brokenMember,
  hold,
  formatTimes,
  scanHeaders,
  partsOf,
  findMember,
  takeRows,
  selectView,
  staysFortran,
  selectObjects,
  withColumns,
  totalSize,
  readMember,
  planCasts,
  readAllMembers,
  boxesOf,
  viewOfBox,
  permuted,
  withSpare,
  NO_CRC,
  updateCrc,
  PAGE,
  freePage,
  readPages,
  seekable,
  InflatingCursor,
  nibbleCursor,
  io,
  pause,
  guardStreams,
  takeTurn,
  closeAll,
  closeCursors,
  flattenSources,
  drive,
  runAsync,
  isSet,
  labelOf,
  isPath,
  openSource,
  refuseForeignFile,
  castObjects,
  graphReader,
  parsePickleAt,
  checkPickleSize,
  fillArrays,
  FORMATS,
  WRAPPERS,
  formatOfName,
  StoredCursor,
  RawWriter,
  Writer,
  maxMemberSize,
  Writer2,
  wakeWorkers,
  freeWorker,
  areWorkersBusy,
  Writer3,
  Writer5 as Writer4,
  open2 as open,
  Writer4 as Writer5,
  Queue,
  LazyCursor,
  PooledSource,
  WEIGHTS,
  INDEX,
  EXTENSION,
  getDirectory,
  getBaseName,
  getStem,
  getFileName,
  getExpectedFormat,
  PAGE2,
  sizeBeforeTornCopy,
  beforeTornCopy,
  openAnyFormat,
  openFile,
  isSelectedIn,
  listArrays,
  diff,
  loadDiff,
  groupFiles,
  stats,
  loadStats,
  verify,
  handleSink,
  encodeJson,
  ModelPlan,
  append,
  astype,
  field,
  format,
  fromColumns,
  kindOf,
  reshape,
  toDense,
  toList,
  toSparse,
  toStrings,
  transpose,
  withObjectsAsCells,
  concat,
  convert,
  createWriter,
  encodeText,
  encode,
  formats2 as formats,
  loadBlob,
  load,
  loadAll,
  open as open2,
  pack2 as pack,
  parse,
  parseAll,
  parseText,
  save,
  createNameError,
  unpack
};
