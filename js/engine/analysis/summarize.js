// Statistics of an operand, in one pass over its items in the order in which they are stored.
/** @import { AxisStats, Stats } from '../../index.js' */
/** @import { Dtype, DtypeField, Task, View } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Operand } from './operand.js' */
import { conversionOf, isNumeric, storedForm } from '../../arrays/item-form.js';
import { dense, nested, rearranged, slabsOf } from '../../arrays/views.js';
import { WINDOW, allocateBytes } from '../../base/bytes.js';
import { NpyError } from '../../base/errors.js';
import { VALUES_IN_AN_ARRAY } from '../../base/limits.js';
import { Progress } from '../../base/progress.js';
import { countOf, isContiguous, showShape, stridesOf } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';
import { FIGURES, Summaries, summarySize } from '../../wasm/summary.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { decodeView } from '../decode.js';
import { copying, extract } from '../extract.js';
import { ItemReader } from './operand.js';

/** How much is regrouped at a time. The more rows that is, the longer each column's run. */
const SLAB = 4 << 20;

/** Puts items end to end and in native byte order, in memory that it uses again. */
class Packer {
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
      view,
    );
    return target;
  }
}

/**
 * Opens an operand so that even a reversed slice of a stream takes one pass. `inOrder` puts the axes
 * of any view of its shape as the reader has them.
 * @param {Operand} operand
 * @param {Dtype} dtype
 */
function* readInStoredOrder(operand, dtype) {
  const opened = yield* operand.open(operand.job);
  const { strides } = opened.view;
  const axes = [...strides.keys()].sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  /** @param {number} axis */
  const isReversed = (axis) => strides[axis] < 0;
  /** @param {View} view */
  const inOrder = (view) => rearranged(view, axes, isReversed);
  const view = inOrder(opened.view);
  const reader = new ItemReader({
    ...operand,
    dtype,
    shape: view.shape,
    fortran: false,
    *open() {
      return { ...opened, view };
    },
  });
  return { reader, axes, isReversed, inOrder };
}

/** @type {(dtype: Dtype, figure: string) => Dtype} */
const typeOfFigure = (dtype, figure) =>
  dtype.kind === 'integer' && dtype.itemSize === 8 && (figure === 'min' || figure === 'max')
    ? dtypeNamed(dtype.name)
    : dtypeNamed('float64');

/**
 * @param {Uint8Array} rows as Summaries gives them
 * @param {number} group
 * @param {Dtype} dtype
 * @returns {Stats}
 */
function statsIn({ buffer }, group, dtype) {
  const start = 8 * FIGURES.length * group;
  const numbers = new Float64Array(buffer, start, FIGURES.length);
  const stats = Object.fromEntries(FIGURES.map((figure, i) => [figure, numbers[i]]));
  const { Bits = Float64Array } = typeOfFigure(dtype, 'min');
  const [min, max] = stats.finite
    ? new Bits(buffer, start + 8 * FIGURES.indexOf('min'), 2)
    : [NaN, NaN];
  return /** @type {Stats} */ ({ ...stats, min, max });
}

/**
 * Summarises one group for each index of the axes that are not reduced.
 * @param {Operand} operand
 * @param {number[]} reduced
 * @returns {Task<{ rows: Uint8Array, groups: View }>} `groups` gives the number of each index's row
 */
function* summarizeGroups(operand, reduced) {
  const { shape, job, mask } = operand;
  if (!isNumeric(operand.dtype))
    throw new NpyError(
      'unsupported',
      `statistics need numbers, and this is ${operand.dtype.name}`,
      {
        hint: operand.dtype.fields || operand.objects?.fields ? 'use `perColumn: true`' : undefined,
      },
    );
  const dtype = dtypeNamed(operand.dtype.name);
  const { reader, axes, isReversed, inOrder } = yield* readInStoredOrder(operand, dtype);
  /** @param {number} axis */
  const isKept = (axis) => !reduced.includes(axis);

  // Groups are numbered in stored order, so that those of a slab are consecutive.
  const keptShape = axes.map((axis) => (isKept(axis) ? shape[axis] : 1));
  const steps = stridesOf(keptShape, 1).map((step, i) => (isKept(axes[i]) ? step : 0));
  const numbering = { offset: 0, shape: axes.map((axis) => shape[axis]), strides: steps };
  // An empty array can describe any number of groups, so there they count as values too.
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
      mask && (yield* flags.pack(mask, rearranged(inMask, byGroup), dtypeNamed('bool'))),
    );
    yield;
  }
  yield* reader.fill();

  const asGiven = [...shape.keys()].filter(isKept).map((axis) => axes.indexOf(axis));
  const groups = rearranged(numbering, asGiven, (i) => isReversed(axes[i]));
  return { rows: summaries.finish(), groups };
}

/** @type {(operand: Operand) => Task<Stats>} */
export function* summarize(operand) {
  const { rows } = yield* summarizeGroups(operand, [...operand.shape.keys()]);
  return statsIn(rows, 0, operand.dtype);
}

/** @type {(operand: Operand, axes: number[]) => Task<AxisStats>} */
export function* summarizeAlong(operand, axes) {
  const { rows, groups } = yield* summarizeGroups(operand, axes);
  const rowSize = 8 * FIGURES.length;
  const strides = groups.strides.map((stride) => stride * rowSize);
  // The figures are no part of the caller's progress.
  const quiet = /** @type {Job} */ ({ ...operand.job, progress: new Progress() });
  /** @type {Record<string, unknown>} */
  const result = { shape: groups.shape };
  for (const [i, figure] of FIGURES.entries()) {
    const view = { offset: groups.offset * rowSize + 8 * i, shape: groups.shape, strides };
    const form = storedForm(typeOfFigure(operand.dtype, figure));
    result[figure] = (yield* decodeView(new MemoryCursor(rows), view, form, quiet, {
      copy: true,
    })).data;
  }
  return /** @type {AxisStats} */ (/** @type {unknown} */ (result));
}

/**
 * The numeric fields at every depth, each as its elements within one record.
 * @param {DtypeField[]} fields
 * @param {View} [within]
 * @returns {Generator<{ name: string, dtype: Dtype, view: View }>}
 */
function* numericFields(fields, prefix = '', within = dense([], 0)) {
  for (const field of fields) {
    const { dtype } = field;
    const [name, view] = [
      prefix + field.name,
      nested(within, { ...dense(field.shape, dtype.itemSize), offset: field.offset }),
    ];
    if (dtype.fields) yield* numericFields(dtype.fields, `${name}.`, view);
    else if (isNumeric(dtype)) yield { name, dtype, view };
  }
}

/** @type {(operand: Operand) => Task<[string, Stats][]>} */
export function* summarizeFields(operand) {
  const { dtype, shape, job, mask } = operand;
  const columns = Array.from(numericFields(dtype.fields ?? []), (column) => {
    job.budget.charge(0, VALUES_IN_AN_ARRAY);
    return { ...column, summaries: new Summaries(dtypeNamed(column.dtype.name), 1) };
  });
  const { reader, inOrder } = yield* readInStoredOrder(operand, dtype);
  const [items, flags] = [new Packer(), new Packer()];
  const maxCount = Math.ceil(Math.min(WINDOW * columns.length || WINDOW, SLAB) / dtype.itemSize);
  for (const [slab] of countOf(shape) * dtype.itemSize
    ? slabsOf([inOrder(dense(shape, 1))], maxCount)
    : []) {
    const bytes = yield* reader.read(countOf(slab.shape) * dtype.itemSize);
    for (const { view, dtype: type, summaries } of columns) {
      if (!countOf(view.shape)) continue;
      summaries.add(
        0,
        1,
        yield* items.pack(bytes, nested(dense(slab.shape, dtype.itemSize), view), type),
        mask && (yield* flags.pack(mask, nested(slab, dense(view.shape, 0)), dtypeNamed('bool'))),
      );
      yield;
    }
  }
  yield* reader.fill();
  return columns.map(({ name, dtype, summaries }) => [name, statsIn(summaries.finish(), 0, dtype)]);
}

/** @type {(operand: Operand) => Task<[string, Stats][]>} */
export function* summarizeColumns(operand) {
  const { shape, columns, dtype, job } = operand;
  if (shape.length !== 2)
    throw new NpyError(
      'argument',
      `only records and 2-d arrays have columns, and this has shape ${showShape(shape)}`,
    );
  job.budget.charge(0, shape[1] * VALUES_IN_AN_ARRAY);
  const { rows, groups } = yield* summarizeGroups(operand, [0]);
  return Array.from({ length: shape[1] }, (_, i) => [
    columns?.[i] ?? `${i}`,
    statsIn(rows, groups.offset + i * groups.strides[0], dtype),
  ]);
}
