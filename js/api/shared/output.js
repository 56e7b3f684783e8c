// From a call's target to its plan, and from the plan to committed files.
/** @import { Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { EditableDirectory, FileWriter } from '../../io/targets/types.js' */
import { drive, explainFailure } from '../../base/drivers.js';
import { OutputPlan } from '../../io/targets/plan.js';
import { getOutputDirectory } from '../../io/targets/target.js';
import { OutputTransaction } from '../../io/targets/transaction.js';

/**
 * Inspects a target, and modifies nothing.
 * @param {unknown} target
 * @param {object} [options]
 * @param {boolean} [options.overwrite]
 * @param {string[]} [options.shardedFiles] the files of the model that the target names, index last
 * @param {boolean} [options.isVerbatim] whether the file is a copy, which replaces no other file
 * @returns {Promise<OutputPlan>}
 */
export async function planOutput(target, { overwrite, shardedFiles, isVerbatim } = {}) {
  const directory = await getOutputDirectory(target, !!shardedFiles);
  const names = shardedFiles ?? [directory.targetName ?? ''];
  const isModel = shardedFiles || (!isVerbatim && names[0].endsWith('.safetensors'));
  if (!directory.has || !isModel) return new OutputPlan(directory, names, overwrite).update();
  const { ModelPlan } = await import('../../formats/shards/write-plan.js');
  return new ModelPlan(/** @type {EditableDirectory} */ (directory), names, overwrite).update();
}

/**
 * Writes all files, and commits them only if none failed. The results of a caller's function are
 * committed one by one instead.
 * @param {OutputPlan} plan
 * @param {FileWriter[]} writers one for each name in `plan.written`
 * @param {Job} job
 * @param {boolean} [isLast] whether this completes the job's progress
 */
export async function writeOutput(plan, writers, job, isLast = true) {
  const { written, directory } = plan;
  const { getTarget } = directory;
  if (getTarget) {
    for (const [index, name] of written.entries()) {
      const filePlan = await planOutput(await getTarget(name), { overwrite: plan.mayOverwrite });
      await writeOutput(filePlan, [writers[index]], job, index === written.length - 1);
    }
    return;
  }
  const transaction = new OutputTransaction(plan, job.options.signal);
  /** @returns {Task<void>} */
  function* stageFiles() {
    for (const [index, name] of written.entries()) {
      const output = yield transaction.open(name);
      yield* writers[index](output);
      yield output.flush();
    }
    if (isLast) job.progress.complete();
  }
  try {
    await drive(stageFiles(), job);
  } catch (error) {
    await transaction.abort(error);
    throw error;
  }
  await transaction.commit();
}

/**
 * Writes a whole target, or leaves it as it was. Resolves to the plan that it committed.
 * @param {unknown} target
 * @param {Job} job
 * @param {FileWriter} write
 * @param {{ overwrite?: boolean, isShortLived?: boolean }} [options] as in `OutputPlan`
 */
export async function replaceTarget(target, job, write, { overwrite, isShortLived = false } = {}) {
  try {
    const plan = await planOutput(target, { overwrite });
    plan.isShortLived = isShortLived;
    await writeOutput(plan, [write], job);
    return plan;
  } catch (error) {
    throw explainFailure(error, job);
  }
}
