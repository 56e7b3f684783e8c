// npy pack: files into an archive.
/** @import { Source } from 'npy-wasm' */
/** @import { Run } from './commands.js' */
import fs from 'node:fs';
import path from 'node:path';
import { pack } from 'npy-wasm';
import { UsageError } from './arguments.js';
import { Refusal } from './failures.js';
import { archiveOptions, generalOptions, pair } from './flags.js';
import { sourceOf } from './input.js';
import { METADATA_FILE, readExtras } from './metadata.js';
import { baseNameOf, formatOf, isUrl } from './operands.js';
import { targetOf, tellWritten, warnOfRemovedFiles } from './output.js';
import { warn } from './terminal.js';
import { counted } from './text.js';

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** @param {string} file */
const statOf = (file) => fs.statSync(file, { throwIfNoEntry: false, bigint: true });

/**
 * The files under a folder, by their names in an archive. Hidden ones stay out, as with `*`.
 * @param {string} folder
 * @returns {Generator<[string, string]>}
 */
function* filesUnder(folder, prefix = '') {
  for (const name of fs.readdirSync(folder).sort(byName)) {
    const file = path.join(folder, name);
    if (name.startsWith('.') && !name.endsWith('.npy')) warn(`left out "${file}", which is hidden`);
    else if (fs.lstatSync(file).isDirectory()) yield* filesUnder(file, `${prefix}${name}/`);
    else if (statOf(file)?.isFile()) yield [prefix + name, file];
    else throw new Refusal(`"${file}" is not a file, nor a link to one`);
  }
}

/**
 * The names in the archive, and the files, that an operand stands for.
 * @param {string} operand
 * @param {string} archive which is never packed into itself
 * @returns {[string, string][]}
 */
function filesOf(operand, archive) {
  if (operand === '-') return [['arr_0.npy', operand]];
  const stats = isUrl(operand) ? undefined : statOf(operand);
  const named = stats || isUrl(operand) ? undefined : pair(operand);
  if (named) return [[`${named[0].replace(/\.npy$/, '')}.npy`, named[1]]];
  /** @type {[string, string][]} */
  const files = stats?.isDirectory() ? [...filesUnder(operand)] : [[baseNameOf(operand), operand]];
  if (!files.length) throw new Refusal(`there are no files under "${operand}"`);
  const self = statOf(archive);
  return files.filter(([, file]) => {
    const other = self && !isUrl(file) ? statOf(file) : undefined;
    return !other || other.ino !== self?.ino || other.dev !== self.dev;
  });
}

/** @type {Run} */
export async function run([archive, ...operands], flags, task) {
  const { named: hasNames, writable } = formatOf(archive) ?? {};
  if (!flags.to && archive !== '-' && !(hasNames && writable))
    throw new UsageError(`the archive comes first, and "${archive}" is not a .npz or .safetensors`);
  const { target, format } = targetOf(archive, flags);
  const options = archiveOptions(flags);
  let { storedAs } = flags;
  /** @type {Map<string, Source>} */
  const files = new Map();
  const named = operands.flatMap((operand) => filesOf(operand, archive));
  if (!named.length) throw new UsageError('an archive cannot be packed into itself');
  for (const [name, file] of named) {
    if (files.has(name))
      throw new UsageError(`two files are called "${name}"; name one with NAME=FILE`);
    if (name === METADATA_FILE && format === 'safetensors') {
      const { metadata, dtypes } = readExtras(file);
      if (Object.keys(metadata).length)
        options.metadata = {
          ...metadata,
          ...options.metadata,
        };
      storedAs ??= dtypes;
    } else {
      files.set(name, await sourceOf(file, task, false));
    }
  }
  const { removedFiles } = await pack(files, target, {
    format: format === 'safetensors' ? format : 'npz',
    storedAs,
    overwrite: !!flags.force,
    read: { limits: generalOptions(flags).limits },
    ...options,
    ...task,
  });
  tellWritten(counted(files.size, 'file'), archive, flags);
  warnOfRemovedFiles(removedFiles);
}
