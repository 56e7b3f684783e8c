// Parses a command's flags and operands.
/** @import { Command } from './commands.js' */
import { parseArgs } from 'node:util';

/**
 * @typedef {object} Flag
 * @property {string} help
 * @property {string} [value] what to call its value; without one, it is a switch
 * @property {string} [short]
 * @property {boolean} [multiple] whether it can be repeated, which gives a list
 * @property {(text: string) => unknown} [parse] gives undefined for a bad value
 * @property {string} [expected] what `parse` accepts
 */

/** By their names in camel case. @typedef {Record<string, any>} Flags */

export class UsageError extends Error {}

/** @type {(command: Command) => Record<string, Record<string, Flag>>} */
export const flagGroups = ({ flags, groups }) => ({
  Options: { ...flags, help: { short: 'h', help: 'show this help' } },
  ...groups,
});

/** @type {(command: Command) => Record<string, Flag>} */
export const flagsOf = (command) =>
  Object.assign(Object.create(null), ...Object.values(flagGroups(command)));

/** `stored-as` for `storedAs`. @param {string} option */
export const flagName = (option) =>
  option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * @param {Flag} flag
 * @param {{ rawName: string, value?: string, inlineValue?: boolean }} token
 */
function valueOf(flag, { rawName, value, inlineValue }) {
  if (!flag.value) {
    if (value === undefined) return true;
    throw new UsageError(`${rawName} takes no value`);
  }
  if (value === undefined || (!inlineValue && /^--[a-z]/.test(value)))
    throw new UsageError(`${rawName} needs a value`);
  const parsed = flag.parse ? flag.parse(value) : value;
  if (parsed !== undefined) return parsed;
  throw new UsageError(`${rawName} must be ${flag.expected ?? flag.value}, not "${value}"`);
}

/**
 * @param {string[]} args
 * @param {Command} command
 */
export function parseCommandLine(args, command) {
  const known = flagsOf(command);
  const options = Object.fromEntries(
    Object.entries(known).map(([name, { value, short }]) => [
      name,
      {
        type: /** @type {'string' | 'boolean'} */ (value ? 'string' : 'boolean'),
        ...(short && { short }),
      },
    ]),
  );
  // Strict mode would refuse values that start with a dash, such as `--slice -10:`.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });

  /** @type {Flags} */
  const flags = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = known[token.name];
    if (!flag) throw new UsageError(`there is no option ${token.rawName}`);
    const key = token.name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const value = valueOf(flag, token);
    if (flag.multiple) (flags[key] ??= []).push(value);
    else if (key in flags && flag.value) throw new UsageError(`${token.rawName} is given twice`);
    else flags[key] = value;
  }

  const wanted = command.operands.split(' ');
  const missing = wanted.slice(positionals.length).filter((word) => !word.startsWith('['));
  if (!flags.help && missing.length)
    throw new UsageError(`missing ${missing.join(' and ').replace('...', '')}`);
  if (!flags.help && positionals.length > wanted.length && !command.operands.includes('...'))
    throw new UsageError(`unexpected argument "${positionals[wanted.length]}"`);
  return { operands: positionals, flags };
}
