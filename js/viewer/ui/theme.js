// Follows the page's light or dark theme.
import { h, penOf } from './dom.js';

/**
 * Tells whether the text around an element is light, now and whenever the page's theme may have
 * changed. Notebooks have themes of their own, which the system's preference says nothing about.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {(isDark: boolean) => void} onChange
 */
export function followTheme(element, signal, onChange) {
  function look() {
    // A canvas turns any spelling of a colour into RGB.
    const pen = penOf(h('canvas', { width: 1, height: 1 }));
    pen.fillStyle = getComputedStyle(element).color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    onChange(red + green + blue > 3 * 140);
  }
  look();
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', look, { signal });
  const changes = new MutationObserver(look);
  for (const node of [document.documentElement, document.body])
    if (node) changes.observe(node, { attributes: true });
  signal.addEventListener('abort', () => changes.disconnect());
}
