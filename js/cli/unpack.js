// npy unpack: an archive's members into a folder.
/** @import { Run } from './commands.js' */
import path from 'node:path';
import { unpack } from 'npy-wasm';
import { UsageError } from './arguments.js';
import { generalOptions, selection } from './flags.js';
import { sourceOf, withOpen } from './input.js';
import { METADATA_FILE, readExtras } from './metadata.js';
import { baseNameOf, plainPath } from './operands.js';
import { tellWritten } from './output.js';
import { warn } from './terminal.js';
import { counted, listed } from './text.js';

/** @param {string} archive */
function folderFor(archive) {
  const stem = /^([^.].*?)(\.safetensors\.index)?\.\w+$/.exec(baseNameOf(archive))?.[1];
  if (stem) return stem;
  throw new UsageError('missing FOLDER');
}

/** @type {Run} */
export async function run([archive, folder = folderFor(archive)], flags, task) {
  if (folder === '-')
    throw new UsageError('unpack needs a folder; to print one array, use convert with --include');
  const options = { ...generalOptions(flags), ...task };
  const count = await withOpen(await sourceOf(archive, task), options, async (file) => {
    const overwrite = !!flags.force;
    const names = await unpack(file, plainPath(folder), { ...selection(flags), overwrite });
    const keys = Object.keys(file.metadata);
    const hasExtras = keys.length && names.at(-1) === METADATA_FILE;
    const written = hasExtras ? readExtras(folder + path.sep + METADATA_FILE).metadata : {};
    const dropped = keys.filter((key) => !Object.hasOwn(written, key));
    if (dropped.length) warn(`values not written: ${listed(dropped)}`);
    if (file.skipped?.length) warn(`not read: ${listed(file.skipped)}`);
    return names.length;
  });
  tellWritten(counted(count, 'file'), folder, flags);
}
