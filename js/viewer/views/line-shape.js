// Where a line goes, for the canvas and for the static picture.
/** @import { Grid } from '../data/grid.js' */
/** @import { Settings } from '../internal.js' */
/** @import { Scale } from '../scales.js' */
import { findExtent } from '../wasm.js';
import { TRIM, scaleFor } from '../scales.js';

/** Keeps the extremes clear of the frame, in pixels. */
const PADDING = 8;

/** @type {(grid: Grid, settings: Pick<Settings, 'log' | 'trim'>, height: number) => Scale} */
export function valueScale(grid, { log, trim }, height) {
  const [low, high] = [grid.low, grid.high].map((ends) => findExtent(ends, trim ? TRIM : 0));
  const minPositive = log ? Math.min(low.minPositive, high.minPositive) : undefined;
  return scaleFor(low.trimmedMin, high.trimmedMax, minPositive).range([height - PADDING, PADDING]);
}

/**
 * Each cell of one series, in pixels. `top` and `bottom` are NaN where it has no finite value.
 * @param {Grid} grid
 * @param {number} series
 * @param {Scale} x
 * @param {Scale} y
 */
export function* pointsOf({ low, high, width, channels, x: axis }, series, x, y) {
  // What is off the scale, such as a zero on a logarithmic one, goes just outside the frame.
  const [floor] = y.range();
  /** @param {number} value */
  const pixelOf = (value) =>
    Number.isNaN(value)
      ? NaN
      : Math.max(-floor, Math.min(y(value), 2 * floor)) || (value > y.domain()[0] ? 0 : 2 * floor);
  for (let cell = 0; cell < width; cell++) {
    const at = cell * channels + series;
    const middle = axis.start + (cell * axis.pool + (axis.pool - 1) / 2) * axis.step;
    yield {
      left: x(Math.min(middle, axis.stop - 1)),
      top: pixelOf(high[at]),
      bottom: pixelOf(low[at]),
      isJoined: cell > 0 && !Number.isNaN(low[at - channels]),
    };
  }
}
