// Fits entries to a format, and writes them with its writer.
/** @import { Format } from '../index.js' */
/** @import { Dtype, Entry, FormatWriter, Task, WriterModule } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
/** @import { Output } from '../io/targets/output.js' */
import { hold, isOneArray, namedArrays } from '../arrays/input.js';
import { orderMatters } from '../base/shape.js';
import { castRule } from '../engine/cast-rule.js';
import { writeEntries } from '../engine/write/entries.js';
import { heldEntry } from '../engine/write/held-entry.js';
import { dtypeNamed } from '../wasm/dtype.js';
import { FORMATS } from './table.js';
import { LOADERS } from './loaders.js';

/** @type {(format: Format, job: Job) => Promise<WriterModule>} */
export const loadWriter = (format, job) =>
  /** @type {Required<(typeof LOADERS)[string]>} */ (LOADERS[format]).write(job.options);

/**
 * The entry in the order that the job asks for, and in a byte order, as far as the format has them.
 * @type {(entry: Entry, format: Format, job: Job) => Entry}
 */
export function fitted(entry, format, { options: { order = 'keep' } }) {
  const { holds } = FORMATS[format];
  const { dtype, shape } = entry;
  const wantsFortran = order === 'keep' ? entry.fortran : order === 'F';
  return {
    ...entry,
    dtype: dtype.bigEndian && !holds?.bigEndian ? dtypeNamed(dtype.name) : dtype,
    fortran: wantsFortran && !!holds?.fortran && orderMatters(shape),
  };
}

/** @param {Job} job */
const wantedDtype = ({ options: { dtype } }) =>
  dtype === undefined ? undefined : dtypeNamed(dtype);

/**
 * @param {string} name
 * @param {unknown} input
 * @param {Format} format
 * @param {Job} job
 * @param {Dtype} [dtype] instead of the job's
 */
export const inputEntry = (name, input, format, job, dtype = wantedDtype(job)) =>
  fitted(heldEntry(name, hold(input, dtype)), format, job);

/**
 * @param {unknown} arrays one, or several by name
 * @param {Format} format
 * @param {Job} job
 * @param {Dtype} [dtype] instead of the job's
 * @returns {Entry[]}
 */
export function inputEntries(arrays, format, job, dtype = wantedDtype(job)) {
  if (isOneArray(arrays)) return [inputEntry('arr_0', arrays, format, job, dtype)];
  const named = namedArrays(arrays);
  const own = named.map(([name, input]) => {
    job.member = name;
    return hold(input, named.length === 1 ? dtype : undefined);
  });
  const rule =
    dtype &&
    own.length > 1 &&
    castRule(
      dtype,
      own.map((held) => held.dtype),
    );
  const entries = named.map(([name, input], index) => {
    job.member = name;
    if (!rule || !rule.takes(own[index].dtype))
      return fitted(heldEntry(name, own[index]), format, job);
    return { ...inputEntry(name, input, format, job, dtype), ...(rule.exact && { cast: rule }) };
  });
  job.member = undefined;
  return entries;
}

/**
 * @param {FormatWriter} writer
 * @param {Entry[]} entries
 * @param {Job} job
 * @returns {Task<Entry[]>} in file order
 */
export function* writeWith(writer, entries, job) {
  const ordered = writer.plan(entries);
  yield* writeEntries(writer, ordered, job);
  return ordered;
}

/**
 * The same, after loading the format's writer.
 * @type {(output: Output, format: Format, entries: Entry[], job: Job) => Task<Entry[]>}
 */
export function* writeFile(output, format, entries, job) {
  const { Writer } = /** @type {WriterModule} */ (yield loadWriter(format, job));
  return yield* writeWith(new Writer(output, job), entries, job);
}
