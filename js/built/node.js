// Built from js/node.js by `make`. Do not edit.
import {
  PAGE,
  sizeBeforeTornCopy
} from "./chunk-V5YQ3ZHB.js";
import {
  BORROW,
  LOADERS,
  isPath,
  labelOf,
  openFile,
  openSource
} from "./chunk-LL5BEN2Y.js";
import {
  HIDDEN,
  aroundMask,
  arrayOf,
  castArray,
  chargeHeap,
  checkElements,
  decodeHeld,
  decoderFor,
  dense,
  floatText,
  joinColumns,
  mapByteItems,
  nested,
  pick,
  readField,
  rearranged,
  rowMajor,
  runHelper,
  slabsOf,
  stringsOf,
  unlessIndex,
  visiblePlaces,
  withAxes,
  withObjectsAsCells
} from "./chunk-JEDQPGT6.js";
import {
  SHAPE,
  checkArray,
  hold,
  isOneArray,
  maskOf,
  namedArrays,
  unmasked
} from "./chunk-SXGJDM6I.js";
import {
  write_exports as write_exports2
} from "./chunk-ALSXS3KD.js";
import {
  write_exports as write_exports3
} from "./chunk-CMIHMIK3.js";
import {
  TEXT_RULES,
  open
} from "./chunk-NAG5YFZJ.js";
import {
  write_exports as write_exports4
} from "./chunk-ECMGY2AS.js";
import "./chunk-R34LIGWR.js";
import {
  toMilliseconds
} from "./chunk-TWCGBSQD.js";
import "./chunk-H63WDJM2.js";
import {
  drive,
  explainFailure,
  runAsync
} from "./chunk-YMVV2APZ.js";
import {
  Queue
} from "./chunk-ATJY24WO.js";
import {
  ASYNC_DISPOSE,
  closeAll,
  closeCursors
} from "./chunk-ZGKB66YI.js";
import {
  guardStreams,
  io,
  takeTurn
} from "./chunk-QLSJQTI5.js";
import {
  Writer,
  write_exports
} from "./chunk-SLXGCO66.js";
import {
  onlyEntry
} from "./chunk-RZYX47QF.js";
import {
  Deflater,
  Writer as Writer3
} from "./chunk-VO6SDNJA.js";
import "./chunk-NK26GI5S.js";
import {
  host
} from "./chunk-IQVX25ZM.js";
import {
  MemorySink,
  Output,
  Writer as Writer2,
  maxMemberSize
} from "./chunk-EI33S7AD.js";
import {
  formatNpyHeader,
  formatZipEnd
} from "./chunk-B3MVDHMF.js";
import {
  payloadSize,
  streamPayload
} from "./chunk-6TGZ2RXX.js";
import "./chunk-AUY6F4GE.js";
import {
  COMMON_RULES,
  FORMATS,
  FORMAT_NAMES,
  NPY_SUFFIX,
  NpyContainer,
  READ_RULES,
  SOURCE_RULES,
  StoredCursor,
  formatOfName,
  identify,
  openContainer,
  parseNpyHeader,
  readNpyLayout,
  readZipDirectory
} from "./chunk-64FTTYRS.js";
import {
  permuted
} from "./chunk-4KTSONVO.js";
import {
  NOT_A_TIME,
  PlainMember,
  arrayClassOf,
  bytesLayout,
  castRule,
  conversionOf,
  copying,
  decodeView,
  describeFields,
  extract,
  findMember,
  heldForm,
  isNumeric,
  isSmallFloat,
  isTime,
  makeArray,
  partsOf,
  planCasts,
  readAllMembers,
  readMember,
  readNamedMember,
  readyArray,
  selectItems,
  selectView,
  storedDtype,
  storedForm,
  totalSize,
  typedMember,
  unravel,
  verifyMember
} from "./chunk-CGWEM5PX.js";
import {
  BOOLEAN,
  CAST_RULES,
  DEFAULT_LIMITS,
  Job,
  Module,
  NOTE_SIZE,
  NO_CRC,
  OBJECT,
  Progress,
  STRING,
  VALUES_IN_AN_ARRAY,
  checkLimit,
  checkOptions,
  countOf,
  dtypeNamed,
  formatNote,
  isContiguous,
  isFortran,
  isSize,
  isUnfinishedAppend,
  oneOf,
  orderMatters,
  parseNote,
  pickItems,
  putDtype,
  resolveLimits,
  resolveShape,
  runSync,
  seekable,
  showShape,
  sliceView,
  stridesOf,
  viewOf,
  withOverrides
} from "./chunk-5NPU7IHB.js";
import {
  MemoryCursor,
  PREFIX,
  WINDOW,
  allocateBytes,
  cursorOf,
  readExactly,
  toRegion,
  typedArray,
  windowOf
} from "./chunk-ZIMXPNQY.js";
import {
  NpyError,
  describe,
  quote
} from "./chunk-LREY3O2N.js";
import "./chunk-OBXNFOPE.js";

// js/wasm/compare.js
import embedded from "../../wasm/compare.js";
var compareModule = new Module(embedded);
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
    maxRelative: reply.number()
  };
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
      const times = toMilliseconds(data, dtype);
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
function numbersMatch(x, y, { rtol = 0, atol = 0, equalNan = true }) {
  if (x === y && typeof x !== "object") return true;
  const [a, b] = [x, y].map((value) => [value.re ?? value, value.im ?? 0]);
  if (a.some(Number.isNaN) && b.some(Number.isNaN)) return equalNan;
  if (a[0] === b[0] && a[1] === b[1]) return true;
  const distance = Math.hypot(gapBetween(a[0], b[0]), gapBetween(a[1], b[1]));
  const size = Math.min(Math.hypot(Number(b[0]), b[1]), Number.MAX_VALUE);
  return distance < Infinity && distance <= atol + rtol * size;
}
function markDifferent(pair) {
  for (let pending = [pair], next; next = pending.pop(); ) {
    if (next.differs) continue;
    next.differs = true;
    for (const holder of next.holders) pending.push(holder);
  }
}
function* compareObjects(a, b, tolerances, compareArrays) {
  const pairs = /* @__PURE__ */ new Map();
  const pending = [];
  function mayMatch(x, y, holder) {
    if (!isContainer(x) || !isContainer(y))
      return isNumber(x) && isNumber(y) ? numbersMatch(x, y, tolerances) : x === y;
    const partners = pairs.get(x) ?? /* @__PURE__ */ new Map();
    let pair = partners.get(y);
    if (!pair) {
      pending.push(pair = { x, y, differs: false, holders: [] });
      pairs.set(x, partners.set(y, pair));
    }
    pair.holders.push(holder);
    return !pair.differs;
  }
  function* contentsMayMatch(pair) {
    const { x, y } = pair;
    const areBytes = x instanceof Uint8Array && y instanceof Uint8Array;
    if (areBytes || isPlainArray(x) && isPlainArray(y))
      return (yield* compareArrays(x, y, areBytes ? {} : tolerances)).equal;
    if ([x, y].some((value) => value instanceof Uint8Array || isPlainArray(value))) return false;
    const [xs, ys] = [x, y].map(partsOf2);
    return xs.length === ys.length && xs.every((part, i) => mayMatch(part, ys[i], pair));
  }
  const result = { count: a.data.length, mismatches: 0 };
  for (const [rank, x] of a.data.entries()) {
    const y = b.data[rank];
    const root = { x, y, differs: false, holders: [] };
    root.differs = !mayMatch(x, y, root);
    for (let pair; pair = pending.pop(); ) {
      if (!(yield* contentsMayMatch(pair))) markDifferent(pair);
    }
    yield;
    if (!root.differs) continue;
    result.mismatches++;
    result.first ??= { index: unravel(rank, a.shape), a: x, b: y };
  }
  return result;
}

// js/engine/write/held-entry.js
function* openHeld() {
  const { region, view, form } = (
    /** @type {Held} */
    this.held
  );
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
    maxAbsolute,
    maxRelative,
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
  if (showShape(a.shape) !== showShape(b.shape)) return { ...result, incomparable: "shape" };
  if (!areComparable(a.dtype, b.dtype)) return { ...result, incomparable: "dtype" };
  const isPacked = !Number.isInteger(a.dtype.itemSize);
  let found;
  if (a.mask || b.mask) found = yield* compareMasked(operands, tolerances, onSide);
  else if (a.objects && b.objects)
    found = yield* compareObjects(a.objects, b.objects, tolerances, compareInputs);
  else
    found = yield* compareStreams(isPacked ? operands.map(asBytes) : operands, tolerances, onSide);
  return { ...result, ...found, equal: !found.mismatches };
}
function* compareInputs(a, b, tolerances) {
  const job = new Job("diff");
  return yield* compare([yield* inputOperand(a, job), yield* inputOperand(b, job)], tolerances);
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
async function withFile(input, operation, options, use) {
  let file = input?.[BORROW]?.(operation, options);
  if (!file) {
    const job = new Job(operation, options);
    file = { ...await openFile(input, job), job, run: (task) => drive(task, job) };
  }
  try {
    const result = await use(file);
    file.job.progress.complete();
    return result;
  } finally {
    await file.close();
  }
}
async function discoverNext({ container, job, run }) {
  return !!container.discover && run(container.discover(job));
}
async function* membersOf(file) {
  const { members } = file.container;
  let count = 0;
  for (const member of members.values()) {
    file.job.member = member.name;
    file.job.budget.reset();
    yield member;
    if (++count === members.size) await discoverNext(file);
  }
}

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
   */
  checkUsed(names) {
    const known = new Set(
      /** @type {Pattern[]} */
      names
    );
    const unused = [...this.#exact.values()].find(({ pattern }) => !known.has(pattern)) ?? this.#others.find(({ pattern }) => !names.some((name) => matches(pattern, name)));
    if (unused)
      throw new NpyError(
        "not-found",
        `${this.#option} ${quote(`${unused.pattern}`)} matches no array`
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

// js/api/diff.js
var TOLERANCE = ["a finite number, 0 or more", (value) => Number.isFinite(value) && value >= 0];
var TOLERANCE_RULES = { rtol: TOLERANCE, atol: TOLERANCE, equalNan: BOOLEAN };
var DIFF_RULES = {
  ...SCAN_RULES,
  ...TOLERANCE_RULES,
  include: SELECT_RULES.include,
  exclude: SELECT_RULES.exclude
};
function diff(a, b, options) {
  return runHelper("diff", () => compareInputs(a, b, options ?? {}), options, TOLERANCE_RULES);
}
var isNameless = ({ container: { format: format2, members } }) => !FORMATS[format2].named && members.size === 1 && members.has("arr_0");
async function unfolded(file, { container: { members: others } }) {
  const { container, job, run } = file;
  const own = container.members;
  const isMatched = [...others.keys()].every((name) => own.has(name));
  if (isMatched || job.options.name !== void 0 || container.files) return file;
  const members = /* @__PURE__ */ new Map();
  let [hasParts, count] = [false, 0];
  for (const member of own.values()) {
    const parts = others.has(member.name) ? void 0 : await run(partsOf(container, member, job));
    hasParts ||= !!parts;
    for (const part of parts?.members.values() ?? [member]) members.set(part.name, part);
    if (++count === own.size && hasParts) await discoverNext(file);
  }
  return hasParts ? { ...file, container: { ...container, members, discover: void 0 } } : file;
}
async function* pairsOf2(files2, selection) {
  const [a, b] = files2;
  const { members } = b.container;
  const hasOneEach = files2.every(({ container }) => container.members.size === 1);
  const areNameless = files2.map(isNameless);
  const isMixed = areNameless[0] !== areNameless[1];
  const hasName = files2.some(({ job }) => job.options.name !== void 0);
  if (hasName || hasOneEach && isMixed) {
    const pair = [];
    for (const [side, { container, job, run }] of files2.entries())
      pair.push(
        await run(
          findMember(container, isMixed && areNameless[side] ? void 0 : job.options.name, job)
        )
      );
    const { name } = pair[areNameless[0] ? 1 : 0];
    if (selection.has(name)) yield [name, pair[0], pair[1]];
    if (hasName) return;
    if (await discoverNext(a)) yield ["arr_1", a.container.members.get("arr_1"), void 0];
    if (await discoverNext(b)) yield ["arr_1", void 0, members.get("arr_1")];
    return;
  }
  for await (const member of membersOf(a)) {
    if (!members.has(member.name)) await discoverNext(b);
    if (selection.has(member.name)) yield [member.name, member, members.get(member.name)];
  }
  for await (const member of membersOf(b)) {
    if (!a.container.members.has(member.name) && selection.has(member.name))
      yield [member.name, void 0, member];
  }
}
async function diffFiles(files2, options, job) {
  const selection = new Selection(options);
  const result = { equal: true, arrays: /* @__PURE__ */ new Map(), onlyInA: [], onlyInB: [] };
  const [a, b] = files2;
  const prepareCast = a.job.options.name === void 0 && await a.run(planCasts(a.container, a.job, (name) => selection.has(name)));
  if (a.job.options.name === void 0 && a.job.options.slice === void 0)
    a.job.progress.foresee(
      totalSize([...a.container.members.values()].filter(({ name }) => selection.has(name)))
    );
  for await (const [name, ...members] of pairsOf2(files2, selection)) {
    if (!members[0] || !members[1]) {
      (members[0] ? result.onlyInA : result.onlyInB).push(name);
      result.equal = false;
      continue;
    }
    if (prepareCast) await a.run(prepareCast(members[0]));
    b.job.options = { ...b.job.options, dtype: a.job.options.dtype, exact: a.job.options.exact };
    const operands = [];
    for (const [side, file] of files2.entries()) {
      file.job.budget.reset();
      operands.push(
        await file.run(
          memberOperand(
            file.container,
            /** @type {Member} */
            members[side],
            file.job,
            true
          )
        )
      );
    }
    job.member = name;
    let failure;
    const found = await drive(
      compare(operands, options, function* (side, task) {
        return yield files2[side].run(task).catch((error) => Promise.reject(failure = error));
      }),
      job
    ).catch((error) => Promise.reject(failure ?? error));
    result.arrays.set(name, found);
    result.equal &&= found.equal;
  }
  job.member = void 0;
  try {
    selection.check(files2.flatMap(({ container }) => [...container.members.keys()]));
    if ((options.include || options.exclude) && result.equal && !result.arrays.size)
      throw new NpyError("not-found", "include and exclude leave no array");
  } catch (error) {
    throw job.explain(error);
  }
  return result;
}
async function loadDiff(a, b, options = {}) {
  guardStreams(b);
  const job = new Job("loadDiff", options, DIFF_RULES);
  const read = Object.fromEntries(Object.entries(options).filter(([key]) => key in SCAN_RULES));
  return withFile(
    a,
    "loadDiff",
    read,
    (first) => withFile(
      b,
      "loadDiff",
      { ...read, onProgress: void 0 },
      async (second) => diffFiles([await unfolded(first, second), await unfolded(second, first)], options, job)
    )
  );
}

// js/api/group-files.js
async function groupFiles(set, options) {
  const job = new Job("groupFiles", options, SOURCE_RULES);
  const { surveySet } = await import("./survey-BHACJKM7.js");
  const parts = [];
  try {
    const { groups } = await surveySet(set, job, parts, () => true);
    return groups.map(({ file, companions }) => {
      const inputs = (
        /** @type {any[]} */
        [file, ...companions].map(({ input }) => input)
      );
      return { name: file.name, source: companions.length ? inputs : inputs[0] };
    });
  } catch (error) {
    throw explainFailure(error, job);
  } finally {
    await closeAll(parts);
  }
}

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
import embedded2 from "../../wasm/summary.js";
var summaryModule = new Module(embedded2);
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
    this.#state = typedArray(Float64Array, count * this.#size);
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
      const state = windowOf(this.#state, (first + start) * this.#size, (end - start) * this.#size);
      const request = putDtype(summaryModule.begin().bytes(state), this.#dtype);
      state.set(request.bytes(runs(items)).bytes(runs(hidden)).call("summarize").bytes());
    }
  }
  /**
   * Ends the summaries, and returns a row of FIGURES for each, in the memory that they had.
   * @returns {Region}
   */
  finish() {
    const { buffer, byteLength } = this.#state;
    const step = Math.ceil(WINDOW / this.#size) * this.#size;
    let length = 0;
    for (let start = 0; start < byteLength; start += step) {
      const state = windowOf(this.#state, start, Math.min(step, byteLength - start));
      const rows = putDtype(summaryModule.begin().bytes(state), this.#dtype).call("summary_figures").bytes();
      windowOf(this.#state, length, rows.length).set(rows);
      length += rows.length;
    }
    return { buffer, byteOffset: 0, byteLength: length };
  }
};

// js/engine/analysis/summarize.js
var SLAB = 4 << 20;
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
  const maxCount = Math.ceil((isRegrouped ? SLAB : WINDOW) / dtype.itemSize);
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
  const maxCount = Math.ceil(Math.min(WINDOW * columns.length || WINDOW, SLAB) / dtype.itemSize);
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
async function loadStats(source, options) {
  new Job("loadStats", options, { ...SCAN_RULES, ...GROUP_RULES });
  const { axis, perColumn, ...read } = options ?? {};
  return withFile(source, "loadStats", read, ({ container, job, run }) => {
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

// js/engine/write/stored-entry.js
function storedEntry(container, member, layout, job, slice) {
  const { shape, strides } = slice === void 0 ? layout : sliceView(layout, slice);
  const hasAllColumns = shape[1] === layout.shape[1] && strides[1] === layout.strides[1];
  return {
    name: member.name,
    dtype: storedDtype(layout, job, true),
    shape,
    fortran: isFortran(layout),
    columns: hasAllColumns ? member.table?.columns : void 0,
    *open() {
      const { options } = job;
      job.options = { ...options, slice, take: void 0 };
      const selected = yield* selectView(container, member, job, true);
      job.options = options;
      return selected;
    }
  };
}

// js/api/verify.js
function* readThrough(container, member, job) {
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
async function verify(source, options) {
  const given = new Job("verify", options, WHOLE_FILE_RULES).options;
  return withFile(source, "verify", { ...given, verify: true }, async (file) => {
    const { container, job } = file;
    const { errors, checked, unchecked } = { errors: /* @__PURE__ */ new Map(), checked: [], unchecked: [] };
    job.progress.foresee(totalSize(container.members.values()));
    for await (const member of membersOf(file)) {
      try {
        if (await file.run(readThrough(container, member, job))) checked.push(member.name);
        else if (member.lacksChecksum) unchecked.push(member.name);
      } catch (error) {
        if (!(error instanceof NpyError) || job.options.signal?.aborted) throw error;
        if (error.code === "io" && !container.files) throw error;
        errors.set(
          member.name,
          /** @type {import('../index.js').NpyError} */
          error
        );
      }
      if (errors.size && container.firstIsDefault) break;
    }
    return { ok: !errors.size, names: [...container.members.keys()], errors, checked, unchecked };
  });
}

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

// js/engine/write/entries.js
function checkDistinct(names) {
  const seen = /* @__PURE__ */ new Set();
  for (const name of names) {
    if (seen.has(name))
      throw new NpyError("argument", `there would be two arrays called ${quote(name)}`);
    seen.add(name);
  }
}
var writePayload = (writer, entry, job) => streamPayload(entry, job, function* (bytes, lasting) {
  yield* writer.write(bytes, lasting);
  job.progress.advance(bytes.length);
  yield;
});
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
  const { Writer: Writer4 } = (
    /** @type {WriterModule} */
    yield loadWriter(format2, job)
  );
  return yield* writeWith(new Writer4(output, job), entries, job);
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
      await file.truncate(newEnd);
    },
    async undo() {
      if (isCommitting) await file.write(oldHeader.subarray(firstChange), firstChange);
      await file.truncate(end);
    }
  };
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
  if (offset % PAGE !== NOTE_SIZE) return offset;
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
  const reach = writer.plan(entries).reduce((sum, entry) => sum + maxMemberSize(entry), Math.max(size, cursor.size) + PAGE);
  const spareOffset = Math.ceil(reach / PAGE) * PAGE;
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
    commit: () => file.truncate(output.position),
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
      const data = (
        /** @type {Uint8Array<ArrayBuffer>} */
        bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice()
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
function labelOfTarget(target) {
  if (isLocation(target)) return labelOf(target);
  return [target?.name, target?.path].find((name) => typeof name === "string");
}
function filesFor(path) {
  if (host.files && isPath(path)) return host.files();
  throw new NpyError("argument", "only a local path in Node can be written", {
    hint: "use a stream or a file handle, or `encode()`"
  });
}
async function openTarget(target, signal) {
  signal?.throwIfAborted();
  if (isLocation(target)) return (await filesFor(target)).openSink(target, signal);
  if (isHandle(target)) return handleSink(target, signal);
  if (typeof target?.getWriter === "function") return webStreamSink(target, signal);
  if (host.files && typeof target?.write === "function" && typeof target.on === "function")
    return (await host.files()).streamSink(target, signal);
  throw new NpyError(
    "argument",
    `expected a path, a writable stream or a file handle, not ${describe(target)}`
  );
}
async function isSameEntry(target, source) {
  if (!isLocation(target)) return !!target?.createWritable && source?.name === target.name;
  const path = source?.path ?? source;
  if (!host.files || !isLocation(path) || !isPath(path) || !isPath(target)) return false;
  return (await host.files()).isOneFile(target, path);
}
async function writingTo(target, call, { sources, signal } = { sources: [] }) {
  guardStreams(target);
  try {
    for (const source of sources.flat()) guardStreams(source);
    for (const source of sources.flat()) {
      if (!await isSameEntry(target, source)) continue;
      const locked = isLocation(target) ? (await filesFor(target)).rewriteFile(target, signal, call) : lockHandle(target, signal, () => rewriting(target, call));
      return await locked.catch((error) => Promise.reject(signal?.aborted ? signal.reason : error));
    }
    return await call();
  } catch (error) {
    const isStream = target?.write || target?.getWriter;
    if (isStream)
      await openTarget(target).then(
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

// js/io/targets/replace.js
async function replaceTarget(target, job, write) {
  guardStreams(target);
  const explained = (error) => Promise.reject(explainFailure(error, job));
  const sink = await openTarget(target, job.options.signal).catch(explained);
  const output = new Output(sink);
  function* task() {
    const result = yield* write(output);
    yield output.flush();
    job.progress.complete();
    return result;
  }
  try {
    const result = await drive(task(), job);
    await sink.commit().catch(explained);
    return result;
  } catch (error) {
    await Promise.all([output.stop(), sink.abort(error)]);
    throw error;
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
  const job = new Job("append", options, WRITE_RULES);
  job.label = labelOfTarget(target);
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
var MAX_DEPTH = 3;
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
  if ("shape" in value) return `array(shape=${formatShape(value.shape)}, dtype=${value.dtype})`;
  const list = (items, show = (item) => formatValue(item, dtype, depth + 1)) => {
    const shown = [];
    for (const item of items) {
      if (depth >= MAX_DEPTH || shown.length === MAX_ITEMS) return [...shown, "..."].join(", ");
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
import embedded3 from "../../wasm/sparse.js";
var sparseModule = new Module(embedded3);
var putPart = (request, { dtype, shape }) => request.number(dtypeNamed(dtype === "record" ? "V" : dtype).key).numbers(shape);
function begin({ format: format2, shape, data, indices }) {
  const request = putPart(sparseModule.begin().text(format2).numbers(shape), data);
  return indices.reduce(putPart, request.number(indices.length));
}
var checkSparse = (parts) => void begin(parts).call("check_sparse");
function placeEntries(parts, values, first, count) {
  const request = begin(parts).number(first).number(count);
  for (const array of values) request.bytes(windowOf(array));
  const { buffer, byteOffset, byteLength } = request.call("place_entries").region();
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

// js/io/targets/folder.js
var isFolderTarget = (target) => !!target?.folder && typeof target.name === "string";
var isLocal = (target) => (typeof target === "string" || target instanceof URL) && isPath(target);
function fileNameOf(target) {
  const label = labelOfTarget(target);
  const name = label?.split(/[/\\]/).at(-1);
  if (isFolderTarget(target) && (!name || name !== label))
    throw new NpyError("argument", `${quote(target.name)} is not the name of a file in a folder`);
  return name && label?.startsWith("file:") ? decodeURIComponent(name) : name;
}
function handleFolder(handle) {
  const create2 = (name) => handle.getFileHandle(name, { create: true });
  const fileOf = async (name) => (await handle.getFileHandle(name)).getFile();
  const unlessMissing = (error) => error.name === "NotFoundError" ? false : Promise.reject(error);
  return {
    target: create2,
    holdings: {
      has: (name) => handle.getFileHandle(name).then(() => true, unlessMissing),
      readText: async (name) => (await fileOf(name)).text(),
      copy: async (name, newName) => (await fileOf(name)).stream().pipeTo(await (await create2(newName)).createWritable()),
      remove: (name) => handle.removeEntry(name)
    }
  };
}
async function folderOf(target) {
  if (host.files && isLocal(target)) return (await host.files()).pathFolder(target);
  const folder = isFolderTarget(target) ? target.folder : void 0;
  if (typeof folder === "function") return { target: async (name) => folder(name) };
  if (typeof folder?.getFileHandle === "function") return handleFolder(folder);
  throw new NpyError(
    "argument",
    "expected a path, or { folder, name } with a directory handle or a function as the folder"
  );
}
async function writeTogether({ target, holdings }, files2, job, beforeCommit) {
  const staged = [];
  const created = [];
  let output;
  try {
    for (const { name, write } of files2) {
      if (holdings && !await io(() => holdings.has(name))) created.push(name);
      const opened = holdings ? await io(() => target(name)) : await target(name);
      const sink = await openTarget(opened, job.options.signal);
      staged.push(sink);
      output = new Output(sink);
      await drive(writeAndFlush(write, output), job);
      if (!holdings) await commitAll(staged);
    }
    await beforeCommit?.();
    await commitAll(staged);
  } catch (error) {
    await Promise.all([output?.stop(), ...staged.map((sink) => sink.abort(error))]);
    await Promise.allSettled(created.map((name) => holdings?.remove(name)));
    throw error;
  }
}
function* writeAndFlush(write, output) {
  yield* write(output);
  yield output.flush();
}
async function commitAll(sinks) {
  for (; sinks.length; sinks.shift()) await sinks[0].commit();
}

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
var indexFile = (name, index) => ({
  name,
  *write(output) {
    yield output.write(new TextEncoder().encode(`${JSON.stringify(index, null, 2)}
`));
  }
});
var indexOf = ({ arrays, bytes, metadata }) => ({
  metadata: { ...metadata, total_size: bytes },
  weight_map: Object.fromEntries(arrays.map(({ name, shard }) => [name, shard]))
});
async function readIndex(holdings, name) {
  if (!await holdings.has(name)) return void 0;
  const text = await holdings.readText(name);
  try {
    const index = JSON.parse(text);
    return Object.values(index.weight_map).every((file) => typeof file === "string") ? index : void 0;
  } catch {
    return void 0;
  }
}
async function setAside(folder, indexName, index, newNames, job) {
  const { holdings } = folder;
  const listed = new Set(Object.values(index.weight_map));
  const copies = /* @__PURE__ */ new Map();
  for (const name of newNames) {
    if (!listed.has(name) || !await holdings.has(name)) continue;
    const copy = name.replace(/\.safetensors$/, ".old$&");
    await holdings.copy(name, copy);
    copies.set(name, copy);
  }
  if (!copies.size) return copies;
  index.weight_map = Object.fromEntries(
    Object.entries(index.weight_map).map(([name, file]) => [name, copies.get(file) ?? file])
  );
  await writeTogether(folder, [indexFile(indexName, index)], job);
  return copies;
}
async function writeShards(folder, shards, report, job) {
  const [, stem] = FILE_NAME.exec(shards[0].name) ?? [];
  const indexName = `${stem}.safetensors.index.json`;
  const hasIndex = report.files.includes(indexName);
  const files2 = hasIndex ? [...shards, indexFile(indexName, indexOf(report))] : shards;
  const { target, holdings } = folder;
  if (!holdings) return writeTogether(folder, files2, job).then(() => []);
  const old = await io(() => readIndex(holdings, indexName));
  const oldShards = [...new Set(Object.values(old?.weight_map ?? {}))].filter(
    (name) => FILE_NAME.exec(name)?.[1] === stem
  );
  let copies;
  await writeTogether(folder, files2, job, async () => {
    if (old && hasIndex)
      copies = await io(() => setAside({ target, holdings }, indexName, old, report.files, job));
  });
  const removed = [];
  for (const name of /* @__PURE__ */ new Set([`${stem}.safetensors`, indexName, ...oldShards])) {
    if (report.files.includes(name) || !await io(() => holdings.has(name))) continue;
    await io(() => holdings.remove(name));
    removed.push(name);
  }
  for (const copy of copies?.values() ?? []) await io(() => holdings.remove(copy));
  return removed;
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
    const wouldTruncate = isInteger && hasFractions(entry.dtype) && job.options.overflow !== "saturate";
    const exact = isLone ? wouldTruncate : !hasKin;
    if (exact) entry.cast = { exact };
    else if (isLone) entry.cast = void 0;
    entry.dtype = wanted;
  }
  job.member = void 0;
  return taken;
}
function applyDtype(entries, rules, job) {
  const groups = /* @__PURE__ */ new Map();
  for (const entry of entries) {
    const match = rules.dtype.find(entry.name);
    if (match && !groups.get(match)?.push(entry)) groups.set(match, [entry]);
  }
  return new Set(
    [...groups].flatMap(([{ pattern, value }, group]) => {
      const isLone = entries.length === 1 || isExactName(pattern);
      return value === null ? [] : castGroup(group, dtypeNamed(value), isLone, job);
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
    while (!this.isStream && container.discover && (yield* container.discover(job))) yield;
    const contents = {
      entries: [],
      names: [],
      pickles: [],
      skippedFiles: container.skipped ?? [],
      leftOut: [],
      metadata: /* @__PURE__ */ new Map(),
      impliedMetadata: container.format === "torch" ? { format: "pt" } : void 0
    };
    const { entries, names, leftOut } = contents;
    const isPickle = container.format === "torch" || container.format === "pickle";
    for (const member of container.members.values()) {
      const isWanted = selection.has(member.name);
      const parts = yield* this.#partsOf(member, isWanted);
      const count = entries.length;
      if (parts) contents.pickles.push(member.name);
      for (const part of parts?.members.values() ?? [member]) {
        const { name } = part;
        names.push(name);
        if (parts ? selection.has(name) || isWanted && !selection.excludes(name) : isWanted)
          entries.push(yield* this.#entryOf(part, !!parts || isPickle));
        else leftOut.push(name);
        yield;
      }
      const isTaken = isWanted || entries.length > count;
      if (isTaken && !this.isStream) yield* refuseSurplus(container, member, job);
      if (isTaken && parts) this.#addValues(parts, true, contents);
    }
    this.#addValues(container, isPickle, contents);
    job.member = void 0;
    this.#checkHasArrays(contents);
    return contents;
  }
  /**
   * A member that is not selected may still be a pickle with selected arrays inside. Shards have no
   * such members, and looking would open them all.
   * @type {(member: Member, isWanted: boolean) => Task<Container | undefined>}
   */
  *#partsOf(member, isWanted) {
    const container = this.#container;
    const isSkipped = FORMATS[container.format].sharded || this.#rules.selection.excludes(member.name);
    if (!isWanted && isSkipped) return void 0;
    try {
      return yield* partsOf(container, member, this.job);
    } catch (error) {
      if (isWanted || !(error instanceof NpyError) || error.code === "io") throw error;
      return void 0;
    }
  }
  /**
   * `exclude` reaches a pickle's values, which have dotted names as its arrays do.
   * @type {(container: Container, isPickle: boolean, contents: Contents) => void}
   */
  #addValues({ metadata, files: files2 }, isPickle, contents) {
    for (const [name, value] of metadata ?? []) {
      if (files2 && INDEX_TOTALS.includes(name)) continue;
      if (isPickle && this.#rules.selection.excludes(name)) contents.leftOut.push(name);
      else contents.metadata.set(name, value);
    }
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
    if (isInPickle && entry.dtype.kind === "unicode" && layout.shape.length < 2) {
      origin.readStrings = function* () {
        const strings = (
          /** @type {string[]} */
          (yield* readMember(container, member, job, true)).data
        );
        return layout.shape.length ? strings : strings[0];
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
    const { withObjectsAsCells: withObjectsAsCells2 } = yield import("./object-cells-TO4QMLKO.js");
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
    const count = container.members.size;
    return finishingWith(entry, function* () {
      if (container.discover) yield* container.discover(job);
      if (container.members.size > count)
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
function toJson(value) {
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
function planMetadata({ metadata, impliedMetadata = {} }, format2, options) {
  const kept = /* @__PURE__ */ new Map();
  if (!FORMATS[format2].holds?.metadata) return { kept, dropped: metadata };
  const dropped = /* @__PURE__ */ new Map();
  for (const [key, value] of metadata) {
    const text = typeof value === "string" ? value : toJson(value);
    const isDisplaced = Object.hasOwn(impliedMetadata, key) && impliedMetadata[key] !== text;
    if (isDisplaced || /\p{Surrogate}/u.test(`${key} ${text}`)) dropped.set(key, value);
    else kept.set(key, text);
  }
  for (const [key, text] of [
    ...Object.entries(impliedMetadata),
    ...pairsOf(options.metadata) ?? []
  ])
    kept.set(
      /** @type {string} */
      key,
      text
    );
  return { kept, dropped };
}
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
function inFileOrder(entries, format2, Writer4, job) {
  const nowhere = new Output({ seekable: true, retains: false, write() {
  } });
  const writer = new Writer4(nowhere, job);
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
      contents.metadata.set(entry.name, yield* readStrings());
    else found.push(entry);
  }
  const { kept, dropped } = planMetadata(contents, format2, options);
  if (kept.size) job.options = { ...job.options, metadata: kept };
  const entries = planEntries(found, format2, rules, job);
  const { shards, indexName } = shardBytes ? splitIntoShards(entries, format2, fileName, shardBytes) : { shards: [{ fileName: fileName ?? "", entries }], indexName: void 0 };
  const { Writer: Writer4 } = yield loadWriter(format2, job);
  const arrays = shards.flatMap(
    (shard) => inFileOrder(shard.entries, format2, Writer4, job).map(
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
    metadata: Object.fromEntries(kept),
    droppedMetadata: Object.fromEntries(dropped),
    files: [...shards.map((shard) => shard.fileName), indexName ?? ""].filter(Boolean),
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

// js/api/conversion/run.js
var DAMAGE = ["format", "truncated", "checksum"];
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
    const fileName = fileNameOf(target);
    const plan3 = await drive(planConversion(contents, fileName, this.#rules, options, job), job);
    const { shards, report } = plan3;
    if (options.dryRun) return report;
    job.progress.foresee(report.bytes);
    const files2 = shards.map((shard) => ({
      name: shard.fileName,
      /** @param {Output} output */
      write: (output) => this.#writeFile(output, report.format, shard.entries)
    }));
    if (options.shardBytes)
      report.removedFiles = await writeShards(await folderOf(target), files2, report, job);
    else if (isFolderTarget(target)) await writeTogether(await folderOf(target), files2, job);
    else await replaceTarget(target, job, files2[0].write);
    job.progress.complete();
    return report;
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
var converting = (sources, target, options, call) => writingTo(options?.dryRun ? void 0 : target, call, { sources, signal: options?.signal });

// js/api/concat.js
var MAX_OPEN = 16;
var keptOpen = (entry, source, conversion) => ({
  ...entry,
  open(job) {
    conversion.reading = source;
    return entry.open(job);
  }
});
var reopened = (planned, input, conversion) => ({
  ...planned,
  *open(job) {
    const source = yield conversion.open(input);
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
        (entry) => staysOpen ? keptOpen(entry, source, conversion) : reopened(entry, input, conversion)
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
  const metadata = /* @__PURE__ */ new Map();
  for (const source of sources)
    for (const [key, value] of source.metadata) if (!metadata.has(key)) metadata.set(key, value);
  return {
    entries,
    names: [...new Set(sources.flatMap(({ names }) => names))],
    pickles: sources.flatMap(({ pickles }) => pickles),
    skippedFiles: sources.flatMap(({ skippedFiles }) => skippedFiles),
    leftOut: [...new Set(sources.flatMap(({ leftOut }) => leftOut))],
    metadata,
    impliedMetadata: sources[0].impliedMetadata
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
  const inputs = Array.isArray(sources) ? sources : [];
  return converting(inputs, target, options, () => {
    const conversion = new Conversion("concat", target, options);
    const { job } = conversion;
    const explaining = (step) => {
      try {
        return step();
      } catch (error) {
        throw job.explain(error);
      }
    };
    return conversion.run(async () => {
      explaining(() => checkArguments(sources, options));
      const listed = await listAll(inputs, conversion);
      return explaining(() => joinContents(listed, job));
    });
  });
}

// js/api/convert.js
var convert = (source, target, options = {}) => converting([source], target, options, () => {
  const conversion = new Conversion("convert", target, options);
  return conversion.run(async () => (await conversion.open(source)).list());
});

// js/api/create-writer.js
var WRITER_RULES = { ...WRITE_RULES, order: oneOf("C"), shape: SHAPE };
var ArrayWriter = class {
  #sink;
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
  #isCommitted = false;
  /** @type {Promise<void> | undefined} */
  #closed;
  #onAbort = () => void this.#discard(this.#job.options.signal?.reason);
  /**
   * @param {TargetSink} sink
   * @param {Job} job
   */
  constructor(sink, job) {
    this.#sink = sink;
    this.#output = new Output(sink);
    this.#job = job;
    job.options.signal?.addEventListener("abort", this.#onAbort);
    if (job.options.signal?.aborted) this.#onAbort();
  }
  /** @param {unknown} error */
  async #discard(error) {
    this.#job.options.signal?.removeEventListener("abort", this.#onAbort);
    if (this.#isCommitted) return;
    this.#ended ??= { error };
    await Promise.all([this.#output.stop(), this.#sink.abort(error)]);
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
        await this.#sink.commit().catch((error) => Promise.reject(explainFailure(error, this.#job)));
        this.#isCommitted = true;
        this.#ended = {
          error: this.#job.explain(new NpyError("argument", "the writer is closed"))
        };
      }
    );
  }
  abort() {
    return this.#discard(this.#job.explain(new NpyError("argument", "the writer was aborted")));
  }
  [ASYNC_DISPOSE]() {
    return this.abort();
  }
};
async function openWriter(target, options) {
  const job = new Job("createWriter", options, WRITER_RULES);
  job.label = labelOfTarget(target);
  try {
    if (chooseFormat(job, "npz") === "safetensors") {
      throw new NpyError("unsupported", "safetensors must list every tensor before any data", {
        hint: "use `save()`, or write .npz and `convert()` it"
      });
    }
    return new ArrayWriter(await openTarget(target, job.options.signal), job);
  } catch (error) {
    throw explainFailure(error, job);
  }
}
var createWriter = (target, options) => writingTo(target, () => openWriter(target, options));

// js/api/shared/encode.js
function encodeWith(writers, arrays, job, fallback) {
  function* task() {
    const format2 = chooseFormat(job, fallback);
    const { Writer: Writer4 } = writers[format2] ?? {};
    if (!Writer4)
      throw new NpyError("argument", `this call does not write ${format2}`, {
        hint: "use `encodeText()`"
      });
    const sink = new MemorySink();
    const output = new Output(sink);
    yield* writeWith(new Writer4(output, job), inputEntries(arrays, format2, job), job);
    output.flush();
    return sink.join(output.position);
  }
  return runSync(task(), job);
}

// js/api/encode-text.js
var RULES = { ...WRITE_RULES, format: oneOf("text") };
function encodeText(arrays, options) {
  return encodeWith(
    { text: write_exports4 },
    withObjectsAsCells(arrays),
    new Job("encodeText", options, RULES),
    "text"
  );
}

// js/api/encode.js
var npz = {
  Writer: class extends Writer2 {
    /** @param {[Output, Job]} args */
    constructor(...[output, job]) {
      super(output, job, job.options.compress ? new Deflater(job) : void 0);
    }
  }
};
var WRITERS = { npy: write_exports, npz, safetensors: write_exports2, raw: write_exports3 };
function encode(arrays, options) {
  return encodeWith(
    WRITERS,
    arrays,
    new Job("encode", options, WRITE_RULES),
    naturalFormat(arrays)
  );
}

// js/api/formats.js
var formats = FORMAT_NAMES.map((name) => {
  const { extensions, named = false, holds, writeOptions = [] } = FORMATS[name];
  return {
    name,
    extensions: [...extensions],
    named,
    writable: !!holds,
    writeOptions: [...writeOptions]
  };
});

// js/api/load.js
var MIN_FOR_WORKERS = 4 << 20;
async function loadWith(source, job, read) {
  const { name, slice, take } = job.options;
  job.readsAll = (name ?? slice ?? take) === void 0;
  const { container, close } = await openFile(source, job);
  try {
    return await runAsync(read(container, job), job);
  } finally {
    await close();
  }
}
async function load(source, options) {
  return loadWith(source, new Job("load", options, LOAD_RULES), readNamedMember);
}
function* readAll(container, job) {
  const deflated = [...container.members.values()].filter(
    ({ compression }) => compression === "deflate"
  );
  if (totalSize(deflated) < MIN_FOR_WORKERS) return yield* readAllMembers(container, job);
  const parallel = yield import("./parallel-5JVUZTWE.js");
  return yield* parallel.readAllInParallel(container, job);
}
async function loadAll(source, options) {
  return loadWith(source, new Job("loadAll", options, LOAD_RULES), readAll);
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
    const merged = withOverrides(this.#defaults, new Job(operation, options, rules).options);
    const stop = new AbortController();
    const job = new Job(operation, {
      ...merged,
      limits: withOverrides(this.#defaults.limits ?? {}, options?.limits),
      signal: stop.signal
    });
    job.label = this.#label;
    const { signal } = merged;
    const abort = () => stop.abort(signal?.reason);
    const close = () => stop.abort(job.explain(new NpyError("argument", "the file is closed")));
    if (this.#closed) close();
    else if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    const end = async () => {
      signal?.removeEventListener("abort", abort);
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
  /**
   * @param {BatchOptions} options
   * @returns {AsyncGenerator<AnyArray | Map<string, AnyArray>, void, void>}
   */
  async *batches(options) {
    const { job, end } = this.#begin("batches", options, BATCH_RULES);
    const { container } = this.#file;
    try {
      const { planBatches } = await import("./batches-KQR5YMW6.js");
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
async function open2(source, options) {
  const job = new Job("open", options, LOAD_RULES);
  const file = await openFile(source, job);
  try {
    const canSkip = file.source.size < Infinity && !file.container.resources;
    if (canSkip && file.container.discoverHeaders)
      await runAsync(file.container.discoverHeaders(job), job);
    await closeCursors(job);
  } catch (error) {
    await file.close();
    throw error;
  }
  return new ArrayFile(file, job);
}

// js/api/pack.js
var PACK_RULES = {
  ...COMMON_RULES,
  compress: WRITE_RULES.compress,
  metadata: WRITE_RULES.metadata,
  storedAs: [
    "a dtype, or an object of them",
    (value) => typeof value === "string" || describe(value) === "Object" && Object.values(value).every((dtype) => typeof dtype === "string")
  ],
  read: OBJECT
};
var { limits, fetch, requestInit } = SOURCE_RULES;
var PACK_READ_RULES = { limits, fetch, requestInit };
var Files = class {
  /** @type {ByteSource | undefined} */
  #open;
  /** Streams, which cannot be opened twice. @type {Map<unknown, ByteSource>} */
  #spooled = /* @__PURE__ */ new Map();
  /** @param {Job} job the one that reads */
  constructor(job) {
    this.job = job;
  }
  /** @type {(input: unknown) => Task<ByteSource>} */
  *open(input) {
    yield this.close();
    const spooled = this.#spooled.get(input);
    if (spooled) return spooled;
    const source = yield openSource(input, this.job).then((opened) => this.#open = opened);
    const whole = yield* seekable(source, this.job);
    if (whole !== source) this.#spooled.set(input, whole);
    return whole;
  }
  async close() {
    await closeCursors(this.job);
    if (this.#open) await closeAll([this.#open]);
    this.#open = void 0;
  }
};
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
  const files2 = new Files(new Job("pack", { ...read, signal: options?.signal }));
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
      const readEntry = function* () {
        files2.job.options.storedAs = typeof storedAs === "object" ? storedAs[fileName] : storedAs;
        return yield* entryOf(fileName, yield* files2.open(input), format2 === "npz", files2.job);
      };
      const planned = yield* readEntry();
      entries.push({
        ...planned,
        *open() {
          const entry = yield* readEntry();
          if (`${entry.dtype.name} ${entry.shape}` !== `${planned.dtype.name} ${planned.shape}`)
            throw new NpyError("io", "the file changed while it was being packed");
          return yield* entry.open(job);
        }
      });
    }
    job.member = void 0;
    checkDistinct(entries.map(({ name }) => name));
    yield* writeFile(output, format2, entries, job);
  }
  await replaceTarget(target, job, write).finally(() => files2.close());
}
var pack = (inputs, target, options) => writingTo(target, () => packFiles(inputs, target, options), {
  sources: inputs instanceof Map ? [...inputs.values()] : Object.values(inputs ?? {}),
  signal: options?.signal
});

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
  const region = toRegion(bytes);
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
      /** @type {Region} */
      toRegion(bytes)
    );
    const { byteLength } = region;
    const prefix = byteLength <= PREFIX && region instanceof Uint8Array ? region : windowOf(region, 0, Math.min(byteLength, PREFIX));
    const layout = parseNpyHeader(prefix, byteLength, DEFAULT_LIMITS);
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

// js/api/parse-text.js
var RULES2 = { ...READ_RULES, ...TEXT_RULES, format: oneOf("text") };
function* readText(text, job) {
  const region = toRegion(typeof text === "string" ? new TextEncoder().encode(text) : text);
  if (!region)
    throw new NpyError(
      "argument",
      `expected a string, an ArrayBuffer or a view of one, not ${describe(text)}`,
      { hint: "use `load()` for other sources" }
    );
  job.options = { ...job.options, format: "text" };
  const container = yield* openContainer(new MemoryCursor(region), job, () => ({ open }));
  return yield* readNamedMember(container, job);
}
function parseText(text, options) {
  const job = new Job("parseText", options, RULES2);
  return runSync(readText(text, job), job);
}

// js/api/save.js
async function saveArrays(target, arrays, options) {
  const job = new Job("save", options, WRITE_RULES);
  job.label = labelOfTarget(target);
  await replaceTarget(target, job, function* (output) {
    const format2 = chooseFormat(job, naturalFormat(arrays));
    if (format2 === "text")
      arrays = (yield import("./object-cells-TO4QMLKO.js")).withObjectsAsCells(arrays);
    yield* writeFile(output, format2, inputEntries(arrays, format2, job), job);
  });
}
var save = (target, arrays, options) => writingTo(target, () => saveArrays(target, arrays, options));

// js/api/unpack.js
var UNPACK_RULES = { ...WHOLE_FILE_RULES, ...SELECT_RULES };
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
  selection.check([...container.members.keys()]);
  const members = [...container.members.values()].filter(({ name }) => selection.has(name));
  job.progress.foresee(totalSize(members));
  const planned = [];
  for (const member of members) {
    const name = selection.rename(job.member = member.name);
    planned.push(
      member.fileName ? planCopy(file, member, name) : yield* planNpy(file, member, name)
    );
  }
  job.member = void 0;
  checkDistinct(planned.map(({ fileName }) => fileName));
  return planned;
}
async function unpack(source, targetFor, options = {}) {
  const checking = new Job("unpack", options, UNPACK_RULES);
  if (typeof targetFor !== "function")
    throw checking.explain(
      new NpyError("argument", `targetFor must be a function, not ${describe(targetFor)}`)
    );
  const { include, exclude, rename, ...read } = options;
  return withFile(source, "unpack", read, async (file) => {
    const planned = await file.run(plan2(file, new Selection({ include, exclude, rename })));
    const targets = [];
    for (const { fileName, entry } of planned) targets.push(await targetFor(fileName, entry.name));
    for (const [index, { entry, format: format2 }] of planned.entries())
      await replaceTarget(
        targets[index],
        file.job,
        (output) => writeFile(output, format2, [entry], file.job)
      );
    return planned.map(({ fileName }) => fileName);
  });
}

// js/node.js
var files;
host.files = () => files ??= import("./files-INYNNTJB.js");
host.threads = () => import("./threads-WR7RPHPF.js");
host.nextTurn = () => new Promise((resolve) => setImmediate(resolve));
export {
  NpyError,
  append,
  astype,
  concat,
  convert,
  createWriter,
  diff,
  encode,
  encodeText,
  field,
  format,
  formats,
  fromColumns,
  groupFiles,
  kindOf,
  load,
  loadAll,
  loadDiff,
  loadStats,
  open2 as open,
  pack,
  parse,
  parseAll,
  parseText,
  reshape,
  save,
  stats,
  toDense,
  toList,
  toSparse,
  toStrings,
  transpose,
  unpack,
  verify
};
