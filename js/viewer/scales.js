// From values to positions and colours.
/** @import { ScaleContinuousNumeric } from 'd3-scale' */
/** @import { Grid } from './data/grid.js' */
/** @import { Settings, Task, ValueType } from './internal.js' */
/** @import { Extent } from './wasm.js' */
import { findExtent, findMarks, paintPixels } from './wasm.js';
import * as d3 from './built/libraries.js';
import { pause } from './data/pause.js';
import { formatBrief } from './text.js';

/** @typedef {ScaleContinuousNumeric<number, number>} Scale */
/** @typedef {ReturnType<typeof colouringOf>} Colouring */

/** The fraction of the values that trimming leaves out at each end. */
export const TRIM = 0.01;
const LEVELS = 256;
/** Past this, the width of a range would overflow. */
const LARGEST = Number.MAX_VALUE / 4;
const PIXELS_PER_CALL = 1 << 16;

/** @type {Record<string, (t: number) => string>} */
export const COLOUR_MAPS = {
  viridis: d3.interpolateViridis,
  magma: d3.interpolateMagma,
  cividis: d3.interpolateCividis,
  grey: (t) => `${d3.rgb(255 * t, 255 * t, 255 * t)}`,
  diverging: (t) => d3.interpolateRdBu(1 - t),
};

/** In the order of Mark in src/plot/plot.h. */
export const MARKERS = { NaN: '#ff00ff', '+Inf': '#ff8c00', '−Inf': '#00e5ff' };

/**
 * Each marker's colour, with the first cells that have it.
 * @type {(cells: Float64Array, limit?: number) => [colour: string, positions: Float64Array][]}
 */
export const marksIn = (cells, limit = cells.length) =>
  Object.values(MARKERS).map((colour, mark) => [colour, findMarks(cells, mark, limit)]);

export const SERIES_COLOURS = d3.schemeObservable10;

/** The colours as RGBA, followed by the markers. @param {string[]} colours */
export const paletteOf = (colours) =>
  Uint8Array.from(
    [...colours, ...Object.values(MARKERS)].flatMap((colour) => {
      const { r, g, b, opacity } = d3.rgb(colour);
      return [r, g, b, 255 * opacity];
    }),
  );

/**
 * A scale over any range, even an empty one. Given the least positive value, it is logarithmic:
 * plainly if nothing is negative, and otherwise on each side of a linear stretch around zero.
 * @param {number} low
 * @param {number} high
 * @param {number} [minPositive]
 * @returns {Scale}
 */
export function scaleFor(low, high, minPositive) {
  if (!(low <= high)) [low, high] = [0, 1];
  [low, high] = [low, high].map((end) => Math.max(-LARGEST, Math.min(end, LARGEST)));
  if (minPositive !== undefined && low >= 0 && minPositive < high)
    return d3.scaleLog().domain([Math.max(low, minPositive), high]);
  if (low === high) {
    const margin = Math.abs(low) / 2 || 1;
    return d3.scaleLinear().domain(low ? [low - margin, high + margin] : [0, 1]);
  }
  if (minPositive === undefined || low >= 0) return d3.scaleLinear().domain([low, high]);
  const constant = Math.max(-low, high) / 1000;
  return d3.scaleSymlog().constant(constant).domain([low, high]);
}

/**
 * About `count` round values, with their labels.
 * @param {Scale} scale
 * @param {number} count
 * @param {boolean} [isWhole]
 * @returns {Map<number, string>}
 */
export function ticksOf(scale, count, isWhole) {
  const [low, high] = scale.domain().toSorted((a, b) => a - b);
  const isLog = 'constant' in scale || ('base' in scale && high / low > 100);
  let values = d3.scaleLinear([low, high], [0, 1]).ticks(Math.max(2, count));
  if (isLog) {
    const top = Math.floor(Math.log10(Math.max(-low, high)));
    const decades = low > 0 ? top - Math.floor(Math.log10(low)) + 1 : 3;
    const step = low > 0 ? Math.ceil(decades / Math.max(2, count)) : 1;
    const powers = Array.from({ length: decades }, (_, i) => Number(`1e${top - i * step}`));
    values = [0, ...powers.flatMap((power) => [power, -power])];
  }
  values = values.filter((v) => v >= low && v <= high && (!isWhole || Number.isInteger(v)));
  // The fewest digits that spell every tick in full.
  let digits = 3;
  while (digits < 15 && values.some((v) => +v.toPrecision(digits) !== +v.toPrecision(15))) digits++;
  return new Map(values.map((value) => [value, formatBrief(value, digits)]));
}

/**
 * The usual range of a picture's values, if they keep to one.
 * @type {(type: ValueType, extent: Extent) => number[] | undefined}
 */
function pictureRange({ kind, itemSize }, { min, max }) {
  if (min < 0 || max > 255) return undefined;
  if (kind === 'integer' && itemSize === 1) return [0, 255];
  return max <= 1 ? [0, 1] : max > 32 ? [0, 255] : undefined;
}

/** @type {(extent: Extent, other?: Extent) => Extent} */
function widened(extent, other = extent) {
  const [min, max] = [Math.min(extent.min, other.min), Math.max(extent.max, other.max)];
  const minPositive = Math.min(extent.minPositive, other.minPositive);
  return { ...extent, min, max, minPositive, trimmedMin: min, trimmedMax: max };
}

/**
 * Pictures share a range, which this widens in `settings.seen`, so that a dark one stays dark.
 * @param {Pick<Grid, 'mean' | 'channels'>} grid
 * @param {ValueType} type
 * @param {Settings} settings
 */
export function colouringOf({ mean, channels }, type, settings) {
  const { view, colours, log, trim } = settings;
  const isPicture = view !== 'heatmap';
  let extent = findExtent(mean, trim ? TRIM : 0);
  if (isPicture && !trim) extent = settings.seen = widened(extent, settings.seen);
  let [low, high] = [extent.trimmedMin, extent.trimmedMax];
  if (low === high) [low, high] = [extent.min, extent.max];
  const isSigned = extent.min < 0 && extent.max > 0;
  const automatic = isPicture && !isSigned ? 'grey' : isSigned ? 'diverging' : 'viridis';
  const name = channels > 1 ? 'grey' : colours === 'auto' ? automatic : colours;
  if (name === 'diverging') [low, high] = [-1, 1].map((sign) => sign * Math.max(-low, high));
  else if (type.kind === 'bool') [low, high] = [0, 1];
  else if (isPicture && !trim) [low, high] = pictureRange(type, extent) ?? [low, high];

  const scale = scaleFor(low, high, log ? extent.minPositive : undefined).range([0, LEVELS - 1]);
  const levels = Array.from({ length: LEVELS }, (_, i) => COLOUR_MAPS[name](i / (LEVELS - 1)));
  return {
    scale,
    /** The colour bar's pixels, from the top. */
    bar: new Uint8ClampedArray(paletteOf(levels.toReversed()).subarray(0, 4 * LEVELS)),
    edges: Float64Array.from({ length: LEVELS - 1 }, (_, i) => scale.invert(i + 0.5)),
    palette: paletteOf(levels),
    hasNonFinite: extent.hasNonFinite,
    /** What stands in for the colour bar of a colour picture. */
    caption:
      channels > 1
        ? `Range ${scale
            .domain()
            .map((end) => formatBrief(end, 4))
            .join(' to ')}`
        : '',
  };
}

/**
 * The grid's cells as RGBA.
 * @param {Pick<Grid, 'mean' | 'channels'>} grid
 * @param {Pick<Colouring, 'edges' | 'palette'>} colouring
 * @param {Task} task
 */
export async function paint({ mean, channels }, { edges, palette }, task) {
  const count = mean.length / channels;
  const pixels = new Uint8ClampedArray(4 * count);
  for (let first = 0; first < count; first += PIXELS_PER_CALL) {
    await pause(task);
    const values = mean.subarray(first * channels, (first + PIXELS_PER_CALL) * channels);
    pixels.set(paintPixels(values, channels, edges, palette), 4 * first);
  }
  return pixels;
}
