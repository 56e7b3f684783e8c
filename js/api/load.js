// load and loadAll: whole results from any source.
/** @import { AnyArray, ReadOptions, Source } from '../index.js' */
/** @import { Container, Task } from '../internal.js' */
import { runAsync } from '../base/drivers.js';
import { Job } from '../base/job.js';
import { readAllMembers, readNamedMember, totalSize } from '../engine/member.js';
import { openFile, retryAfterAppend } from '../formats/file.js';
import { LOAD_RULES } from '../formats/load-options.js';
import { withSources } from '../io/sources/release.js';

const MIN_FOR_WORKERS = 4 << 20;

/**
 * @template T
 * @param {Source} source
 * @param {string} operation
 * @param {ReadOptions | undefined} options
 * @param {(container: Container, job: Job) => Task<T>} read
 */
const loadWith = (source, operation, options, read) =>
  withSources([source], async () => {
    const frozenOptions = new Job(operation, options, LOAD_RULES).options;
    const { name, slice, take, signal } = frozenOptions;
    return retryAfterAppend([source], signal, async () => {
      const job = new Job(operation, frozenOptions);
      job.readsAll = (name ?? slice ?? take) === undefined;
      const { container, close } = await openFile(source, job);
      try {
        return await runAsync(read(container, job), job);
      } finally {
        await close();
      }
    });
  });

/**
 * @param {Source} source
 * @param {ReadOptions} [options]
 * @returns {Promise<AnyArray>}
 */
export async function load(source, options) {
  return loadWith(source, 'load', options, readNamedMember);
}

/** @type {typeof readAllMembers} */
function* readAll(container, job) {
  const deflated = [...container.members.values()].filter(
    ({ compression }) => compression === 'deflate',
  );
  if (totalSize(deflated) < MIN_FOR_WORKERS) return yield* readAllMembers(container, job);
  /** @type {typeof import('../engine/parallel.js')} */
  const parallel = yield import('../engine/parallel.js');
  return yield* parallel.readAllInParallel(container, job);
}

/**
 * @param {Source} source
 * @param {ReadOptions} [options]
 * @returns {Promise<Map<string, AnyArray>>}
 */
export async function loadAll(source, options) {
  return loadWith(source, 'loadAll', options, readAll);
}
