// Gets the items of any view out of any cursor. See src/layout/view.h for the method.
/** @import { Conversion, Cursor, Form, Task, View } from '../internal.js' */
/** @import { Misfit } from '../wasm/items.js' */
import { WINDOW, allocateBytes } from '../base/bytes.js';
import { NpyError } from '../base/errors.js';
import { countOf, isContiguous, narrowed, overlaps, showShape, stridesOf } from '../base/shape.js';
import { readExactly, readInto, truncated } from '../io/cursor.js';
import { arrangeTile, convertItems, gatherItems, planView, spansOf } from '../wasm/items.js';

/** How much is held in stored order at a time, while it is rearranged. */
const SLAB = 16 << 20;
/** Runs of output that are shorter than this many bytes make rearranging slow. */
const MIN_RUN = 256;
/** The time that the shortest span takes, in bytes copied. */
const SPAN_COST = 1024;

/**
 * @typedef {object} Extraction
 * @property {Cursor} cursor
 * @property {Conversion} conversion
 * @property {Uint8Array} target receives the items in row-major order
 * @property {(bytes: number) => void} advance told of the stored bytes as they are done
 * @property {(index: number) => number[]} indexOf the array index of an item of the target
 * @property {boolean} [isPlanned] whether the cursor has been told of these reads already
 */

/** @param {Conversion} conversion */
export function isIdentity({ from, to }) {
  return (
    from.dtype.name === to.dtype.name &&
    from.bigEndian === to.bigEndian &&
    from.widened === to.widened
  );
}

/**
 * @param {number} flat
 * @param {number[]} shape
 */
export const unravel = (flat, shape) =>
  stridesOf(shape, 1).map((stride, axis) => Math.floor(flat / stride) % shape[axis]);

/**
 * @param {Extraction} extraction
 * @param {Uint8Array | Misfit} items
 * @param {number} first the index of the first of them
 */
function fitting({ conversion, indexOf }, items, first) {
  if (!('index' in items)) return items;
  const value = `the value ${items.value} at index ${showShape(indexOf(first + items.index))}`;
  throw new NpyError('range', `${value} does not fit ${conversion.to.dtype.name}`, {
    hint: conversion.exact
      ? '`dtype` does not quantise, and here it may not change a value'
      : "use `overflow: 'saturate'` to clamp it",
  });
}

/**
 * The byte ranges that reading a view will ask for, as `Cursor.plan` takes them.
 * @param {View} ascending
 * @param {number} itemSize
 * @param {number} maxGap
 * @returns {Generator<[number, number]>}
 */
export function* rangesOf(ascending, itemSize, maxGap) {
  for (const { start, end } of spansOf(ascending, itemSize, WINDOW, maxGap)) yield [start, end];
}

/**
 * @param {Extraction} extraction
 * @param {View} ascending
 * @returns {Task<void>}
 */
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
  // Where items overlap, a span as long as its items may still have gaps.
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

/**
 * Chooses how to cut a view into slabs: along the axis that is stored outermost if possible,
 * since that reads the file in order.
 * @param {View} view
 * @param {number} itemSize
 * @param {Cursor} cursor
 */
function chooseSlabs({ shape, strides }, itemSize, cursor) {
  const reach = strides.map((stride, axis) => (shape[axis] > 1 ? Math.abs(stride) : 0));
  let axis = reach.indexOf(Math.max(...reach));
  const lengthFor = () => Math.ceil((SLAB * shape[axis]) / (countOf(shape) * itemSize));
  const minLength = Math.ceil(MIN_RUN / (countOf(shape.slice(axis + 1)) * itemSize));
  if (lengthFor() >= minLength || cursor.gap === Infinity)
    return { axis, length: Math.max(lengthFor(), minLength) };
  axis = shape.indexOf(Math.max(...shape));
  return { axis, length: lengthFor() };
}

/**
 * @param {Extraction} extraction
 * @param {View} view
 * @returns {Task<void>}
 */
function* rearrange(extraction, view) {
  const { cursor, conversion, target, advance } = extraction;
  const { from, to } = conversion;
  const output = { offset: 0, shape: view.shape, strides: stridesOf(view.shape, to.size) };
  const { axis, length } = chooseSlabs(view, from.size, cursor);
  const slabCount = Math.ceil(view.shape[axis] / length);
  /** @type {Uint8Array | undefined} */
  let spare;

  for (let i = 0; i < slabCount; i++) {
    const start = (view.strides[axis] < 0 ? slabCount - 1 - i : i) * length;
    const { ascending, packed } = planView(narrowed(view, axis, start, length), from.size);
    const byteLength = countOf(packed.shape) * from.size;
    let slab = isContiguous(ascending, from.size)
      ? cursor.share?.(ascending.offset, byteLength)
      : undefined;
    if (!slab) {
      spare ??= allocateBytes(countOf(narrowed(view, axis, 0, length).shape) * from.size);
      slab = spare.subarray(0, byteLength);
      yield* gather(
        { ...extraction, conversion: { ...conversion, to: from }, target: slab, advance() {} },
        ascending,
      );
    }
    const place = narrowed(output, axis, start, length);
    for (
      let index = 0, tile;
      (tile = arrangeTile(conversion, slab, packed, place, index));
      index++
    ) {
      const items = fitting(extraction, tile.items, 0);
      const { buffer, byteOffset } = items;
      const { size, offsets } = tile.runs;
      offsets.forEach((offset, run) =>
        target.set(new Uint8Array(buffer, byteOffset + run * size, size), offset),
      );
      advance((items.length / to.size) * from.size);
      yield;
    }
  }
}

/**
 * An extraction that leaves the items as they are.
 * @type {(cursor: Cursor, form: Form, target: Uint8Array) => Extraction}
 */
export const copying = (cursor, form, target) => ({
  cursor,
  conversion: { from: form, to: form, saturate: false },
  target,
  advance() {},
  indexOf: () => [],
});

/**
 * @param {Extraction} extraction
 * @param {View} view not empty
 * @returns {Task<void>}
 */
export function extract(extraction, view) {
  const itemSize = extraction.conversion.from.size;
  if (isContiguous(view, itemSize))
    return gather(extraction, {
      offset: view.offset,
      shape: [countOf(view.shape)],
      strides: [itemSize],
    });
  const { ascending, packed } = planView(view, itemSize);
  return isContiguous(packed, itemSize)
    ? gather(extraction, ascending)
    : rearrange(extraction, view);
}
