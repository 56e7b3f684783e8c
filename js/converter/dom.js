// The page's elements. Its markup is all in index.html, and a file's text only ever becomes text.

/** By id. @type {Record<string, any>} */
export const page = Object.fromEntries(
  Array.from(document.querySelectorAll('[id]'), (element) => [
    element.id.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
    element,
  ]),
);

/**
 * A copy of a template's element, and the parts of that by their first class.
 * @param {HTMLTemplateElement} template
 * @returns {Record<string, any> & { element: HTMLElement }}
 */
export function stamp(template) {
  const element = /** @type {HTMLElement} */ (
    document.importNode(template.content, true).firstElementChild
  );
  const parts = Array.from(element.querySelectorAll('[class]'), (part) => [
    part.classList[0],
    part,
  ]);
  return { ...Object.fromEntries(parts), element };
}

/** Sets an element's text, and hides it if there is none. @type {(element: HTMLElement, text?: string) => void} */
export function fill(element, text = '') {
  element.textContent = text;
  element.hidden = !text;
}

/** @type {(list: HTMLElement, texts: string[]) => void} */
export function fillList(list, texts) {
  const item = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement('li'), { textContent });
  list.replaceChildren(...texts.map(item));
}
