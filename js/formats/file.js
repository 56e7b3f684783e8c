// What the async calls share: opening any source as any format, and closing it again.
/** @import { ByteSource, Container, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { closeAll, closeCursors } from '../base/closing.js';
import { drive, explainFailure } from '../base/drivers.js';
import { copySource, isSet } from '../io/sources/file-list.js';
import { openSource } from '../io/sources/source.js';
import { openContainer } from './container.js';
import { onDemand } from './on-demand.js';
import { LOADERS } from './loaders.js';

/** The method by which an open file lends itself to another call. */
export const BORROW = Symbol('borrow');

onDemand.pickleParts = () => import('./pickle/parts.js');
onDemand.zipSeeking = () => import('./zip/seeking.js');
onDemand.tornCopy = () => import('./zip/torn-copy.js');

/** @param {string} name */
const loadReader = (name) =>
  /** @type {Required<(typeof LOADERS)[string]>} */ (LOADERS[name]).read();

/** @type {(source: ByteSource, job: Job) => Task<Container>} */
export const openAnyFormat = (source, job) => openContainer(source, job, loadReader);

/** @type {(source: ByteSource, container: Container | undefined, job: Job) => Promise<void>} */
async function closeFile(source, container, job) {
  await closeCursors(job);
  await closeAll([...(container?.resources ?? []), source]);
}

/**
 * Runs `call`, and again if an append to a local file among `sources` interrupts it.
 * @template T
 * @param {unknown[]} sources
 * @param {AbortSignal | undefined} signal
 * @param {() => Promise<T>} call must have no lasting effect when it fails
 * @returns {Promise<T>}
 */
export const retryAfterAppend = (sources, signal, call) =>
  call().catch(async (error) => {
    if (error?.cause?.code !== 'ERR_FILE_CHANGED') throw error;
    return (await error.cause.loadRetry()).retryRead(error, sources, signal, call);
  });

/**
 * @param {unknown} input
 * @param {Job} job
 * @returns {Promise<{ source: ByteSource, container: Container }>}
 */
async function openOne(input, job) {
  const source = await openSource(input, job).catch((error) =>
    Promise.reject(explainFailure(error, job)),
  );
  try {
    return { source, container: await drive(openAnyFormat(source, job), job) };
  } catch (error) {
    await closeFile(source, undefined, job);
    throw error;
  }
}

/** @type {typeof openOne} */
const openMany = async (input, job) => (await import('./file-set/open.js')).openSet(input, job);

/**
 * The job's cursors stay open.
 * @param {unknown} input
 * @param {Job} job
 */
export async function openFile(input, job) {
  input = copySource(input);
  // A path is taken for a file until it proves to be a folder, which spares files a system call.
  const open = () =>
    (isSet(input) ? openMany : openOne)(input, job).catch((error) => {
      const isFolder = error?.cause?.code === 'EISDIR' && !isSet(input);
      return isFolder ? openMany(input, job) : Promise.reject(error);
    });
  const { source, container } = await retryAfterAppend([input], job.options.signal, open);
  return { source, container, close: () => closeFile(source, container, job) };
}
