// The toolbar's menus and sliders. Each reports a change of settings.
/** @import { Info, Roles, Settings, ViewName } from '../internal.js' */
import { PARTS } from '../wasm.js';
import { MAX_SERIES, hasOneChannel, isChannelCount } from '../choices.js';
import { isComplex } from '../data/kinds.js';
import { COLOUR_MAPS } from '../scales.js';
import { formatCount } from '../text.js';
import { clamp, h, menu, toggle } from './dom.js';

/** @typedef {(settings: Partial<Settings>) => void} Change */

/** What each view calls its roles. @type {{ [V in ViewName]?: { [R in keyof Roles]: string } }} */
const ROLE_NAMES = {
  line: { x: 'X', channel: 'Series' },
  heatmap: { y: 'Y', x: 'X' },
  image: { y: 'Y', x: 'X', channel: 'Channels' },
  grid: { batch: 'Images', y: 'Y', x: 'X', channel: 'Channels' },
  table: { y: 'Rows', x: 'Columns' },
};

/** @type {(names: readonly string[]) => [any, string][]} */
const options = (names) => names.map((name) => [name, name]);

/** @type {(info: Info, settings: Settings, change: Change) => HTMLElement[]} */
export function axisMenus({ shape }, { view, roles }, change) {
  if (shape.filter((length) => length > 1).length < 2) return [];
  /** @param {number | undefined} axis */
  const canBeChannel = (axis = -1) =>
    view === 'line' ? shape[axis] <= MAX_SERIES : isChannelCount(shape[axis]);
  const all = /** @type {[keyof Roles, string][]} */ (Object.entries(ROLE_NAMES[view] ?? {}));

  return all.flatMap(([role, label]) => {
    const isOptional = role === 'channel';
    if (!isOptional && roles[role] === undefined) return [];
    /** @param {number | undefined} axis */
    const rivalFor = (axis) =>
      all.find(([other]) => axis !== undefined && roles[other] === axis)?.[0];
    // An axis that has another role trades places with this one.
    const axes = [...shape.keys()].filter(
      (axis) =>
        !isOptional || (canBeChannel(axis) && (roles.channel !== undefined || !rivalFor(axis))),
    );
    if (!axes.length) return [];
    /** @type {[number | undefined, string][]} */
    const choices = axes.map((axis) => [axis, `axis ${axis} (${formatCount(shape[axis])})`]);
    if (isOptional) choices.unshift([undefined, 'none']);
    return menu(label, choices, roles[role], (axis) => {
      const next = { ...roles, [rivalFor(axis) ?? role]: roles[role], [role]: axis };
      const { y, x } = next;
      change({
        ...(y !== undefined && x !== undefined && { plane: { y, x } }),
        roles: { ...next, channel: canBeChannel(next.channel) ? next.channel : undefined },
      });
    });
  });
}

/** @type {(info: Info, settings: Settings, change: Change) => HTMLElement[]} */
export function styleControls(info, settings, change) {
  const { view, roles } = settings;
  const hasColours = ['heatmap', 'image', 'grid'].includes(view);
  if (!hasColours && view !== 'line' && view !== 'histogram') return [];
  const maps = options(['auto', ...Object.keys(COLOUR_MAPS)]);
  return [
    isComplex(info) &&
      menu('Part', options(PARTS), settings.part, (part) => change({ part, seen: undefined })),
    hasColours &&
      hasOneChannel(info.shape, roles) &&
      menu('Colours', maps, settings.colours, (colours) => change({ colours })),
    toggle('Log scale', settings.log, (log) => change({ log })),
    toggle('Trim outliers', settings.trim, (trim) => change({ trim })),
  ].filter((control) => control !== false);
}

/**
 * One for each axis that is not in the view, and for where a grid starts.
 * @type {(info: Info, settings: Settings, change: Change) => HTMLElement[]}
 */
export function sliders({ shape }, settings, change) {
  const { view, roles } = settings;
  return shape.flatMap((length, axis) => {
    const isShown = [roles.y, roles.x, roles.channel].includes(axis);
    if (!ROLE_NAMES[view] || isShown || length < 2) return [];
    const label = axis === roles.batch ? 'First image' : `Axis ${axis}`;
    const inputs = ['range', 'number'].map((type) =>
      h('input', {
        type,
        min: 0,
        max: length - 1,
        value: settings.index[axis],
        'aria-label': label,
        'data-axis': axis,
      }),
    );
    for (const input of inputs) {
      input.oninput = () => {
        if (!input.value) return;
        change({
          index: settings.index.with(axis, clamp(Math.floor(input.valueAsNumber), 0, length - 1)),
        });
      };
    }
    return h('div', 'slider', label, ...inputs, `of ${formatCount(length)}`);
  });
}
