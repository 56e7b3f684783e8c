// Lists the files of a dropped directory, for the viewer and the converter page.

/** @type {(file: File, fullPath: string) => File} */
const setRelativePath = (file, fullPath) =>
  Object.defineProperty(file, 'webkitRelativePath', { value: fullPath.slice(1) });

/**
 * Each file has a `webkitRelativePath`, as from a directory picker. A hidden subdirectory such as
 * .git may have thousands of files, so it is one empty file whose path ends in a slash.
 * @type {(entry: FileSystemEntry) => Promise<File[]>}
 */
export async function listDroppedFiles(entry) {
  const { fullPath } = entry;
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    return [setRelativePath(file, fullPath)];
  }
  if (/.\/\.[^/]*$/.test(fullPath)) return [setRelativePath(new File([], ''), `${fullPath}/`)];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const readBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const fileLists = [];
  for (let batch; (batch = await readBatch()).length;)
    fileLists.push(...(await Promise.all(batch.map(listDroppedFiles))));
  return fileLists.flat();
}
