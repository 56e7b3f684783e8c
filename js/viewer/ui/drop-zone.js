// Lets the user give files or a folder to a viewer that has no source.
/** @import { Source } from '../../index.js' */
import { listDroppedFiles } from '../data/dropped-files.js';
import { button, h } from './dom.js';

/** @typedef {(source: Source | Promise<Source>, label?: string) => void} OnFiles */

/** @type {(a: File, b: File) => number} */
const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

/** @type {(files: File[]) => Source} */
const sourceOf = (files) => (files.length === 1 ? files[0] : files);

/** @param {File} file */
const nameByPath = (file) => new File([file], file.webkitRelativePath);

/** @type {(element: HTMLElement, onFiles: OnFiles, signal: AbortSignal) => void} */
export function takeDrops(element, onFiles, signal) {
  /** @param {DragEvent} event */
  function onDrag(event) {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    element.classList.toggle('dragged-over', type === 'dragover');
    if (type !== 'drop') return;
    const entries = Array.from(dataTransfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory))
      return onFiles(sourceOf([...dataTransfer.files]));
    const files = Promise.all(entries.map(listDroppedFiles)).then((lists) =>
      lists.flat().map(nameByPath).sort(byName),
    );
    onFiles(files, entries.length === 1 ? entries[0].name : undefined);
  }
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop']))
    element.addEventListener(type, onDrag, { signal });
}

/** @param {OnFiles} onFiles */
export function invitation(onFiles) {
  const onchange = () => picker.files?.length && onFiles(sourceOf([...picker.files]));
  const picker = h('input', { type: 'file', multiple: true, hidden: true, onchange });
  const choose = button('Choose files', () => picker.click());
  return h(
    'div',
    'invitation',
    h('p', {}, 'Drop a file, several, or a folder here.'),
    choose,
    picker,
  );
}
