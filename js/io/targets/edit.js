// At every moment of an edit, the file reads as either its old or its new content.
/** @import { EditableFile, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Output } from './output.js' */
import { drive } from '../../base/drivers.js';

/**
 * @typedef {object} Edit
 * @property {Output} output
 * @property {Task<void>} write everything that leaves the old content readable
 * @property {() => Promise<unknown>} commit the one step that makes the new content the file's
 * @property {() => Promise<unknown>} undo
 */

/**
 * @param {EditableFile} file
 * @param {Edit} edit
 * @param {Job} job
 */
export async function applyEdit(file, { output, write, commit, undo }, job) {
  function* task() {
    yield* write;
    yield output.flush();
    yield file.sync();
    job.progress.complete();
  }
  try {
    await drive(task(), job);
    await commit().catch((error) => Promise.reject(job.explain(error)));
  } catch (error) {
    await output.stop();
    // If this fails too, the old content is still what the file reads as.
    await undo().catch(() => {});
    throw error;
  }
}
