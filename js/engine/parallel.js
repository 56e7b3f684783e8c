// Reads all members with the help of workers, which each inflate one whole.
/** @import { AnyArray } from '../index.js' */
/** @import { Container, Member, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
/** @import { Answer } from '../io/workers/pool.js' */
import './core.js';
import { allocateBytes } from '../base/bytes.js';
import { host } from '../base/host.js';
import { MemoryCursor, readInto } from '../io/cursor.js';
import { areWorkersBusy, freeWorker, wakeWorkers } from '../io/workers/pool.js';
import { planCasts, readAllMembers, readMember, totalSize } from './member.js';
import { chunksModule } from '../wasm/chunks-module.js';

/** A smaller member is not worth the trip, and a worker holds all of one in its memory. */
const MIN_MEMBER = 64 << 10;
const MAX_MEMBER = 16 << 20;

/** @param {Member} member */
const suitsWorker = ({ compression, size, storedSize }) =>
  compression === 'deflate' && size >= MIN_MEMBER && Math.max(size, storedSize) <= MAX_MEMBER;

/** @typedef {{ member: Member, answer?: Answer, answered: Promise<unknown> }} Delegated */

/**
 * @param {NonNullable<ReturnType<typeof freeWorker>>} worker
 * @param {Member} member
 * @param {Job} job
 * @returns {Task<Delegated>}
 */
function* delegate(worker, member, job) {
  job.member = member.name;
  job.budget.charge(member.size);
  const { offset } = (yield* member.locate(job, 'header')).layout;
  const { cursor, crc } = yield* /** @type {Required<Member>} */ (member).locateStored(
    job,
    'whole',
  );
  const stored = allocateBytes(member.storedSize);
  yield* readInto(cursor, 0, stored);
  const answered = worker.call(chunksModule, 'inflate_chunk', stored, [
    member.size,
    crc,
    1,
    offset,
  ]);
  /** @type {Delegated} */
  const delegated = { member, answered: answered.then((answer) => (delegated.answer = answer)) };
  return delegated;
}

/**
 * If the worker failed, reading the member here finds out why.
 * @param {Container} container
 * @param {Delegated} delegated
 * @param {Job} job
 * @param {(member: Member) => Task<void>} prepareCast
 * @returns {Task<AnyArray>}
 */
function* decode(container, { member, answer }, job, prepareCast) {
  yield* prepareCast(member);
  job.budget.charge(-member.size);
  if (!answer) return yield* readMember(container, member, job, true);
  // The answer lacks the header, so that the result's buffer is its own. The layout is known already.
  const content = new MemoryCursor(answer.bytes, member.size - answer.bytes.length);
  const { done } = job.progress;
  const array = yield* readMember(
    container,
    { ...member, locate: (_, extent) => member.locate(job, extent, content) },
    job,
    true,
  );
  // An array that is a view of the answer was neither charged for nor counted as progress.
  if (ArrayBuffer.isView(array.data) && array.data.buffer === answer.bytes.buffer)
    job.budget.charge(array.data.byteLength);
  if (job.progress.done === done) job.progress.advance(member.size);
  return array;
}

/**
 * Reads every member, and has workers inflate some of them meanwhile.
 * @param {Container} container
 * @param {Job} job
 * @returns {Task<Map<string, AnyArray>>}
 */
export function* readAllInParallel(container, job) {
  const members = [...container.members.values()];
  const suited = members.filter(suitsWorker);
  if (!job.readsAll || job.options.copy || suited.length < 2)
    return yield* readAllMembers(container, job);

  wakeWorkers();
  const prepareCast = yield* planCasts(container, job);
  job.progress.foresee(totalSize(members));
  const arrays = new Map(members.map(({ name }) => [name, /** @type {any} */ (undefined)]));
  /** @type {Delegated[]} */
  const pending = [];
  let left = suited.length;
  for (const member of members) {
    // A second call in hand keeps a worker busy, but near the end would leave this thread idle.
    const worker = suitsWorker(member) && --left > 0 && freeWorker(left > 2 ? 2 : 1);
    if (worker) {
      pending.push(yield* delegate(worker, member, job));
      continue;
    }
    yield* prepareCast(member);
    arrays.set(member.name, yield* readMember(container, member, job, true));
    yield member.size >= MIN_MEMBER && areWorkersBusy() ? host.nextTurn() : undefined;
    while (pending[0]?.answer !== undefined)
      arrays.set(
        pending[0].member.name,
        yield* decode(container, /** @type {Delegated} */ (pending.shift()), job, prepareCast),
      );
  }
  for (const delegated of pending) {
    yield delegated.answered;
    arrays.set(delegated.member.name, yield* decode(container, delegated, job, prepareCast));
  }
  return arrays;
}
