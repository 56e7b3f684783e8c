// The foot of the form: Save, its progress, and what became of it.
/** @import { ConvertReport } from '../index.js' */
/** @import { Conversion } from './conversion.js' */
/** @import { Write } from './destination.js' */
/** @import { Row } from './input.js' */
import { canChoosePlace, writeToChosenFile, writeToChosenFolder } from './destination.js';
import { page } from './dom.js';
import { downloadWritten } from './staging.js';
import { counted, someOf } from './wording.js';

/** The names that loaders look for. The shards of an old model may be beside such a file. */
const MODEL_FILE = /^(diffusion_pytorch_|adapter_)?model\.safetensors$/;

/** Stops the save that is under way. @type {AbortController | undefined} */
let saving;
/** The row that the status blames. @type {Row | undefined} */
let blamed;

export const isSaving = () => !!saving;

/** @type {(text: string, kind?: 'failed' | 'saved', row?: Row) => void} */
export function say(text, kind, row) {
  page.status.value = text;
  page.status.className = kind ?? '';
  page.leaveOut.hidden = !(blamed = row);
}

/** @param {BeforeUnloadEvent} event */
const warn = (event) => event.preventDefault();

/** Save is never disabled, which would take the keyboard's focus from it. @param {AbortController} [controller] */
function setSaving(controller) {
  const isBusy = !!(saving = controller);
  if (isBusy || [page.cancel, document.body].includes(document.activeElement)) page.save.focus();
  page.save.ariaDisabled = `${isBusy}`;
  page.settings.disabled = page.sources.inert = isBusy;
  page.progress.hidden = page.cancel.hidden = !isBusy;
  page.download.hidden = isBusy || !canChoosePlace;
  page.progress.removeAttribute('value');
  window.onbeforeunload = isBusy ? warn : null;
}

/** @type {(conversion: Conversion, files: string[], write: Write) => Promise<ConvertReport>} */
function writeStraight({ fileName, rows }, files, write) {
  // A save dialog empties the chosen file at once, so it must not be able to offer a source.
  const extension = fileName.slice(fileName.lastIndexOf('.'));
  const inputs = new Set(Array.from(rows.values(), ({ input }) => input));
  const mayBeSource = [...inputs].some(({ files }) =>
    files.some(({ name }) => name.toLowerCase().endsWith(extension)),
  );
  const needsDirectory = files.length > 1 || mayBeSource || MODEL_FILE.test(fileName);
  return needsDirectory ? writeToChosenFolder(write) : writeToChosenFile(fileName, write);
}

/**
 * @param {Conversion} conversion
 * @param {ConvertReport} plan
 * @param {boolean} isDownload
 */
export async function save(conversion, plan, isDownload) {
  const controller = new AbortController();
  /** @type {Write} */
  const write = (folder, options) =>
    conversion.run(folder, {
      ...options,
      signal: controller.signal,
      onProgress: ({ done, total }) => (page.progress.value = done / (total || 1)),
    });
  setSaving(controller);
  say('Saving…');
  try {
    const { names, files, removedFiles } = await (isDownload || !canChoosePlace
      ? downloadWritten(write)
      : writeStraight(conversion, plan.files, write));
    const place = files.length > 1 ? counted(files.length, 'file') : someOf(files);
    const removed = removedFiles.length ? ` Deleted the old ${someOf(removedFiles)}.` : '';
    say(`Saved ${counted(names.length, 'array')} to ${place}.${removed}`, 'saved');
  } catch (error) {
    const { text, row } = conversion.blame(error);
    if (Object(error).name === 'AbortError') say('Cancelled.');
    else say(text, 'failed', row);
  }
  setSaving();
}

/** @param {() => void} onChange called when a tick has changed */
export function startSaving(onChange) {
  page.download.hidden = !canChoosePlace;
  page.cancel.onclick = () => saving?.abort();
  page.leaveOut.onclick = () => {
    // A missing shard takes many arrays with it.
    for (const row of blamed?.input.rows ?? [])
      if (row === blamed || (row.error && blamed?.error)) row.isTicked = false;
    page.save.focus();
    onChange();
  };
}
