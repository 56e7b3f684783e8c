// The flags of convert and concat, some of which give values by pattern.
/** @import { ByPattern } from 'npy-wasm' */
/** @import { Flag } from './arguments.js' */
/** @import { FlagTable } from './flags.js' */
import { UsageError } from './arguments.js';
import * as F from './flags.js';

/** A value for the arrays that match a pattern, or with none for the rest. @typedef {[pattern: string | undefined, value: any]} Rule */

/**
 * A flag that takes `VALUE` or `PATTERN=VALUE`, where `keep` leaves arrays as they are.
 * @type {(value: string, help: string, parse?: (text: string) => unknown) => Flag}
 */
const ruleFlag = (value, help, parse = (text) => text) => ({
  value,
  help,
  multiple: true,
  expected: `${value} or PATTERN=${value}`,
  parse(text) {
    const at = text.lastIndexOf('=');
    const rest = text.slice(at + 1);
    const parsed = rest === 'keep' ? null : parse(rest);
    return parsed === undefined ? undefined : [at < 0 ? undefined : text.slice(0, at), parsed];
  },
});

/**
 * The option that a flag's rules stand for.
 * @type {(name: string, rules: Rule[] | undefined) => any | ByPattern<any>}
 */
export function ruleOption(name, rules = []) {
  const patterned = rules.filter(([pattern]) => pattern !== undefined);
  const [rest, second] = rules.filter(([pattern]) => pattern === undefined);
  if (second) throw new UsageError(`--${name} is given twice`);
  if (!patterned.length) return rest?.[1] ?? undefined;
  const byPattern = new Map();
  for (const [pattern = '*', value] of rest ? [...patterned, rest] : patterned) {
    if (!byPattern.has(pattern)) byPattern.set(pattern, value);
  }
  return byPattern;
}

/** Takes `2e9`, `500MB` and `1.5GiB`. @param {string} text */
function byteCount(text) {
  const [, number, prefix = '', binary] = /^([\d.e]+) ?(?:([kmgt])(i)?)?b?$/i.exec(text) ?? [];
  const power = prefix ? 1 + 'kmgt'.indexOf(prefix.toLowerCase()) : 0;
  const count = Math.round(Number(number) * (binary ? 1024 : 1000) ** power);
  return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

/** @type {FlagTable} */
export const RESHAPING = {
  slice: { ...ruleFlag('SLICE', "only this part, as NumPy indexes: ':1000'"), short: 's' },
  transpose: ruleFlag('AXES', "a new order of axes, such as 1,0, or 'reverse'", (text) =>
    text === 'reverse' ? true : F.integers(text),
  ),
};

/** @type {FlagTable} */
export const CHOOSING = {
  ...F.FILTER,
  ...F.RENAME,
  dtype: ruleFlag('DTYPE', 'cast a lone array, or those of several that are of its kind'),
  overflow: {
    value: 'MODE',
    ...F.oneOf('error', 'saturate'),
    help: 'if a value does not fit: error (default) or saturate',
  },
};

/** @type {FlagTable} */
export const WRITING = {
  to: F.formatFlag(({ writable }) => writable, 'by extension'),
  order: { value: 'ORDER', ...F.oneOf('C', 'F', 'keep'), help: 'C, F or keep (default)' },
  ...F.ARCHIVE,
  'include-values': {
    value: 'PATTERN',
    multiple: true,
    help: "put a pickle's non-array values that match in the metadata; can be repeated",
  },
  'shard-bytes': {
    value: 'SIZE',
    parse: byteCount,
    expected: 'a size such as 2GB or 5e8',
    help: 'split safetensors into files of this size, such as 2GB, with an index',
  },
  'to-delimiter': {
    value: 'CHAR',
    parse: F.delimiter,
    help: 'what separates the cells of text output',
  },
  'dry-run': { help: 'list what would be written, and write nothing' },
  json: { help: 'print the report as JSON' },
  ...F.FORCE,
  ...F.QUIET,
};
