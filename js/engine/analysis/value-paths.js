// Finds where the values of two pickles differ, apart from the arrays that they list.
/** @import { Task } from '../../internal.js' */
/** @import { ObjectComparer } from './objects.js' */
import { VALUE_BYTES } from '../../base/limits.js';
import { unravel } from '../extract.js';
import { VALUES_IN_A_PAIR, fingerprint } from './objects.js';

/** Stands for the value that one side lacks. */
const ABSENT = Symbol();

/** torch.nn.Module's state_dict() names the items of these attributes as the module's own. */
const MODULE_GROUPS = ['_parameters', '_buffers', '_modules'];

/**
 * @typedef {object} Child
 * @property {string} step of its dotted name. Empty if it has its parent's name
 * @property {unknown} value
 * @property {unknown} [key] in a dict
 */

/** @param {any} value */
const isInstance = (value) => typeof value?.pyClass === 'string';

/** @type {(key: unknown, index: number) => string} */
function formatKey(key, index) {
  if (typeof key === 'boolean') return key ? 'True' : 'False';
  if (Object(key) !== key) return String(key ?? 'None');
  const isFlatTuple = Array.isArray(key) && key.every((item) => Object(item) !== item);
  return isFlatTuple ? key.slice(0, 64).map(formatKey).join() : `#${index}`;
}

/** @type {(dict: Map<unknown, unknown>) => Map<unknown, Child>} */
function getDictChildren(dict) {
  const children = new Map();
  const isModule = MODULE_GROUPS.every((group) => dict.get(group) instanceof Map);
  /** Different keys may have one fingerprint. They then pair in order. */
  const repeats = new Map();
  for (const [key, value] of dict) {
    const text = fingerprint(key);
    repeats.set(text, (repeats.get(text) ?? 0) + 1);
    const isGroup = isModule && MODULE_GROUPS.includes(/** @type {string} */ (key));
    const step = isGroup ? '' : formatKey(key, children.size);
    children.set(`${repeats.get(text)} ${text}`, { step, key, value });
  }
  return children;
}

/** @type {(instance: any) => Map<unknown, Child>} */
function getInstanceChildren({ entries, items, state, args, kwargs }) {
  const hasSlots = Array.isArray(state) && state.length === 2 && state[1] instanceof Map;
  const attributes = [entries, items, ...(hasSlots ? state : [state, null])];
  const argumentStep = attributes.some((value) => value) ? 'args' : '';
  const children = [
    ...attributes.map((value) => ({ step: '', value })),
    ...[args, kwargs].map((value) => ({ step: argumentStep, value })),
  ];
  return new Map(children.entries());
}

/**
 * What a value is apart from its children, which are keyed so that they pair with another's.
 * @type {(value: any) => { kind: string, children: Map<unknown, Child> } | undefined}
 */
function splitValue(value) {
  if (value instanceof Map) return { kind: 'dict', children: getDictChildren(value) };
  if (isInstance(value))
    return { kind: `instance ${value.pyClass}`, children: getInstanceChildren(value) };
  const isList = Array.isArray(value);
  if (!isList && (value?.dtype !== 'object' || value.fields || value.mask)) return undefined;
  /** @type {{ data: unknown[], shape: number[] }} */
  const { data, shape } = isList ? { data: value, shape: [value.length] } : value;
  const children = data.map((item, index) => ({
    step: unravel(index, shape).join('.'),
    value: item,
  }));
  return { kind: isList ? 'list' : `array ${shape}`, children: new Map(children.entries()) };
}

/**
 * Returns the dotted names of the values that differ, or that only one side has. Names are formed as
 * in src/formats/pickle/walk.c and keys.c. Where they are not, an array is compared twice.
 * @param {unknown[]} roots
 * @param {string} prefix of every name
 * @param {object} listing what the two pickles list
 * @param {string} listing.rootName for the empty name
 * @param {Set<string>} listing.arrayNames these are skipped
 * @param {(name: string) => boolean} listing.isMetadataKey a difference inside has that key's name
 * @param {(name: string) => boolean} listing.isSelected
 * @param {ObjectComparer} comparer
 * @returns {Task<Set<string>>}
 */
export function* findChangedValues(roots, prefix, listing, comparer) {
  const { rootName, isMetadataKey, isSelected } = listing;
  const arrayNames = new Set(listing.arrayNames);
  /** @type {Set<string>} */
  const changed = new Set();
  /** Pickles share values and have cycles. @type {Map<unknown, Set<unknown>>} */
  const visited = new Map();
  const stack = [{ path: prefix, values: roots, isInKey: false }];

  for (let item; (item = stack.pop()); yield) {
    const { path, values } = item;
    const [x, y] = values;
    const name = path || rootName;
    const isInKey = item.isInKey || isMetadataKey(name);
    if (isInKey && changed.has(name)) continue;
    const isNamedByParts = values.some((value) => value instanceof Map || isInstance(value));
    // A second value of the same name is not the array.
    if (!isInKey && !isNamedByParts && arrayNames.delete(name)) continue;
    if (visited.get(x)?.has(y)) continue;

    const [a, b] = values.map(splitValue);
    const isOneSided = values.includes(ABSENT) && !values.some(isInstance);
    if (isOneSided ? !(a ?? b)?.children.size : !a || a.kind !== b?.kind) {
      if (isSelected(name) && !(yield* comparer.matches(x, y))) changed.add(name);
      continue;
    }
    visited.set(x, (visited.get(x) ?? new Set()).add(y));
    const next = [];
    for (const id of new Set([a, b].flatMap((side) => [...(side?.children.keys() ?? [])]))) {
      const pair = [a?.children.get(id), b?.children.get(id)];
      const [first, second] = pair;
      const { step } = /** @type {Child} */ (first ?? second);
      const childPath = isInKey || !step ? path : path ? `${path}.${step}` : step;
      if (first && second && !(yield* comparer.matches(first.key, second.key)))
        changed.add(childPath || rootName);
      if (first && second && first.value === second.value) continue;
      comparer.budget.charge(0, childPath.length / VALUE_BYTES + VALUES_IN_A_PAIR);
      const childValues = pair.map((child) => (child ? child.value : ABSENT));
      next.push({ path: childPath, values: childValues, isInKey });
    }
    for (const child of next.reverse()) stack.push(child);
  }
  return changed;
}
