// The options of convert and concat that may map patterns to values: slice, transpose and dtype.
/** @import { Axes, ConvertOptions } from '../../index.js' */
/** @import { Dtype, Entry } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Rule } from '../../base/options.js' */
import { conversionOf, storedForm } from '../../arrays/item-form.js';
import { NpyError, quote } from '../../base/errors.js';
import { BOOLEAN, OBJECT, STRING } from '../../base/options.js';
import { isSize, showShape } from '../../base/shape.js';
import { castRule } from '../../engine/cast-rule.js';
import { permuted } from '../../engine/write/boxes.js';
import { formatOfName } from '../../formats/table.js';
import { WRITE_RULES } from '../../formats/write-options.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { Patterns, isExactName, isPattern, pairsOf } from '../shared/patterns.js';
import { SELECT_RULES, Selection } from '../shared/select.js';

/** @type {(rule: Rule) => Rule} */
const byPattern = ([expected, accepts]) => [
  `${expected}, or a Map or an object from patterns to those`,
  (option) =>
    pairsOf(option)?.every(
      ([key, value]) => isPattern(key) && (value === null || accepts(value)),
    ) ?? accepts(option),
];

/** @type {Record<string, Rule>} */
export const CONCAT_RULES = {
  ...WRITE_RULES,
  ...SELECT_RULES,
  dtype: byPattern(STRING),
  shardBytes: ['a whole number above 0', (value) => isSize(value) && value > 0],
  includeValues: [
    'a boolean, a name, a RegExp or a list of those',
    (value) => typeof value === 'boolean' || [value].flat().every(isPattern),
  ],
  overwrite: BOOLEAN,
  dryRun: BOOLEAN,
  read: OBJECT,
};

/** @type {Record<string, Rule>} */
export const CONVERT_RULES = {
  ...CONCAT_RULES,
  slice: byPattern(STRING),
  transpose: byPattern([
    'true or a list of axes',
    (value) => value === true || (Array.isArray(value) && [...value].every(Number.isInteger)),
  ]),
};

/** @type {(option: string, value: unknown) => Patterns<any>} */
const patternsOf = (option, value) =>
  new Patterns(option, pairsOf(value) ?? (value === undefined ? [] : [['*', value]]));

/** A call's rules, which all go by the source's names. */
export class Rules {
  #includesAllValues;

  /**
   * @param {ConvertOptions} options
   * @param {string} [targetName]
   */
  constructor(options, targetName) {
    this.isForText = (options.format ?? formatOfName(targetName)) === 'text';
    this.selection = new Selection(options);
    /** @type {Patterns<string | null>} */
    this.slice = patternsOf('slice', options.slice);
    /** @type {Patterns<Axes | null>} */
    this.transpose = patternsOf('transpose', options.transpose);
    /** @type {Patterns<string | null>} */
    this.dtype = patternsOf('dtype', options.dtype);
    const { includeValues = false } = options;
    this.#includesAllValues = includeValues === true;
    const patterns = typeof includeValues === 'boolean' ? [] : [includeValues].flat();
    this.values = new Patterns(
      'includeValues',
      patterns.map((pattern) => [pattern, true]),
    );
  }

  /** Whether `includeValues` selects a pickle's value. @param {string} name */
  includesValue(name) {
    return this.#includesAllValues || !!this.values.find(name);
  }

  /**
   * Fails if a pattern matches none of the source's names.
   * @param {{ names: string[], pickles: string[] }} contents
   */
  check({ names, pickles }) {
    this.selection.check(names, pickles);
    for (const patterns of [this.slice, this.transpose, this.dtype]) patterns.checkUsed(names);
  }
}

/** A slice or a transpose needs items that start on a byte. @param {Dtype} dtype */
export function checkAddressable({ kind, name }) {
  if (kind === 'opaque')
    throw new NpyError('unsupported', `${name} can be copied whole, but not sliced or transposed`);
}

/** @type {<E extends Entry>(entry: E, given: Axes) => E} */
export function transposedEntry(entry, given) {
  checkAddressable(entry.dtype);
  const { shape } = entry;
  const rank = shape.length;
  const axes =
    given === true
      ? [...shape.keys()].reverse()
      : given.map((axis) => (axis < 0 ? axis + rank : axis));
  if (axes.length !== rank || !shape.every((_, axis) => axes.includes(axis))) {
    throw new NpyError(
      'argument',
      `${JSON.stringify(given)} is not an order of the axes of shape ${showShape(shape)}`,
      { hint: '`transpose` can go by pattern, to name the arrays that it is for' },
    );
  }
  if (axes.every((axis, index) => axis === index)) return entry;
  return {
    ...entry,
    shape: axes.map((axis) => shape[axis]),
    fortran: false,
    columns: undefined,
    *open(job) {
      const opened = yield* entry.open(job);
      return { ...opened, view: permuted(opened.view, axes) };
    },
  };
}

/** @param {Dtype} dtype */
const hasFractions = ({ kind }) => kind === 'float' || kind === 'complex';

/**
 * Casts the entries that one pattern matches, by the rule of every call and two of a conversion's own.
 * @param {Entry[]} group
 * @param {Dtype} wanted
 * @param {boolean} isLone whether the group is an array that was singled out
 * @param {Job} job
 * @returns {Entry[]} those that took the type
 */
function castGroup(group, wanted, isLone, job) {
  const { takes, hasKin } = castRule(
    wanted,
    group.map(({ dtype }) => dtype),
  );
  const isInteger = wanted.kind === 'integer';
  const spared = group.find(({ dtype }) => hasFractions(dtype) && !takes(dtype));
  if (spared && isInteger && wanted.itemSize === 1) {
    throw new NpyError(
      'argument',
      `a cast to ${wanted.name} does not quantise, so it is not for floats such as ${quote(spared.name)}`,
      { hint: '`dtype` can go by pattern, to name the integer arrays that it is for' },
    );
  }
  const taken = group.filter(({ dtype }) => takes(dtype));
  for (const entry of taken) {
    job.member = entry.name;
    conversionOf(storedForm(entry.dtype), storedForm(wanted), {});
    const wouldTruncate =
      (isInteger || wanted.kind === 'bool') &&
      hasFractions(entry.dtype) &&
      job.options.overflow !== 'saturate';
    const exact = isLone ? wouldTruncate : !hasKin;
    if (exact) entry.cast = { exact };
    else if (isLone) entry.cast = undefined;
    entry.dtype = wanted;
  }
  job.member = undefined;
  return taken;
}

/**
 * Gives the entries the types that `dtype` asks for, in place.
 * @param {Entry[]} entries
 * @param {Rules} rules
 * @param {Job} job
 * @returns {Set<Entry>} those that it applied to
 */
export function applyDtype(entries, rules, job) {
  const groups = Map.groupBy(entries, ({ name }) => rules.dtype.find(name));
  return new Set(
    [...groups].flatMap(([match, group]) => {
      if (!match || match.value === null) return [];
      const isLone = entries.length === 1 || isExactName(match.pattern);
      return castGroup(group, dtypeNamed(match.value), isLone, job);
    }),
  );
}
