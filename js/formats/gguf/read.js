// Reads GGUF: one file, or all the files of a split model from its first.
/** @import { ByteSource, Container, Reader, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import '../core.js';
import { NpyError, quote } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { cursorOf, readExactly } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { FileSet } from '../file-set/file-set.js';
import { getFileName } from '../file-set/names.js';
import { GgufMember } from './member.js';
import { parseGgufHeader } from './wasm.js';

/** Enough for a header with no vocabulary. */
const FIRST_GUESS = 32 << 10;

/** @typedef {{ members: Map<string, GgufMember> } & Required<Pick<Container, 'format' | 'metadata'>>} GgufFile */

/** @type {(source: ByteSource, job: Job) => Task<GgufFile>} */
function* readOneFile(source, job) {
  const whole = yield* seekable(source, job);
  const cursor = cursorOf(whole, job);
  for (let length = FIRST_GUESS; ;) {
    const prefix = yield* readExactly(cursor, 0, Math.min(length, whole.size));
    const header = parseGgufHeader(prefix, whole.size, job.budget);
    if (typeof header === 'number') {
      length = Math.max(header, Math.min(2 * header, job.limits.directoryBytes));
      continue;
    }
    const compression = source.compression ?? 'stored';
    const members = new Map(
      header.tensors.map((tensor) => [tensor.name, new GgufMember(tensor, whole, compression)]),
    );
    return { format: 'gguf', members, metadata: header.metadata };
  }
}

/**
 * The names that llama.cpp gives the files after the first.
 * @param {string} first its name
 * @param {number} count
 */
function laterNames(first, count) {
  /** @param {number} number */
  const suffix = (number) =>
    `-${[number, count].map((n) => `${n}`.padStart(5, '0')).join('-of-')}.gguf`;
  if (!first.endsWith(suffix(1)) || count > 99999) {
    throw new NpyError(
      'argument',
      `this is the first of ${count} files, and the others cannot be found unless its name ends in ${suffix(1)}`,
    );
  }
  const stem = first.slice(0, -suffix(1).length);
  return Array.from({ length: count - 1 }, (_, i) => stem + suffix(i + 2));
}

/**
 * Adds the tensors of the later files to the first's.
 * @param {GgufFile} model
 * @param {FileSet<GgufFile>} fileSet
 * @param {Job} job
 */
async function joinParts({ members, metadata }, fileSet, job) {
  const parts = fileSet.files;
  await fileSet.open(parts, job);
  for (const [i, part] of parts.entries()) {
    const content = /** @type {GgufFile} */ (part.content);
    const file = quote(part.name);
    const count = parts.length + 1;
    if (content.metadata.get('split.no') !== i + 1 || content.metadata.get('split.count') !== count)
      throw new NpyError('format', `${file} does not say that it is file ${i + 2} of ${count}`);
    for (const [name, member] of content.members) {
      if (members.has(name)) throw new NpyError('format', `${file} repeats tensor ${quote(name)}`);
      members.set(name, member);
    }
    checkLimit('the number of tensors', members.size, job.limits.members, 'members');
  }
  const stated = Number(metadata.get('split.tensors.count') ?? members.size);
  if (stated !== members.size)
    throw new NpyError(
      'format',
      `the files hold ${members.size} tensors, and should hold ${stated}`,
    );
}

/** @type {Reader['open']} */
export function* open(source, job) {
  const model = yield* readOneFile(source, job);
  const count = model.metadata.get('split.count');
  const isLaterFile = !!model.metadata.get('split.no');
  if (typeof count !== 'number' || count < 2 || isLaterFile)
    return { ...model, members: GgufMember.applyScales(model.members, !isLaterFile) };

  const files = laterNames(getFileName(job.label ?? '', source.remote), count);
  /** @type {FileSet<GgufFile>} */
  const fileSet = new FileSet(job, source);
  for (const name of files) fileSet.getSibling('part', name, readOneFile);
  yield* fileSet.closeOnFailure(() => joinParts(model, fileSet, job));
  return {
    ...model,
    members: GgufMember.applyScales(model.members, true),
    files,
    resources: [fileSet],
  };
}
