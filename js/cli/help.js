// The text of --help.
/** @import { Command } from './commands.js' */
import { formats } from 'npy-wasm';
import { flagGroups } from './arguments.js';
import { COMMANDS } from './commands.js';

const COLUMNS = 80;

/**
 * A term and its meaning, which goes on to more lines if it must.
 * @type {(term: string, width: number, text: string) => string[]}
 */
function item(term, width, text) {
  const lines = [`  ${term.padEnd(width)} `];
  for (const word of text.split(' ')) {
    if (`${lines.at(-1)} ${word}`.length > COLUMNS) lines.push(' '.repeat(width + 3));
    lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}

/** @param {ReadonlyArray<{ name: string }>} list */
const namesOf = (list) => list.map(({ name }) => name).join(', ');

export const overview = () => [
  'Usage: npy COMMAND [OPTIONS] ...',
  '',
  'Inspect, convert and compare arrays and models.',
  '',
  ...item('Reads', 7, namesOf(formats)),
  ...item('Writes', 7, namesOf(formats.filter(({ writable }) => writable))),
  '',
  'Commands:',
  ...Object.entries(COMMANDS).flatMap(([name, { summary }]) => item(name, 7, summary)),
  '',
  'Options:',
  ...item('-h, --help', 13, "show this help; 'npy COMMAND --help' shows a command's"),
  ...item('-V, --version', 13, 'show the version'),
  '',
  'A file is a path, a folder, an http(s) URL, or - for standard input or output.',
];

/** @type {(name: string, command: Command) => string[]} */
export function commandHelp(name, command) {
  const { summary, operands, notes = [], examples = [] } = command;
  const lines = [
    `Usage: npy ${name} [OPTIONS] ${operands}`,
    '',
    `${summary[0].toUpperCase()}${summary.slice(1)}.`,
    ...notes,
  ];
  for (const [heading, flags] of Object.entries(flagGroups(command))) {
    lines.push('', `${heading}:`);
    for (const [long, { short, value, help }] of Object.entries(flags))
      lines.push(...item(`${short ? `-${short}, ` : ''}--${long} ${value ?? ''}`.trim(), 21, help));
  }
  if (examples.length)
    lines.push('', 'Examples:', ...examples.map((args) => `  npy ${name} ${args}`));
  return lines;
}
