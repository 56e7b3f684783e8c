// Small builders of elements. Text reaches the page only as text nodes and properties, so nothing
// in a file can become markup.

/**
 * Makes an element. A key with a hyphen is an attribute, and any other is a property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [properties] or the class name
 * @param {(Node | string | false | undefined)[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  const entries = typeof properties === 'string' ? { className: properties } : properties;
  for (const [key, value] of Object.entries(entries)) {
    if (value === undefined) continue;
    if (key.includes('-')) element.setAttribute(key, String(value));
    else Reflect.set(element, key, value);
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** @type {(text: string, onclick: () => unknown, label?: string) => HTMLButtonElement} */
export const button = (text, onclick, label) =>
  h('button', { type: 'button', onclick, title: label, 'aria-label': label }, text);

/**
 * @template T
 * @param {string} label
 * @param {(readonly [value: T, text: string])[]} options
 * @param {T} current
 * @param {(value: T) => void} onChange
 */
export function menu(label, options, current, onChange) {
  const select = h(
    'select',
    {
      name: label,
      'aria-label': label,
      onchange: () => onChange(options[select.selectedIndex][0]),
    },
    ...options.map(([value, text]) => h('option', { selected: value === current }, text)),
  );
  return h('label', {}, label, select);
}

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => void) => HTMLElement} */
export function toggle(label, checked, onChange) {
  const box = h('input', {
    type: 'checkbox',
    name: label,
    checked,
    onchange: () => onChange(box.checked),
  });
  return h('label', {}, box, label);
}

/** @type {(label: string, oninput: () => void, onEnter: () => void) => HTMLInputElement} */
export function searchBox(label, oninput, onEnter) {
  const box = h('input', { type: 'search', placeholder: label, 'aria-label': label, oninput });
  onKeys(box, ({ key }) => key === 'Enter' && (onEnter(), true));
  return box;
}

/** @type {(element: HTMLElement, box: Record<string, number>) => void} */
export function place(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** @type {(pixels: Uint8ClampedArray<ArrayBuffer>, width: number) => HTMLCanvasElement} */
export function canvasOf(pixels, width) {
  const image = new ImageData(pixels, width);
  const canvas = h('canvas', { width, height: image.height });
  penOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** Across and down. @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Listens for keys. Those that the handler takes are kept from the page, where a notebook would act on them.
 * @param {HTMLElement} element
 * @param {(event: KeyboardEvent) => boolean} handler
 */
export function onKeys(element, handler) {
  element.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !handler(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
