// Built from js/node.js by `make`. Do not edit.
import {
  Job,
  MemoryCursor,
  Module,
  NpyError,
  closeCursors,
  copying,
  countOf,
  decodeView,
  extract,
  findMember,
  movesForward,
  narrowed,
  planView,
  privateMemory,
  quote,
  rowsInterleave,
  selectObjects,
  selectView,
  staysFortran,
  takeRows,
  withColumns
} from "./chunk-ABFAAXW3.js";

// js/wasm/shuffle.js
import embedded from "../../wasm/shuffle.js";
var shuffleModule = new Module(embedded);
function shuffledRows(length, seed, start, end) {
  const reply = shuffleModule.begin().number(length).number(seed).number(start).number(end).call("shuffle");
  return new Float64Array(end - start).map(() => reply.number());
}

// js/engine/row-order.js
var canReadBands = (cursor, view, form) => cursor.gap < Infinity || !!cursor.rewinds && !rowsInterleave(view, form.size);
function* inMemory(cursor, view, form, job) {
  const byteLength = countOf(view.shape) * form.size;
  if (!byteLength) return { cursor, view };
  job.budget.charge(byteLength);
  const { ascending, packed } = planView(view, form.size);
  const copy = privateMemory(byteLength);
  yield* extract(copying(cursor, form, copy.region), ascending);
  return { cursor: copy.cursor, view: packed };
}

// js/engine/batches.js
var READ_AHEAD = 64 << 20;
var BYTES_TO_ORDER_A_ROW = 32;
var CHEAP_REQUEST = 4;
function split(length, { rows, count }) {
  if (rows && !count)
    return { count: Math.ceil(length / rows), startOf: (batch) => Math.min(length, batch * rows) };
  if (count && !rows)
    return {
      count,
      startOf: (batch) => batch * Math.floor(length / count) + Math.min(batch, length % count)
    };
  throw new NpyError("argument", "give either rows or count");
}
function orderOf(length, taken, seed) {
  if (seed === void 0) return taken && ((start, end) => taken.subarray(start, end));
  return (start, end) => {
    const places = shuffledRows(length, seed, start, end);
    return taken ? places.map((place) => taken[place]) : places;
  };
}
function inBands(readBand, bandRows, length) {
  let band;
  return function* (start, end) {
    if (!band || end > band.end) {
      const bandEnd = Math.min(length, Math.max(end, start + bandRows));
      band = { ...yield* readBand(start, bandEnd), start, end: bandEnd };
    }
    return { cursor: band.cursor, view: narrowed(band.view, 0, start - band.start, end - start) };
  };
}
function rowsInTurn({ cursor, view, from }, readAhead, job) {
  if (movesForward(view) || cursor.share?.(0, 0))
    return function* (start, end) {
      return { cursor, view: narrowed(view, 0, start, end - start) };
    };
  const rowBytes = countOf(view.shape.slice(1)) * from.size;
  return inBands(
    (start, end) => inMemory(cursor, narrowed(view, 0, start, end - start), from, job),
    canReadBands(cursor, view, from) ? Math.floor(readAhead / 2 / rowBytes) : Infinity,
    view.shape[0]
  );
}
function* rowsInOrder({ cursor, view, from, rows: taken }, order, length, readAhead, job) {
  const rowBytes = countOf(view.shape.slice(1)) * from.size;
  const mustHold = cursor.gap === Infinity && !cursor.rewinds;
  let isHeld = !!cursor.share?.(0, 0);
  if (!isHeld && (mustHold || !taken && length * rowBytes <= readAhead)) {
    ({ cursor, view } = yield* inMemory(cursor, view, from, job));
    isHeld = true;
  }
  const isDirect = (isHeld || cursor.gap <= CHEAP_REQUEST * rowBytes) && !rowsInterleave(view, from.size);
  let spare;
  function* read(start, end) {
    const rows = yield* takeRows(cursor, view, from, order(start, end), job, spare);
    const memory = new MemoryCursor(rows.region);
    if (isDirect) return { cursor: memory, view: rows.view };
    spare = rows.region;
    return { cursor: Object.assign(memory, { share: void 0 }), view: rows.view };
  }
  return isDirect ? read : inBands(read, Math.floor(readAhead / (rowBytes + BYTES_TO_ORDER_A_ROW)), length);
}
function* readerOf(member, selection, length, readAhead, { shuffle }, job) {
  const { layout, pickle, from, view } = selection;
  const order = orderOf(length, selection.rows, shuffle);
  job.progress.expect(length * countOf(view.shape.slice(1)) * from.size);
  if (pickle) {
    const objects = yield* pickle.read();
    return function* (start, end) {
      const part = order ? view : narrowed(view, 0, start, end - start);
      return yield* pickle.cast(selectObjects(objects, part, order?.(start, end)));
    };
  }
  const rows = order ? yield* rowsInOrder(selection, order, length, readAhead, job) : rowsInTurn(selection, readAhead, job);
  return function* (start, end) {
    const part = yield* rows(start, end);
    const fortran = !order && staysFortran(layout, part.view, job);
    const array = yield* decodeView(part.cursor, part.view, from, job, job.options, fortran, start);
    return withColumns(array, member, job);
  };
}
function fork(job) {
  const { options, label, budget, progress, isAsync, isOnOpenFile } = job;
  const own = Object.assign(new Job(job.operation), {
    options,
    label,
    budget,
    progress,
    isAsync,
    isOnOpenFile
  });
  job.hold(own, { close: () => closeCursors(own) });
  return own;
}
function* planBatches(container, job, options) {
  const { rows, count, names, shuffle } = options;
  if (names && options.name !== void 0)
    throw new NpyError("argument", "give either name or names");
  const members = [];
  for (const name of names ?? [job.options.name])
    members.push(yield* findMember(container, name, job));
  const isPlain = rows && !count && !names && shuffle === void 0 && !job.options.take;
  const shortcut = isPlain && members[0].batches?.(job, rows);
  if (shortcut) return shortcut;
  const readAhead = Math.min(READ_AHEAD, job.limits.decodedBytes / 4) / members.length;
  const columns = [];
  let length = 0;
  for (const member of members) {
    job.member = member.name;
    const own = names ? fork(job) : job;
    const selection = yield* selectView(container, member, own, !!names, shuffle !== void 0);
    const ownLength = selection.rows?.length ?? selection.view.shape[0];
    if (ownLength === void 0) throw new NpyError("argument", "a 0-d array has no rows to batch");
    if (columns.length && ownLength !== length)
      throw new NpyError(
        "argument",
        `it has ${ownLength} rows, and ${quote(columns[0].name)} has ${length}`
      );
    length = ownLength;
    if (selection.finish && selection.cursor.isUnverified && !selection.pickle) {
      yield* selection.finish();
      selection.finish = void 0;
    }
    const read = yield* readerOf(member, selection, length, readAhead, options, own);
    columns.push({ name: names?.[columns.length] ?? member.name, read, finish: selection.finish });
  }
  const sizes = split(length, options);
  let batch = 0;
  return function* next() {
    const arrays = /* @__PURE__ */ new Map();
    if (batch < sizes.count) {
      const [start, end] = [sizes.startOf(batch), sizes.startOf(++batch)];
      job.budget.reset();
      for (const { name, read } of columns)
        arrays.set(job.member = name, yield* read(start, end));
    }
    for (const { name, finish } of batch === sizes.count ? columns.splice(0) : []) {
      job.member = name;
      if (finish) yield* finish();
    }
    return names && arrays.size ? arrays : arrays.values().next().value;
  };
}
export {
  planBatches
};
