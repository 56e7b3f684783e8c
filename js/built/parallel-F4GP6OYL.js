// Built from js/node.js by `make`. Do not edit.
import {
  chunksModule
} from "./chunk-QPMGH4L2.js";
import {
  MemoryCursor,
  allocateBytes,
  areWorkersBusy,
  freeWorker,
  host,
  planCasts,
  readAllMembers,
  readInto,
  readMember,
  totalSize,
  wakeWorkers
} from "./chunk-ABFAAXW3.js";

// js/engine/parallel.js
var MIN_MEMBER = 64 << 10;
var MAX_MEMBER = 16 << 20;
var suitsWorker = ({ compression, size, storedSize }) => compression === "deflate" && size >= MIN_MEMBER && Math.max(size, storedSize) <= MAX_MEMBER;
function* delegate(worker, member, job) {
  job.member = member.name;
  job.budget.charge(member.size);
  const { offset } = (yield* member.locate(job, "header")).layout;
  const { cursor, crc } = yield* (
    /** @type {Required<Member>} */
    member.locateStored(
      job,
      "whole"
    )
  );
  const stored = allocateBytes(member.storedSize);
  yield* readInto(cursor, 0, stored);
  const answered = worker.call(chunksModule, "inflate_chunk", stored, [
    member.size,
    crc,
    1,
    offset
  ]);
  const delegated = { member, answered: answered.then((answer) => delegated.answer = answer) };
  return delegated;
}
function* decode(container, { member, answer }, job, prepareCast) {
  yield* prepareCast(member);
  job.budget.charge(-member.size);
  if (!answer) return yield* readMember(container, member, job, true);
  const content = new MemoryCursor(answer.bytes, member.size - answer.bytes.length);
  const { done } = job.progress;
  const array = yield* readMember(
    container,
    { ...member, locate: (_, extent) => member.locate(job, extent, content) },
    job,
    true
  );
  if (ArrayBuffer.isView(array.data) && array.data.buffer === answer.bytes.buffer)
    job.budget.charge(array.data.byteLength);
  if (job.progress.done === done) job.progress.advance(member.size);
  return array;
}
function* readAllInParallel(container, job) {
  const members = [...container.members.values()];
  const suited = members.filter(suitsWorker);
  if (!job.readsAll || job.options.copy || suited.length < 2)
    return yield* readAllMembers(container, job);
  wakeWorkers();
  const prepareCast = yield* planCasts(container, job);
  job.progress.foresee(totalSize(members));
  const arrays = new Map(members.map(({ name }) => [
    name,
    /** @type {any} */
    void 0
  ]));
  const pending = [];
  let left = suited.length;
  for (const member of members) {
    const worker = suitsWorker(member) && --left > 0 && freeWorker(left > 2 ? 2 : 1);
    if (worker) {
      pending.push(yield* delegate(worker, member, job));
      continue;
    }
    yield* prepareCast(member);
    arrays.set(member.name, yield* readMember(container, member, job, true));
    yield member.size >= MIN_MEMBER && areWorkersBusy() ? host.nextTurn() : void 0;
    while (pending[0]?.answer !== void 0)
      arrays.set(
        pending[0].member.name,
        yield* decode(
          container,
          /** @type {Delegated} */
          pending.shift(),
          job,
          prepareCast
        )
      );
  }
  for (const delegated of pending) {
    yield delegated.answered;
    arrays.set(delegated.member.name, yield* decode(container, delegated, job, prepareCast));
  }
  return arrays;
}
export {
  readAllInParallel
};
