// The progress bar.
/** @import { Progress } from 'npy-wasm' */
import { inert, showBytes, widthOf } from './text.js';

/** In milliseconds. Quick jobs show no bar at all. */
const DELAY = 300;
const INTERVAL = 100;
const BAR_WIDTH = 20;
const ERASE_TO_END = '\x1b[K';

/**
 * @param {Progress} progress
 * @param {number} columns
 */
function render({ done, total, name = '' }, columns) {
  const share = total ? Math.min(1, done / total) : 0;
  const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  const percent = `${Math.floor(100 * share)}%`.padStart(4);
  const amount = total
    ? `[${bar}] ${percent}  ${showBytes(done)} of ${showBytes(total)}`
    : showBytes(done);
  // A line that wrapped could not be drawn over.
  let line = '';
  let width = 0;
  for (const character of `${amount}  ${inert(name)}`) {
    if ((width += widthOf(character)) >= columns) break;
    line += character;
  }
  return line;
}

let nextDraw = performance.now() + DELAY;
let isShown = false;

/** One line on standard error, if that is a terminal. */
export const progressBar = {
  /** @param {Progress} progress */
  update(progress) {
    const { stderr, env } = process;
    if (!stderr.isTTY || env.TERM === 'dumb' || performance.now() < nextDraw) return;
    nextDraw = performance.now() + INTERVAL;
    isShown = true;
    stderr.write(`\r${render(progress, stderr.columns || 80)}${ERASE_TO_END}`);
  },

  clear() {
    if (isShown) process.stderr.write(`\r${ERASE_TO_END}`);
    isShown = false;
  },
};
