// Asks where a result goes, in browsers that can write straight to the user's disk.
/** @import { ConvertOptions, ConvertReport, FolderTarget } from '../index.js' */
import { someOf } from './wording.js';

/** Runs a conversion. @typedef {(folder: FolderTarget['folder'], options?: Pick<ConvertOptions, 'dryRun' | 'overwrite'>) => Promise<ConvertReport>} Write */

/** @type {any} */
const browser = window;

export const canChoosePlace = 'showSaveFilePicker' in window && 'showDirectoryPicker' in window;

/** @type {(name: string, write: Write) => Promise<ConvertReport>} */
export async function writeToChosenFile(name, write) {
  const types = [{ accept: { 'application/x-arrays': [name.slice(name.lastIndexOf('.'))] } }];
  const options = { suggestedName: name, types, excludeAcceptAllOption: true };
  const handle = await browser.showSaveFilePicker(options);
  try {
    return { ...(await write(() => handle)), files: [handle.name] };
  } catch (error) {
    // The dialog has made an empty file, which could pass for a result.
    if (!(await handle.getFile()).size) await handle.remove();
    throw error;
  }
}

/** @param {Write} write */
export async function writeToChosenFolder(write) {
  /** @type {FileSystemDirectoryHandle} */
  const folder = await browser.showDirectoryPicker({ mode: 'readwrite' });
  const { replacedFiles, removedFiles } = await write(folder, { dryRun: true });
  const changes = [
    ...(replacedFiles.length ? [`replace ${someOf(replacedFiles)}`] : []),
    ...(removedFiles.length ? [`delete ${someOf(removedFiles)}`] : []),
  ];
  if (changes.length && !confirm(`In ${folder.name}, ${changes.join(', and ')}?`))
    throw new DOMException('The user kept the old files', 'AbortError');
  return write(folder, { overwrite: changes.length > 0 });
}
