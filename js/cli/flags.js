// The flags that several commands share, and the library's options that they stand for.
/** @import { ConvertOptions, FormatInfo, SourceOptions } from 'npy-wasm' */
/** @import { Flag, Flags } from './arguments.js' */
import { formats } from 'npy-wasm';
import { UsageError } from './arguments.js';

/** @typedef {Record<string, Flag>} FlagTable */

/** @type {(...values: string[]) => Pick<Flag, 'parse' | 'expected'>} */
export const oneOf = (...values) => ({
  expected: `${values.slice(0, -1).join(', ')} or ${values.at(-1)}`,
  parse: (text) => values.find((value) => value === text),
});

/** @type {(max?: number) => Pick<Flag, 'value' | 'parse' | 'expected'>} */
export const wholeNumber = (max = Infinity) => ({
  value: 'N',
  expected: max < Infinity ? `a whole number up to ${max}` : 'a whole number',
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= max ? Number(text) : undefined),
});

/** @type {Pick<Flag, 'value' | 'parse' | 'expected'>} */
export const TOLERANCE = {
  value: 'X',
  expected: 'a number, 0 or more',
  parse: (text) => (/^[\d.]/.test(text) && Number(text) < Infinity ? Number(text) : undefined),
};

/** Splits `key=value`. @type {(text: string) => string[] | undefined} */
export const pair = (text) => /^(.*?)=(.*)$/s.exec(text)?.slice(1);

/** @type {(text: string) => string} */
export const delimiter = (text) =>
  text === 'tab' || text === '\\t' ? '\t' : text === 'space' ? ' ' : text;

/** Takes `3,4`, `3x4` and `(3, 4)`. @param {string} text */
function shape(text) {
  const lengths = text.replace(/^[([]|,?[)\]]?$/g, '');
  if (!lengths) return [];
  return /^(-1|\d+)([,x] *(-1|\d+))*$/.test(lengths)
    ? lengths.split(/[,x]/).map(Number)
    : undefined;
}

/** @type {(test: (format: FormatInfo) => boolean, otherwise: string) => Flag} */
export function formatFlag(test, otherwise) {
  const choice = oneOf(...formats.filter(test).map(({ name }) => name));
  return { value: 'FORMAT', ...choice, help: `${choice.expected} (default: ${otherwise})` };
}

/** Takes `1,0` and `-1, 4`. @type {(text: string) => number[] | undefined} */
export const integers = (text) =>
  /^-?\d+(, *-?\d+)*$/.test(text) ? text.split(',').map(Number) : undefined;

/** @type {FlagTable} */
export const JSON_OUTPUT = { json: { help: 'print JSON, one line for each result' } };
/** @type {FlagTable} */
export const QUIET = { quiet: { short: 'q', help: 'show no progress or summary' } };
/** @type {FlagTable} */
export const FORCE = {
  force: { short: 'f', help: 'replace existing files, and delete the rest of a replaced model' },
};

/** @type {FlagTable} */
export const PART = {
  slice: { short: 's', value: 'SLICE', help: "only this part, as NumPy indexes: '10:20, ::2, -1'" },
  take: {
    value: 'N,N',
    parse: integers,
    expected: 'row numbers such as 17,4,-1',
    help: 'only these rows, in this order',
  },
};

/** @type {FlagTable} */
export const CAST = { dtype: { value: 'DTYPE', help: 'cast to this first' } };

/** @type {FlagTable} */
export const NAMES = {
  name: {
    short: 'n',
    value: 'NAME',
    multiple: true,
    help: 'only this array (or put it after FILE); can be repeated',
  },
};

/** @type {FlagTable} */
export const FILTER = {
  include: {
    value: 'PATTERN',
    multiple: true,
    help: 'only the arrays that match, with * and ?; can be repeated',
  },
  exclude: { value: 'PATTERN', multiple: true, help: 'not the arrays that match; can be repeated' },
};

/** @type {FlagTable} */
export const RENAME = {
  rename: {
    value: 'OLD=NEW',
    multiple: true,
    parse: pair,
    help: "rename arrays; each * in NEW is what one in OLD matched: 'model.*=*'; can be repeated",
  },
};

/** @type {FlagTable} */
export const ARCHIVE = {
  compress: { short: 'z', help: 'deflate the members of a .npz' },
  level: { ...wholeNumber(12), help: 'deflate at this level, from 1 (fast) to 12 (small)' },
  metadata: {
    value: 'KEY=TEXT',
    multiple: true,
    parse: pair,
    help: 'add metadata to safetensors; can be repeated',
  },
};

/** @type {FlagTable} */
export const LIMIT = {
  limit: {
    value: 'NAME=N',
    multiple: true,
    parse: (text) =>
      /=\d/.test(text) ? pair(text)?.map((part, i) => (i ? Number(part) : part)) : undefined,
    help: 'change a safety limit; can be repeated',
  },
};

/** @type {FlagTable} */
export const NO_VERIFY = { 'no-verify': { help: 'skip checksums' } };

/** @type {FlagTable} */
export const STORED_AS = {
  'stored-as': { value: 'DTYPE', help: 'the type of raw bytes, or of V1 and V2 arrays' },
};

/** @type {Record<string, FlagTable>} */
export const READING = {
  Reading: {
    from: formatFlag(() => true, 'detected'),
    ...STORED_AS,
    shape: {
      value: 'N,N',
      parse: shape,
      expected: 'a shape such as -1,3',
      help: 'the shape of raw bytes; one N may be -1',
    },
    recover: {
      help: 'give the whole rows of a .npy that is longer or shorter than its header says',
    },
    'no-recover': { help: 'trust the header of a .npy, and leave out what follows' },
    ...LIMIT,
  },
  'Reading text (each overrides a guess)': {
    delimiter: {
      value: 'CHAR',
      parse: delimiter,
      help: "what separates cells: a character, 'tab' or 'space'",
    },
    decimal: { value: 'CHAR', ...oneOf('.', ','), help: "the decimal mark: '.' or ','" },
    comment: { value: 'CHAR', help: "what starts a comment, or '' for nothing (default: '#')" },
    header: { help: 'the first row names the columns' },
    'no-header': { help: 'the first row is data' },
    'empty-rows': {
      value: 'HOW',
      ...oneOf('nan', 'skip'),
      help: 'what a line of bare delimiters is: nan or skip',
    },
    'skip-rows': { ...wholeNumber(), help: 'skip N lines first' },
    columns: {
      value: 'LIST',
      parse: (text) =>
        text.split(',').map((column) => (/^-?\d+$/.test(column) ? Number(column) : column)),
      help: 'only these columns, by name or from 0: time,2,3',
    },
  },
};

/** @type {(pairs: [string, any][] | undefined) => Record<string, any> | undefined} */
const toObject = (pairs) => pairs && Object.fromEntries(pairs);

/** @type {(name: string, yes?: boolean, no?: boolean) => boolean | undefined} */
function either(name, yes, no) {
  if (yes && no) throw new UsageError(`give --${name} or --no-${name}, not both`);
  return no ? false : yes;
}

/**
 * The options that suit a file of any format.
 * @param {Flags} flags
 * @returns {SourceOptions}
 */
export const generalOptions = ({ limit, noVerify }) => ({
  limits: toObject(limit),
  verify: noVerify ? false : undefined,
});

/**
 * @param {Flags} flags
 * @returns {SourceOptions}
 */
export function sourceOptions(flags) {
  const { from, storedAs, shape, delimiter, decimal, comment, emptyRows, skipRows, columns } =
    flags;
  const header = either('header', flags.header, flags.noHeader);
  const text = { delimiter, decimal, comment, header, emptyRows, skipRows, columns };
  const isText = Object.values(text).some((value) => value !== undefined);
  return {
    ...generalOptions(flags),
    ...text,
    format: from ?? (isText ? 'text' : undefined),
    storedAs,
    shape,
    recover: either('recover', flags.recover, flags.noRecover),
  };
}

/** @type {(flags: Flags) => Pick<ConvertOptions, 'include' | 'exclude' | 'rename'>} */
export const selection = ({ include, exclude, rename }) => ({
  include,
  exclude,
  rename: rename && new Map(rename),
});

/** @type {(flags: Flags) => { compress?: boolean | number, metadata?: Record<string, string> }} */
export const archiveOptions = ({ compress, level, metadata }) => ({
  compress: level ?? compress,
  metadata: toObject(metadata),
});
