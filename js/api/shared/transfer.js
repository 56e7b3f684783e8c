// What the calls that read sources and write a target share.
import { retryAfterAppend } from '../../formats/file.js';
import { withSources } from '../../io/sources/release.js';
import { getOutputDirectory, writingTo } from '../../io/targets/target.js';

/** Whether a failed write leaves the target as it was. A stream keeps what it was sent. @param {any} target */
async function isTransactional(target) {
  if (target === undefined || target?.createWritable) return true;
  return getOutputDirectory(target).then(
    (directory) => !!directory.has,
    () => true,
  );
}

/**
 * Runs `call`, and again if an append to a source interrupts it and the target allows.
 * @template T
 * @param {unknown[]} sources
 * @param {unknown} target undefined for a dry run
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} call
 */
export function runTransfer(sources, target, signal, call) {
  const run = async () =>
    (await isTransactional(target)) ? retryAfterAppend(sources, signal, call) : call();
  return withSources(sources, () => writingTo(target, run, { sources, signal }));
}
