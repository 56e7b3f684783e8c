// The other half of src/exports/compare.c.
/** @import { Tolerances } from '../index.js' */
/** @import { Dtype } from '../internal.js' */
import embedded from '../../wasm/compare.js';
import { putDtype } from './dtype.js';
import { Module } from './runtime.js';

const compareModule = new Module(embedded);

/** @type {(a: Dtype, b: Dtype) => boolean} */
export const areComparable = (a, b) =>
  !!putDtype(putDtype(compareModule.begin(), a), b).call('comparable').number();

/**
 * See compare_items in src/analysis/compare.h.
 * @param {{ dtype: Dtype, items: Uint8Array }[]} runs the two sides
 * @param {number} start
 * @param {number} count
 * @param {number[]} fortranShape
 * @param {Tolerances} tolerances
 */
export function compareItems(
  runs,
  start,
  count,
  fortranShape,
  { rtol = 0, atol = 0, equalNan = true },
) {
  const request = compareModule.begin();
  for (const { dtype, items } of runs) putDtype(request, dtype).bytes(items);
  request.number(start).number(count).numbers(fortranShape);
  const reply = request.number(rtol).number(atol).number(equalNan).call('compare');
  const place = () => ({ at: reply.number(), rank: reply.number() });
  return {
    mismatches: reply.number(),
    first: place(),
    largest: place(),
    maxAbsolute: reply.number(),
    maxRelative: reply.number(),
    isUnbounded: !!reply.number(),
  };
}
