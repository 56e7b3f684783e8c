// pack: files into an archive, without decoding them.
/** @import { PackOptions, Target } from '../index.js' */
/** @import { ByteSource, Entry, Task } from '../internal.js' */
import { namedArrays } from '../arrays/input.js';
import { closeAll } from '../base/closing.js';
import { NpyError, describe } from '../base/errors.js';
import { Job } from '../base/job.js';
import { BOOLEAN, OBJECT, freezeOptions } from '../base/options.js';
import { PlainMember, bytesLayout } from '../engine/plain-member.js';
import { storedEntry } from '../engine/write/stored-entry.js';
import { NpyContainer, readNpyLayout } from '../formats/npy/read.js';
import { NPY_SUFFIX } from '../formats/npz/read.js';
import { COMMON_RULES, SOURCE_RULES } from '../formats/options.js';
import { checkDistinct } from '../engine/write/entries.js';
import { WRITE_RULES, chooseFormat } from '../formats/write-options.js';
import { fitted, writeFile } from '../formats/write.js';
import { cursorOf } from '../io/cursor.js';
import { PooledSource } from '../io/pooled-source.js';
import { openSource } from '../io/sources/source.js';
import { seekable } from '../io/spool.js';
import { copySource } from '../io/sources/file-list.js';
import { copyTarget, labelOfTarget } from '../io/targets/target.js';
import { replaceTarget } from './shared/output.js';
import { pairsOf } from './shared/patterns.js';
import { runTransfer } from './shared/transfer.js';

/** @type {Record<string, import('../base/options.js').Rule>} */
const PACK_RULES = {
  ...COMMON_RULES,
  compress: WRITE_RULES.compress,
  metadata: WRITE_RULES.metadata,
  storedAs: [
    'a dtype, or an object of them',
    (value) =>
      typeof value === 'string' ||
      (describe(value) === 'Object' &&
        Object.values(value).every((dtype) => typeof dtype === 'string')),
  ],
  overwrite: BOOLEAN,
  read: OBJECT,
};
const { limits, fetch, requestInit } = SOURCE_RULES;
const PACK_READ_RULES = { limits, fetch, requestInit };

/**
 * @param {string} fileName
 * @param {ByteSource} source
 * @param {boolean} verbatim whether to take the file's bytes, or else its array
 * @param {Job} job
 * @returns {Task<Entry>}
 */
function* entryOf(fileName, source, verbatim, job) {
  const isNpy = fileName.endsWith(NPY_SUFFIX);
  const layout =
    isNpy || !verbatim ? yield* readNpyLayout(cursorOf(source, job), 0, job) : undefined;
  if (!layout && isNpy)
    throw new NpyError('format', 'the file is named .npy, but does not start like one');
  const taken = verbatim ? bytesLayout(source.size) : layout;
  if (!taken || taken.dtype.hasObjects)
    throw new NpyError('unsupported', 'only a .npy without pickles can go into safetensors', {
      hint: 'use .npz',
    });
  const container = new NpyContainer(source, taken);
  if (!verbatim && (yield* container.discover(job)))
    throw new NpyError('unsupported', 'the file holds several arrays, one after another', {
      hint: 'use `convert()`',
    });
  if (!verbatim && taken.offset + taken.size < source.size)
    throw new NpyError('format', 'the file has more data than its header says', {
      hint: 'mend it first, with `convert()` and `recover: true`',
    });
  const name = isNpy && !verbatim ? fileName.slice(0, -NPY_SUFFIX.length) : fileName;
  const entry = storedEntry(container, new PlainMember(name, source, taken), taken, job);
  if (entry.dtype.name === 'V1')
    throw new NpyError('unsupported', 'a .npy does not say which 8-bit float V1 is', {
      hint: 'name it with `storedAs`',
    });
  return { ...fitted(entry, 'safetensors', job), verbatim };
}

/**
 * @param {unknown} inputs
 * @param {Target} target
 * @param {PackOptions} [options]
 */
async function packFiles(inputs, target, options) {
  const job = new Job('pack', /** @type {{}} */ (options), PACK_RULES);
  const storedAs = options?.storedAs;
  const read = new Job('pack', options?.read, PACK_READ_RULES).options;
  const readJob = new Job('pack', { ...read, signal: options?.signal });
  /** By input, since a stream cannot be opened twice. @type {Map<unknown, ByteSource>} */
  const sources = new Map();
  /** @type {PooledSource[]} */
  const resources = [];
  job.label = labelOfTarget(target);

  /** @param {import('../io/targets/output.js').Output} output */
  function* write(output) {
    if (describe(inputs) !== 'Map' && describe(inputs) !== 'Object')
      throw new NpyError(
        'argument',
        `expected a Map or an object of files, not ${describe(inputs)}`,
      );
    const format = chooseFormat(job, 'npz');
    if (format !== 'npz' && format !== 'safetensors')
      throw new NpyError('argument', `an archive is npz or safetensors, not ${format}`);
    if (storedAs && format === 'npz')
      throw new NpyError('argument', 'the format is npz', {
        hint: '`storedAs` is for safetensors',
      });
    /** @type {Entry[]} */
    const entries = [];
    for (const [fileName, input] of namedArrays(inputs)) {
      job.member = fileName;
      const fileOptions = {
        ...readJob.options,
        storedAs: typeof storedAs === 'object' ? storedAs[fileName] : storedAs,
      };
      readJob.options = fileOptions;
      let source = sources.get(input);
      if (!source) {
        const pooled = new PooledSource(() => openSource(input, readJob), true);
        resources.push(pooled);
        sources.set(input, (source = yield* seekable(yield* pooled.start(readJob), readJob)));
      }
      const entry = yield* entryOf(fileName, source, format === 'npz', readJob);
      entries.push({
        ...entry,
        open() {
          readJob.options = fileOptions;
          return entry.open(job);
        },
      });
    }
    job.member = undefined;
    checkDistinct(entries.map(({ name }) => name));
    yield* writeFile(output, format, entries, job);
  }
  const plan = await replaceTarget(target, job, write, { overwrite: options?.overwrite }).finally(
    () => closeAll(resources),
  );
  return { replacedFiles: plan.replaced, removedFiles: plan.deleted };
}

/** @type {typeof packFiles} */
export const pack = (inputs, target, options) => {
  // Copied, so that the caller may modify them once this call has returned.
  const pairs = /^(Map|Object)$/.test(describe(inputs)) ? pairsOf(inputs) : undefined;
  const files = pairs && new Map(pairs.map(([name, source]) => [name, copySource(source)]));
  const sources = [...(files?.values() ?? [])];
  const frozen = freezeOptions(options);
  target = copyTarget(target);
  return runTransfer(sources, target, frozen?.signal, () =>
    packFiles(files ?? inputs, target, frozen),
  );
};
