// verify(): reads a file to its end, and says which members are damaged.
/** @import { SourceOptions, VerifyReport } from '../index.js' */
/** @import { Container, Member, Task } from '../internal.js' */
/** @import { Borrowed } from './shared/borrow.js' */
import { NpyError } from '../base/errors.js';
import { Job } from '../base/job.js';
import { listMembers } from '../engine/find-member.js';
import { totalSize } from '../engine/member.js';
import { verifyMember } from '../engine/select.js';
import { refuseSurplus } from '../engine/surplus.js';
import { payloadSize, streamPayload } from '../engine/write/payload.js';
import { storedEntry } from '../engine/write/stored-entry.js';
import { INDEX, getDirectory, getExpectedFormat } from '../formats/file-set/names.js';
import { withSources } from '../io/sources/release.js';
import { WHOLE_FILE_RULES, withFile, withUnchangedFile } from './shared/borrow.js';

/**
 * Returns whether a checksum covered the member.
 * @type {(container: Container, member: Member, job: Job) => Task<boolean>}
 */
function* readThrough(container, member, job) {
  if (job.options.recover === undefined && member.readAtOnce?.(job)) {
    job.progress.advance(member.size);
    // This reads the zip's local header, which says whether a CRC was recorded.
    yield* refuseSurplus(container, member, job);
    return !member.lacksChecksum;
  }
  const { cursor, layout, pickle } = yield* member.locate(job, 'whole');
  if (pickle) {
    cursor.expectWhole?.();
    yield* pickle.read();
    if (cursor.verify) yield* verifyMember(container, member, cursor, job);
    job.progress.advance(member.size);
  } else {
    const entry = storedEntry(container, member, layout, job);
    job.progress.expect(payloadSize(entry));
    yield* streamPayload(entry, job, function* (bytes) {
      job.progress.advance(bytes.length);
      yield;
    });
  }
  yield* refuseSurplus(container, member, job);
  return !!cursor.verify && !member.lacksChecksum;
}

/** @typedef {Omit<VerifyReport, 'ok' | 'skipped'> & { hasChecksums: boolean }} Findings */

/**
 * Whether an error is the file's fault, and not an abort or a concurrent change.
 * @param {unknown} error
 * @param {Job} job
 * @returns {error is import('../index.js').NpyError}
 */
function isDamage(error, { options }) {
  if (!(error instanceof NpyError) || options.signal?.aborted) return false;
  return Object(error.cause).code !== 'ERR_FILE_CHANGED';
}

/** @type {(file: Borrowed, prefix: string, findings: Findings) => Task<void>} */
function* verifyMembers({ container, job }, prefix, findings) {
  job.readsAll = true;
  job.progress.foresee(totalSize(container.members.values()));
  const nextMember = listMembers(container, job);
  for (let member; (member = yield* nextMember()); yield) {
    const name = prefix + (job.member = member.name);
    findings.names.push(name);
    // The limits are on what is held at once.
    job.budget.reset();
    try {
      const isChecked = yield* readThrough(container, member, job);
      (isChecked ? findings.checked : findings.unchecked).push(name);
      findings.hasChecksums ||= isChecked || !!member.lacksChecksum;
    } catch (error) {
      // One of a model's files may be missing while the others are sound.
      if (!isDamage(error, job) || (error.code === 'io' && !container.files)) throw error;
      findings.errors.set(name, /** @type {typeof error} */ (job.explain(error)));
      // In a .npy, only a sound array shows where the next one starts.
      if (container.firstIsDefault) break;
    }
  }
  job.member = undefined;
  yield* verifyOtherZipFiles(container, job, prefix, findings);
}

/** @type {(container: Container, job: Job, prefix: string, findings: Findings) => Task<void>} */
function* verifyOtherZipFiles({ otherZipFiles = [], children = [] }, job, prefix, findings) {
  for (const { fileName, container } of children)
    yield* verifyOtherZipFiles(container, job, `${prefix}${fileName}:`, findings);
  for (const file of otherZipFiles) {
    try {
      const cursor = yield* file.open(job, 'whole');
      cursor.expectWhole?.();
      if (cursor.verify) yield* cursor.verify();
    } catch (error) {
      if (!isDamage(error, job) || error.code === 'io') throw error;
      job.member = prefix + file.name;
      findings.errors.set(job.member, /** @type {typeof error} */ (job.explain(error)));
    }
    yield;
  }
}

/**
 * A directory's model is read without its other files of arrays, such as optimizer.pt. Each of
 * those is verified by itself. Returns the names of the files that remain, first those that may
 * contain arrays.
 * @type {(file: Borrowed, findings: Findings) => Promise<string[]>}
 */
async function verifySkippedFiles({ container, job }, findings) {
  const { skipped = [], unread = new Map(), skippedInputs } = container;
  const { signal, limits, recover, fetch, requestInit } = job.options;
  const options = { signal, limits, recover, fetch, requestInit };
  const remaining = new Set([...unread.keys(), ...skipped]);
  // An index covers its shards.
  const indexes = [...unread.keys()].filter((name) => INDEX.test(name));
  for (const name of new Set([...indexes, ...unread.keys()])) {
    const input = skippedInputs?.get(name);
    const isReadable = (getExpectedFormat(name) ?? 'text') !== 'text' && input !== undefined;
    if (!isReadable || !remaining.has(name) || unread.get(name) === 'format') continue;
    try {
      await withFile(input, 'verify', options, async (file) => {
        await file.run(verifyMembers(file, `${name}:`, findings));
        for (const path of file.container.files ?? []) remaining.delete(getDirectory(name) + path);
      });
    } catch (error) {
      if (!isDamage(error, job)) throw error;
      if (error.code === 'unsupported' || error.code === 'argument') continue;
      findings.errors.set(name, error);
    }
    remaining.delete(name);
  }
  return [...remaining];
}

/** @type {(file: Borrowed) => Promise<VerifyReport>} */
async function verifyFile(file) {
  /** @type {Findings} */
  const findings = {
    names: [],
    errors: new Map(),
    checked: [],
    unchecked: [],
    hasChecksums: false,
  };
  await file.run(verifyMembers(file, '', findings));
  const skipped = await verifySkippedFiles(file, findings);
  const { hasChecksums, unchecked, ...report } = findings;
  return {
    ok: !report.errors.size,
    ...report,
    unchecked: hasChecksums ? unchecked : [],
    ...(file.container.skipped && { skipped }),
  };
}

/** @type {(source: unknown, options?: SourceOptions) => Promise<VerifyReport>} */
export const verify = (source, options) =>
  withSources([source], async () => {
    const given = { ...new Job('verify', options, WHOLE_FILE_RULES).options, verify: true };
    return withUnchangedFile(source, 'verify', given, verifyFile);
  });
