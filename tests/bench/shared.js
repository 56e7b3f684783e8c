import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '../support/server.js';

export const inRoot = (name) => path.join(ROOT, name);
export const run = (program, args, options) =>
  execFileSync(program, args, {
    cwd: ROOT,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });

/** The interpreter itself, so that finding it is not timed. */
export const PYTHON = run(inRoot('tests/oracle/python'), [
  '-c',
  'import sys; print(sys.executable)',
]).trim();

export const ratio = (theirs, ours) =>
  theirs ? `${(theirs / ours).toFixed(theirs / ours < 9.95 ? 1 : 0)}x` : '';

/** Prints a Markdown table a row at a time. */
export function startTable(title, columns) {
  const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  print(columns);
  print(columns.map(() => '---'));
  return print;
}
