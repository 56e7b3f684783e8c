// The library's errors, in the words of the command line.
/** @import { Hint, NpyError } from 'npy-wasm' */
/** @import { Flag } from './arguments.js' */
import { getSystemErrorMap } from 'node:util';
import { flagName } from './arguments.js';
import { cutShort } from './text.js';

/** Stands for a call or an option that the command does not have. */
const ABSENT = '\0';

/** The flags of the command that is running. @type {Record<string, Flag>} */
let known = {};

/** @param {Record<string, Flag>} flags */
export function adviseWith(flags) {
  known = flags;
}

/**
 * The flags that may stand for an option, best first.
 * @type {(option: string, error: NpyError) => string[]}
 */
function flagsFor(option, { code }) {
  if (option === 'format') return code === 'format' ? ['from'] : ['to', 'from'];
  if (option === 'delimiter' && code === 'argument') return ['to-delimiter', 'delimiter'];
  if (option === 'overwrite') return ['force'];
  if (option === 'name') return ['name', 'include'];
  return [flagName(option)];
}

/** As it would be typed in a shell. @param {string | number} value */
function typed(value) {
  if (value === ' ') return 'space';
  if (value === '\t') return 'tab';
  return /^[\w-]+$/.test(`${value}`) ? value : `'${value}'`;
}

/** @type {(part: Hint[number], error: NpyError) => string} */
function wordPart(part, error) {
  if (typeof part === 'string') return part;
  if ('call' in part) return part.call === 'unpack' ? 'npy unpack' : ABSENT;
  const { option, value } = part;
  const [group, limit] = option.split('.');
  if (group === 'limits') return `it with --limit ${limit}=N`;
  const flag = flagsFor(option, error)
    .map((name) => (value === false ? `no-${name}` : name))
    .find((name) => name in known);
  if (!flag) return ABSENT;
  return value === undefined || typeof value === 'boolean'
    ? `--${flag}`
    : `--${flag} ${typed(value)}`;
}

/**
 * The error's advice, without the choices and clauses that only a program could follow.
 * @param {NpyError} error
 */
function adviceOf(error) {
  const text = (error.hint ?? []).map((part) => wordPart(part, error)).join('');
  return text
    .replaceAll(` or ${ABSENT}`, '')
    .replaceAll(`${ABSENT} or `, '')
    .split('; ')
    .map((sentence) =>
      sentence
        .split(', or ')
        .filter((clause) => !clause.includes(ABSENT))
        .join(', or '),
    )
    .filter(Boolean);
}

/**
 * "no such file or directory", for an error of the operating system's.
 * @param {unknown} error
 */
export const systemReasonOf = (error) => getSystemErrorMap().get(Object(error).errno)?.[1];

/** @param {NpyError} error */
export function messageOf(error) {
  const { file, member, cause } = error;
  const place = [
    ...(file === undefined ? [] : [JSON.stringify(file)]),
    ...(member === undefined ? [] : [`array ${JSON.stringify(cutShort(member))}`]),
  ].join(', ');
  const system = systemReasonOf(cause);
  const reason = system ? error.reason.replace(Object(cause).message, system) : error.reason;
  // fetch keeps the reason, such as a refused connection, one level further down.
  const deeper = Object(Object(cause).cause).message;
  return [[place, reason, deeper].filter(Boolean).join(': '), ...adviceOf(error)].join('; ');
}
