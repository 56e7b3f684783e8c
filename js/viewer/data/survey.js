// What one pass over values learns: their statistics, and where the remarkable ones are.
/** @import { Stats } from '../../index.js' */
/** @import { Piece } from './scan.js' */
import { stats } from '../../index.js';
import { findMarks } from '../wasm.js';
import { indexIn, positionOf } from './selection.js';

/** @typedef {'min' | 'max' | 'nan' | 'inf'} Target */

/** It remembers where this many NaNs are, and as many Infs. */
const MAX_PLACES = 50_000;

/** @type {(a: Stats, b: Stats) => Stats} */
function mergeStats(a, b) {
  const finite = a.finite + b.finite;
  const counts = {
    finite,
    count: a.count + b.count,
    nan: a.nan + b.nan,
    inf: a.inf + b.inf,
    zeros: a.zeros + b.zeros,
  };
  if (!a.finite || !b.finite) return { ...(a.finite ? a : b), ...counts };
  const [p, q] = [a.finite / finite, b.finite / finite];
  return {
    ...counts,
    min: a.min < b.min ? a.min : b.min,
    max: a.max > b.max ? a.max : b.max,
    mean: p * a.mean + q * b.mean,
    std: Math.hypot(p ** 0.5 * a.std, q ** 0.5 * b.std, (p * q) ** 0.5 * (a.mean - b.mean)),
  };
}

/** @type {(piece: Piece) => Stats} */
function statsOf({ exact, mask }) {
  if (!mask) return stats(exact);
  const data = /** @type {Float64Array} */ (exact.data).filter((_, i) => !mask[i]);
  return stats({ data });
}

/** @type {(piece: Piece, value: number | bigint) => number} */
const find = ({ values, exact, mask }, value) =>
  typeof value === 'bigint'
    ? /** @type {BigInt64Array} */ (exact.data).findIndex((item, i) => item === value && !mask?.[i])
    : values.indexOf(value);

export class Survey {
  figures = stats(new Float64Array());
  /** How many values a mask hides. */
  hidden = 0;
  /** In row-major order of the whole array. @type {Record<Target, number[]>} */
  positions = { min: [], max: [], nan: [], inf: [] };
  #shape;

  /** @param {number[]} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  /** @param {Piece} piece */
  add(piece) {
    const [before, part] = [this.figures, statsOf(piece)];
    this.figures = mergeStats(before, part);
    this.hidden += piece.values.length - part.count;
    /** @param {number} position */
    const inArray = (position) => positionOf(this.#shape, indexIn(piece.tile, position));
    for (const end of /** @type {const} */ (['min', 'max']))
      if (part.finite && this.figures[end] !== before[end])
        this.positions[end] = [inArray(find(piece, part[end]))];
    for (const [mark, target] of /** @type {const} */ (['nan', 'inf', 'inf']).entries()) {
      const found = this.positions[target];
      if (!part[target] || found.length >= MAX_PLACES) continue;
      for (const position of findMarks(piece.values, mark, MAX_PLACES - found.length))
        found.push(inArray(position));
      found.sort((a, b) => a - b);
    }
  }
}
