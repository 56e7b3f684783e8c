// Which views suit an array, and which of its axes they start with.
/** @import { Dataset, Info, Roles, Settings, ViewName } from './internal.js' */
import { isNumeric } from './data/kinds.js';

export const MAX_SERIES = 10;
/** A sparse matrix up to this size can also be seen as a heatmap. */
const MAX_DENSE = 1 << 22;

/** @param {number} length */
export const isChannelCount = (length) => length === 1 || length === 3 || length === 4;

/** Whether values go through a colour map. @type {(shape: number[], roles: Roles) => boolean} */
export const hasOneChannel = (shape, { channel }) => channel === undefined || shape[channel] === 1;

/** The axes that are longer than 1, with others if there are fewer than `count`. @param {number[]} shape */
function mainAxes(shape, count = 0) {
  const axes = [...shape.keys()];
  const long = axes.filter((axis) => shape[axis] > 1);
  const short = axes.filter((axis) => shape[axis] <= 1).reverse();
  return [...long, ...short.slice(0, Math.max(0, count - long.length))].sort((a, b) => a - b);
}

/** Whether planes of this size look like a batch of small images. @type {(height: number, width: number) => boolean} */
const areThumbnails = (height, width) => width === height && width >= 8 && width <= 128;

/** Whether an axis of length 1, before or after the last planes, says that they are grey. @param {number[]} shape */
const hasGreyAxis = (shape) => shape.length > 3 && (shape.at(-3) === 1 || shape.at(-1) === 1);

/**
 * The last axes as a colour picture, channels last or first, if they look like one.
 * @param {Info} info
 * @returns {Roles | undefined}
 */
function colourRoles({ shape, kind, itemSize }) {
  const [a, b, c] = mainAxes(shape).slice(-3);
  if (c === undefined) return undefined;
  const minSide = kind === 'integer' && itemSize === 1 ? 2 : 5;
  const isStack = hasGreyAxis(shape) || (shape[a] === 4 && areThumbnails(shape[b], shape[c]));
  return [{ y: a, x: b, channel: c }, ...(isStack ? [] : [{ y: b, x: c, channel: a }])].find(
    ({ y, x, channel }) =>
      isChannelCount(shape[channel]) && Math.min(shape[y], shape[x]) >= minSide,
  );
}

/**
 * @param {Info} info
 * @param {ViewName} view
 * @param {Settings['plane']} [plane] the user's choice, which every view follows
 * @returns {Roles}
 */
export function rolesFor(info, view, plane) {
  const { shape } = info;
  const long = mainAxes(shape, 1);
  if (!shape.length || ['value', 'tree', 'histogram', 'entries'].includes(view)) return {};
  if (view === 'line') {
    const [x, other] = plane
      ? [plane.x, plane.y]
      : long.slice(-2).toSorted((a, b) => shape[b] - shape[a] || b - a);
    return { x, channel: shape[other] <= MAX_SERIES ? other : undefined };
  }
  if (view === 'table' && (info.fields || shape.length === 1)) return { y: long.at(-1) };
  const colour = view === 'grid' && long.length <= 3 ? undefined : colourRoles(info);
  const [down, across] = mainAxes(shape, 2).slice(-2);
  const { y, x } = plane ?? colour ?? { y: down, x: across };
  if (view !== 'image' && view !== 'grid') return { y, x };
  const channel = [y, x].includes(colour?.channel) ? undefined : colour?.channel;
  if (view === 'image') return { y, x, channel };
  return { y, x, channel, batch: long.findLast((axis) => ![y, x, channel].includes(axis)) };
}

/**
 * The views that can show the array. The first fits it best.
 * @param {Pick<Dataset, 'info' | 'sparse' | 'entries'>} dataset
 * @returns {ViewName[]}
 */
export function viewsFor({ info, sparse, entries }) {
  const { kind, shape, size, fields } = info;
  if (kind === 'object') {
    if (!size || !shape.length) return ['tree'];
    return fields || shape.length > 1 ? ['table', 'tree'] : ['tree', 'table'];
  }
  if (sparse && size) {
    /** @type {(ViewName | false | undefined)[]} */
    const views = ['pattern', entries && 'entries', size <= MAX_DENSE && 'heatmap', 'table'];
    return /** @type {ViewName[]} */ (views.filter(Boolean));
  }
  if (!size || (size === 1 && !fields)) return ['value'];
  if (!isNumeric(info)) return ['table'];

  const long = mainAxes(shape).map((axis) => shape[axis]);
  if (long.length === 1) return ['line', 'table', 'histogram'];
  const isColour = kind !== 'complex' && kind !== 'bool' && colourRoles(info);
  const [count, height, width] = long.slice(-3);
  const isGreyBatch = hasGreyAxis(shape) || (areThumbnails(height, width) && count !== width);
  /** @type {ViewName} */
  let first = 'heatmap';
  if (isColour) first = long.length > 3 ? 'grid' : 'image';
  else if (isGreyBatch && Math.min(height, width) >= 5) first = 'grid';
  /** @type {ViewName[]} */
  const all = ['heatmap', 'image', 'grid', 'line', 'table', 'histogram'];
  return [first, ...all.filter((view) => view !== first && (view !== 'grid' || long.length > 2))];
}

/**
 * @param {Pick<Dataset, 'info' | 'sparse'>} dataset
 * @returns {Settings}
 */
export function firstSettings(dataset) {
  const [view] = viewsFor(dataset);
  return {
    view,
    roles: rolesFor(dataset.info, view),
    index: dataset.info.shape.map(() => 0),
    spans: dataset.info.shape,
    part: 'magnitude',
    colours: 'auto',
    log: false,
    trim: false,
  };
}

/**
 * What still applies of the settings for an array that had `before` as its shape.
 * @type {(dataset: Dataset, before: number[], settings: Settings) => Partial<Settings>}
 */
export function carriedOver(dataset, before, settings) {
  const { shape } = dataset.info;
  const { view, roles, plane, index, spans, mark } = settings;
  if (before.length !== shape.length || !viewsFor(dataset).includes(view)) return {};
  /** @param {number[]} place */
  const within = (place) => place.map((at, axis) => Math.max(0, Math.min(at, shape[axis] - 1)));
  return {
    ...settings,
    roles: `${before}` === `${shape}` ? roles : rolesFor(dataset.info, view, plane),
    index: within(index),
    spans: spans.map((span, axis) => (span < before[axis] ? span : shape[axis])),
    mark: mark && within(mark),
    seen: undefined,
  };
}
