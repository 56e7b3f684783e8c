// Makes a NaN or an Inf visible where its own cell would be too small to see.
/** @import { Grid } from '../data/grid.js' */
import { marksIn } from '../scales.js';

/** The side of a mark, in pixels. */
const SIDE = 8;
/** More cells than this of one kind can be seen as they are, and their marks would hide the rest. */
const MAX_MARKS = 500;

/** @typedef {ReturnType<typeof findCells>} Marks */

/** The cells to mark, by their position in the grid's pixels. @param {Grid} grid */
export const findCells = ({ mean, channels }) =>
  marksIn(mean, channels * MAX_MARKS + 1)
    .filter(([, found]) => found.length <= channels * MAX_MARKS)
    .map(([colour, found]) => ({ colour, cells: found.map((at) => Math.floor(at / channels)) }));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marks} marks
 * @param {(cell: number) => number[]} boxOf left, top, width and height
 */
export function drawMarks(pen, marks, boxOf) {
  Object.assign(pen, { lineWidth: 2, strokeStyle: '#000' });
  for (const { colour, cells } of marks) {
    const path = new Path2D();
    for (const cell of cells) {
      const [left, top, width, height] = boxOf(cell);
      if (Math.min(width, height) >= SIDE) return;
      const [across, down] = [Math.max(width, SIDE), Math.max(height, SIDE)];
      path.rect(left + (width - across) / 2, top + (height - down) / 2, across, down);
    }
    pen.fillStyle = colour;
    pen.stroke(path);
    pen.fill(path);
  }
}
