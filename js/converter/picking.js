// Takes files and folders from a drop or a picker.
import { listDroppedFiles } from '../viewer/data/dropped-files.js';
import { page } from './dom.js';

/** The items are emptied when the event ends, so all are taken before any wait. @param {DataTransfer} transfer */
async function dropped({ items }) {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? listDroppedFiles(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/** @param {(files: Promise<File[]> | File[]) => unknown} onFiles */
export function watchForFiles(onFiles) {
  for (const button of document.querySelectorAll('[data-opens]')) {
    const picker = document.getElementById(`${button.getAttribute('data-opens')}`);
    button.addEventListener('click', () => picker?.click());
  }
  for (const picker of [page.filePicker, page.folderPicker]) {
    picker.onchange = () => {
      onFiles([...picker.files]);
      picker.value = '';
    };
  }
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', event.type === 'dragover');
    if (event.type === 'drop') onFiles(dropped(event.dataTransfer));
  }
  document.ondragover = document.ondragleave = document.ondrop = onDrag;
}
