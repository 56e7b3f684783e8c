// Stops the calls that vouch for a whole file, or replace it, from passing over part of it.
/** @import { Container, Member, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError } from '../base/errors.js';

/**
 * Fails if data follows a member's array, unless the caller has said what to do with it. On a
 * stream, call it after the array has been read.
 * @type {(container: Container, member: Member, job: Job) => Task<void>}
 */
export function* refuseSurplus(container, member, job) {
  if (job.options.recover !== undefined || !container.hasSurplus) return;
  if (!(yield* container.hasSurplus(member, job))) return;
  throw new NpyError(
    'format',
    'the file has more data than its header says, as after an interrupted recording',
    {
      hint: 'use `recover: true` to take all its whole rows, or `recover: false` to leave the rest out',
    },
  );
}
