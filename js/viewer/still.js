// An array's first view as a static picture, for Deno's notebook kernel.
/** @import { Grid } from './data/grid.js' */
/** @import { ViewOptions } from './index.js' */
/** @import { Dataset, Selection, Settings, ValueType } from './internal.js' */
/** @import { Scale } from './scales.js' */
import { format } from '../index.js';
import { scaleLinear } from './built/libraries.js';
import { firstSettings } from './choices.js';
import { firstName, openCatalogue } from './data/catalogue.js';
import { readValues } from './data/dataset.js';
import { isComplex, isWhole } from './data/kinds.js';
import { readGrid } from './data/grid.js';
import { BUDGETS, fit } from './data/sampling.js';
import { isRange, planeOf, range, sliceOf } from './data/selection.js';
import { messageOf } from './messages.js';
import { pngUrl } from './png.js';
import { SERIES_COLOURS, colouringOf, marksIn, paint, ticksOf } from './scales.js';
import { counted, describePlan, formatType, visible } from './text.js';
import { arrange } from './views/gallery.js';
import { pointsOf, valueScale } from './views/line-shape.js';

const FRAME = { width: 520, height: 300 };
/** Of members, and of each axis of an array that is shown as text. */
const MAX_LISTED = 20;
const task = { signal: new AbortController().signal };

/** @type {(text: string, x: number, y: number, anchor?: string) => string} */
const label = (text, x, y, anchor = 'start') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${visible(text).replace(/[<>&\ufffe\uffff]/g, (sign) => (sign > '~' ? '?' : `&#${sign.charCodeAt(0)};`))}</text>`;

/** @type {(scale: Scale, y: number) => string[]} */
const ticksAcross = (scale, y) =>
  [...ticksOf(scale, 4, true)].map(([value, text]) => label(text, scale(value), y + 16, 'middle'));

/** @type {(scale: Scale, x: number, areWhole: boolean) => string[]} */
const ticksDown = (scale, x, areWhole) =>
  [...ticksOf(scale, 5, areWhole)].map(([value, text]) =>
    label(text, x, scale(value) + 4, x < 0 ? 'end' : 'start'),
  );

/** @type {(pixels: Uint8ClampedArray<ArrayBuffer>, columns: number, box: number[]) => Promise<string>} */
const image = async (pixels, columns, [x, y, width, height]) =>
  `<image x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none" style="image-rendering:pixelated" href="${await pngUrl(pixels, columns)}"/>`;

/** @type {(grid: Grid, type: ValueType, settings: Settings) => string[]} */
function lineMarks(grid, type, settings) {
  const x = scaleLinear([-0.5, grid.x.stop - 0.5], [0, FRAME.width]);
  const y = valueScale(grid, settings, FRAME.height);
  const marks = [...ticksAcross(x, FRAME.height), ...ticksDown(y, -6, isWhole(type))];
  let path = '';
  const points = [...pointsOf(grid, 0, x, y)];
  for (const { left, top, bottom, isJoined } of points) {
    if (!Number.isNaN(top))
      path += `${isJoined ? 'L' : 'M'}${left.toFixed(1)} ${bottom.toFixed(1)}V${top.toFixed(1)}`;
  }
  for (const [colour, cells] of marksIn(grid.mean))
    for (const cell of cells)
      marks.push(`<rect x="${points[cell].left - 1}" width="3" height="12" fill="${colour}"/>`);
  return [
    ...marks,
    `<path d="${path}" fill="none" stroke="${SERIES_COLOURS[0]}" stroke-linecap="round"/>`,
  ];
}

/** @type {(grid: Grid, type: ValueType, settings: Settings, boxOf: (i: number) => number[]) => Promise<string[]>} */
async function bitmapMarks(grid, type, settings, boxOf) {
  const colouring = colouringOf(grid, type, settings);
  const pixels = await paint(grid, colouring, task);
  const size = pixels.length / grid.images;
  const marks = [];
  for (let i = 0; i < grid.images; i++)
    marks.push(await image(pixels.subarray(i * size, (i + 1) * size), grid.width, boxOf(i)));
  const [, , width, height] =
    settings.view === 'grid' ? [0, 0, FRAME.width, FRAME.height] : boxOf(0);
  if (settings.view !== 'grid') {
    marks.push(...ticksAcross(scaleLinear([-0.5, grid.x.stop - 0.5], [0, width]), height));
    marks.push(...ticksDown(scaleLinear([-0.5, grid.y.stop - 0.5], [0, height]), -6, true));
  }
  if (grid.channels > 1) return marks;
  marks.push(await image(colouring.bar, 1, [width + 14, 0, 12, height]));
  return [...marks, ...ticksDown(colouring.scale.range([height, 0]), width + 32, isWhole(type))];
}

/** @type {(dataset: Dataset, settings: Settings, title: string) => Promise<string>} */
async function picture(dataset, settings, title) {
  const { info } = dataset;
  const { batch = -1, y = -1, x = -1 } = settings.roles;
  const aspect = Math.max(0.2, Math.min(info.shape[x] / info.shape[y] || 1, 5));
  const { width, height, page, boxOf } = arrange(FRAME, info.shape[batch] ?? 1, aspect);
  const cells = { [x]: y < 0 ? FRAME.width : width, [y]: height };
  const selection = planeOf(info.shape, settings).map((item, axis) =>
    isRange(item)
      ? range(0, axis === batch ? Math.min(page, item.stop) : item.stop, { cells: cells[axis] })
      : item,
  );
  const plan = fit(info, selection, BUDGETS.generous);
  const grid = await readGrid(dataset, plan, settings, task);
  const marks =
    y < 0 ? lineMarks(grid, info, settings) : await bitmapMarks(grid, info, settings, boxOf);
  const part = isComplex(info) ? ` ${settings.part}` : '';
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="390" font-family="sans-serif" font-size="11">',
    '<rect width="720" height="390" fill="#fff"/><g transform="translate(90 40)" fill="#1c2128">',
    label(`${title}[${sliceOf(selection, info.shape)}]${part} · ${formatType(info)}`, 0, -16),
    ...marks,
    label(describePlan(plan) ?? '', 0, FRAME.height + 40),
    '</g></svg>',
  ].join('\n');
}

/** @type {(dataset: Dataset) => Promise<string>} */
async function corner(dataset) {
  const { info } = dataset;
  /** @type {Selection} */
  const selection = info.shape.map((length) => range(0, Math.min(length, MAX_LISTED)));
  const text = format(await readValues(dataset, selection));
  const isCut = info.shape.some((length) => length > MAX_LISTED);
  return isCut ? `[${sliceOf(selection, info.shape)}] =\n${text}` : text;
}

/**
 * @param {unknown} source
 * @param {ViewOptions} options
 */
export async function still(source, options) {
  const catalogue = await openCatalogue(source, options, task);
  try {
    const { names } = catalogue;
    const name = options.name ?? firstName(catalogue);
    const lines = [];
    for (const member of names.slice(0, MAX_LISTED))
      lines.push(`${visible(member)}: ${await catalogue.info(member).then(formatType, messageOf)}`);
    if (names.length > MAX_LISTED) lines.push(`and ${counted(names.length - MAX_LISTED, 'other')}`);
    const dataset = await catalogue.dataset(name, task);
    const settings = firstSettings(dataset);
    if (['value', 'table', 'tree'].includes(settings.view))
      return {
        'text/plain': [...lines, '', `${visible(name)}:`, await corner(dataset)].join('\n'),
      };
    const title = names.length > 1 ? name : catalogue.label || name;
    return {
      'text/plain': lines.join('\n'),
      'image/svg+xml': await picture(dataset, settings, title),
    };
  } finally {
    await catalogue.close();
  }
}
