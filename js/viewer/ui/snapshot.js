// A plot as a PNG.
import { h, penOf } from './dom.js';

/** Pixels of the PNG for each CSS pixel. */
const DENSITY = 2;
const CAPTION = 22;

/**
 * A plot as it is on the screen, as a PNG. It copies the marks one by one, since a strict Content
 * Security Policy forbids loading an SVG as an image.
 * @param {HTMLElement} stage
 * @param {string} caption
 * @returns {Promise<Blob>}
 */
export function snapshot(stage, caption) {
  const frame = stage.getBoundingClientRect();
  const canvas = h('canvas', {
    width: frame.width * DENSITY,
    height: (frame.height + CAPTION) * DENSITY,
  });
  const pen = penOf(canvas);
  pen.fillStyle = getComputedStyle(stage).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(DENSITY, DENSITY);
  pen.translate(-frame.x, -frame.y);
  Object.assign(pen, { textBaseline: 'middle', imageSmoothingEnabled: false });

  /** @type {(text: string, styled: Element, x: number, y: number) => void} */
  function write(text, styled, x, y) {
    const { color, fontSize, fontFamily } = getComputedStyle(styled);
    Object.assign(pen, { fillStyle: color, font: `${fontSize} ${fontFamily}` });
    pen.fillText(text, x, y);
  }

  for (const mark of stage.querySelectorAll('canvas, text, rect, dt, dd')) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    if (mark instanceof HTMLCanvasElement) {
      pen.drawImage(mark, x, y, width, height);
    } else if (mark.textContent) {
      write(mark.textContent, mark, x, y + height / 2);
    } else {
      pen.fillStyle = getComputedStyle(mark).fill;
      pen.fillRect(x, y, width, height);
    }
  }
  write(caption, stage, frame.x + 12, frame.bottom + CAPTION / 2 - 2);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error('The picture is too large.')),
    ),
  );
}
