// Which of a call's arrays take its `dtype`. Every call that has several arrays follows this rule.
/** @import { Dtype } from '../internal.js' */

/**
 * A lone array takes `wanted`, whatever its kind. Among several, only those of its kind do, so that
 * ids beside weights are not rounded. If none is of its kind, all take it, and no value may change.
 * @param {Dtype} wanted
 * @param {Dtype[]} dtypes of all the arrays
 * @returns {{ takes(dtype: Dtype): boolean, exact: boolean, hasKin: boolean }}
 */
export function castRule(wanted, dtypes) {
  /** @param {Dtype} dtype */
  const isKin = ({ kind }) => kind === wanted.kind;
  const hasKin = dtypes.some(isKin);
  return { takes: (dtype) => !hasKin || isKin(dtype), exact: !hasKin && dtypes.length > 1, hasKin };
}
