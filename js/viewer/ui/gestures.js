// Dragging, pinching and the wheel.
/** @import { Figure } from './figure.js' */
/** @import { Viewport } from './viewport.js' */

/** How far the wheel turns to double the zoom, in pixels. */
const WHEEL_OCTAVE = 300;

/**
 * Turns dragging, pinching and the wheel into moves of a viewport. The wheel and touch scroll the
 * page as usual, until the figure has the focus.
 * @param {Figure} figure
 * @param {Viewport['move']} move
 */
export function followGestures(figure, move) {
  const { canvas, element } = figure;
  /** Where each pointer that is down is. @type {Map<number, number[]>} */
  const pointers = new Map();
  function grip() {
    const [a, b = a] = pointers.values();
    return {
      centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
    };
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, figure.pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, figure.pointOf(event));
    const after = grip();
    move(after.spread / before.spread, before.centre, after.centre);
  });
  canvas.onpointerup = canvas.onpointercancel = (event) => void pointers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !element.matches(':focus')) return;
    event.preventDefault();
    const point = figure.pointOf(event);
    move(2 ** (-event.deltaY / WHEEL_OCTAVE), point, point);
  };
}
