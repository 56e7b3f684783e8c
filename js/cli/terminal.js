// All printing passes through here, so nothing from a file can send a control code.
import { progressBar } from './progress.js';
import { inert } from './text.js';

let writeCount = 0;

/** How many times results or messages have been printed. */
export const getWriteCount = () => writeCount;

/** @type {(stream: NodeJS.WriteStream, lines: string | string[]) => void} */
function write(stream, lines) {
  writeCount++;
  progressBar.clear();
  stream.write(
    [lines]
      .flat()
      .map((line) => `${inert(line)}\n`)
      .join(''),
  );
}

/** Results. @param {string | string[]} lines */
export const print = (lines) => write(process.stdout, lines);

/** Standard output as a target for a text table, whose column names come from a file. */
export function textTarget() {
  const decoder = new TextDecoder();
  return new WritableStream({
    write(bytes) {
      progressBar.clear();
      process.stdout.write(decoder.decode(bytes, { stream: true }).replace(/[^\t\n]+/g, inert));
    },
  });
}

/** Errors and warnings. @param {string} message */
export const warn = (message) => write(process.stderr, `npy: ${message}`);

/** What was done, for a person who is watching. @param {string} message */
export function tell(message) {
  if (process.stderr.isTTY) write(process.stderr, message);
}

let hasSections = false;

/** Results that a blank line sets apart from the last ones. @param {string[]} lines */
export function printSection(lines) {
  print(hasSections ? ['', ...lines] : lines);
  hasSections = true;
}
