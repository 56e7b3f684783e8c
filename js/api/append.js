// append(): adds rows to a .npy, or members to a .npz.
/** @import { ArrayInput, NamedArrays, WriteOptions } from '../index.js' */
/** @import { EditableFile } from '../internal.js' */
/** @import { Output } from '../io/targets/output.js' */
import { captureArrays } from '../arrays/input.js';
import { closeCursors } from '../base/closing.js';
import { drive, explainFailure } from '../base/drivers.js';
import { NpyError } from '../base/errors.js';
import { Job } from '../base/job.js';
import { identify } from '../formats/identify.js';
import { planRows } from '../formats/npy/append.js';
import { readNpyLayout } from '../formats/npy/read.js';
import { planMembers } from '../formats/npz/append.js';
import {
  WRITE_RULES,
  checkFormatOptions,
  chooseFormat,
  naturalFormat,
} from '../formats/write-options.js';
import { inputEntries, writeFile } from '../formats/write.js';
import { PREFIX, cursorOf } from '../io/cursor.js';
import { applyEdit } from '../io/targets/edit.js';
import { copyTarget, editTarget, labelOfTarget } from '../io/targets/target.js';
import { replaceTarget } from './shared/output.js';

/**
 * @param {EditableFile} file
 * @param {unknown} arrays
 * @param {Job} job
 */
function* plan(file, arrays, job) {
  const cursor = cursorOf(file.source, job);
  const layout = yield* readNpyLayout(cursor, 0, job);
  const found = layout ? 'npy' : identify(yield* cursor.read(0, PREFIX), job);
  const format = found === 'zip' ? 'npz' : found;
  if (!layout && format !== 'npz')
    throw new NpyError(
      'format',
      'the file is not a whole .npy or .npz, so nothing can be added to it',
    );
  if ((job.options.format ?? format) !== format)
    throw new NpyError('format', `the file is ${format}, not ${job.options.format}`);
  checkFormatOptions(job.options, layout ? 'npy' : 'npz');
  return yield* layout
    ? planRows(file, cursor, layout, arrays, job)
    : planMembers(file, cursor, arrays, job);
}

/**
 * @param {Output} output
 * @param {unknown} arrays
 * @param {Job} job
 */
function create(output, arrays, job) {
  const format = chooseFormat(job, naturalFormat(arrays));
  if (format !== 'npy' && format !== 'npz')
    throw new NpyError('unsupported', `only .npy and .npz can be appended to, not ${format}`);
  const entries = inputEntries(arrays, format, job);
  // The next append could not add rows to Fortran order.
  if (format === 'npy' && job.options.order !== 'F')
    for (const entry of entries) entry.fortran = false;
  return writeFile(output, format, entries, job);
}

/**
 * @param {string | URL | FileSystemFileHandle} target
 * @param {ArrayInput | NamedArrays} arrays
 * @param {WriteOptions} [options]
 * @returns {Promise<void>}
 */
export async function append(target, arrays, options) {
  target = copyTarget(target);
  const job = new Job('append', options, WRITE_RULES);
  job.label = labelOfTarget(target);
  arrays = captureArrays(arrays);
  /** @param {EditableFile | undefined} file */
  const edit = async (file) => {
    if (!file)
      return void (await replaceTarget(target, job, (output) => create(output, arrays, job)));
    const planned = await drive(plan(file, arrays, job), job);
    if (typeof planned !== 'function') return applyEdit(file, planned, job);
    await file.supersede(() => replaceTarget(target, job, planned));
  };
  try {
    await editTarget(target, job, edit);
  } catch (error) {
    throw explainFailure(error, job);
  } finally {
    await closeCursors(job);
  }
}
