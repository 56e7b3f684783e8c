// Opens a source as whatever format it is. The sync and the async calls share this.
/** @import { Format } from '../index.js' */
/** @import { ByteSource, Container, Reader, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError } from '../base/errors.js';
import { PREFIX, cursorOf } from '../io/cursor.js';
import { seekable } from '../io/spool.js';
import { identify, identifyZip, rejectZippedModels } from './identify.js';
import { BUILT_IN, FORMATS, FORMAT_NAMES } from './table.js';
import { openZip } from './zip/read.js';

/** @typedef {(name: string) => Reader | Promise<Reader>} ReaderOf gets a reader that is not built in */

/**
 * Refuses the options that the file's format contradicts.
 * @param {Job['options']} options
 * @param {Format} found
 */
function checkOptionsSuit(options, found) {
  const { format, shape } = options;
  if (format && format !== found)
    throw new NpyError('format', `the file is ${found}, not ${format}`);
  if (shape && found !== 'raw')
    throw new NpyError('argument', `the file is ${found}`, {
      hint: '`shape` describes raw bytes; see `reshape()`',
    });
  for (const [key, value] of Object.entries(options)) {
    const owner = FORMAT_NAMES.find((name) => FORMATS[name].readOptions?.includes(key));
    if (owner && owner !== found && value !== undefined)
      throw new NpyError('argument', `the file is ${found}`, {
        hint: `\`${key}\` is for ${owner}`,
      });
  }
}

/**
 * Tells a file's format, and reads its header or directory.
 * @param {ByteSource} source
 * @param {Job} job
 * @param {ReaderOf} readerOf
 * @returns {Task<Container>}
 */
export function* openContainer(source, job, readerOf) {
  const { options } = job;
  let name =
    options.format === 'raw' ? 'raw' : identify(yield* cursorOf(source, job).read(0, PREFIX), job);
  let archive, isPlainZip;
  if (name === 'zip') {
    archive = yield* openZip((source = yield* seekable(source, job)), job);
    const zipFormat = identifyZip(
      archive.map((file) => file.name),
      job,
    );
    // Plain files read as bytes, as they do in the archives that `pack` makes.
    name = zipFormat ?? 'npz';
    isPlainZip = !zipFormat;
  }
  if (name in FORMATS) checkOptionsSuit(options, /** @type {Format} */ (name));
  const reader = BUILT_IN[name] ?? readerOf(name);
  const { open } = reader instanceof Promise ? /** @type {Reader} */ (yield reader) : reader;
  const container = yield* open(source, job, {
    archive,
    openPart: (part, partJob) => openContainer(part, partJob, readerOf),
  });
  if (isPlainZip) rejectZippedModels(container);
  return container;
}
