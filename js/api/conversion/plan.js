// Decides what a conversion writes, and reports it. Whatever can be refused early is refused here.
/** @import { ConvertOptions, ConvertReport, Format } from '../../index.js' */
/** @import { Dtype, Task, WriterModule } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Shard } from '../../formats/shards/write.js' */
/** @import { Rules } from './rules.js' */
/** @import { Contents, SourceEntry } from './source.js' */
import { isSmallFloat } from '../../arrays/item-form.js';
import { NpyError } from '../../base/errors.js';
import { checkDistinct } from '../../engine/write/entries.js';
import { payloadSize } from '../../engine/write/payload.js';
import { splitIntoShards } from '../../formats/shards/write.js';
import { FORMATS } from '../../formats/table.js';
import { checkFormatOptions, chooseFormat } from '../../formats/write-options.js';
import { fitted, loadWriter } from '../../formats/write.js';
import { Output } from '../../io/targets/output.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { planMetadata } from './metadata.js';
import { applyDtype, transposedEntry } from './rules.js';
import { isNumpyFormat } from './source.js';

/** @typedef {SourceEntry & { sourceName: string, widened: boolean }} PlannedEntry */
/** @typedef {{ shards: Shard<PlannedEntry>[], report: ConvertReport }} Plan */

/** These have float32's range. Every other small float fits float16. */
const WIDE_RANGE = ['bfloat16', 'float8_e8m0fnu'];

/**
 * The narrowest of NumPy's own types that has every value of a type.
 * @param {Dtype} dtype
 */
export const numpyDtype = (dtype) =>
  isSmallFloat(dtype) && dtype.name !== 'float16'
    ? dtypeNamed(WIDE_RANGE.includes(dtype.name) ? 'float32' : 'float16')
    : dtype;

/**
 * @param {SourceEntry[]} found
 * @param {Format} format
 * @param {Rules} rules
 * @param {Job} job
 * @returns {PlannedEntry[]}
 */
function planEntries(found, format, rules, job) {
  const cast = applyDtype(found, rules, job);
  const entries = found.map((entry) => {
    const { name, origin } = entry;
    job.member = name;
    const axes = rules.transpose.find(name)?.value;
    const newName = rules.selection.rename(name);
    const mayWiden = isNumpyFormat(format) && !origin.isNumpy && !cast.has(entry);
    const dtype = mayWiden ? numpyDtype(entry.dtype) : entry.dtype;
    return {
      ...fitted({ ...(axes ? transposedEntry(entry, axes) : entry), dtype }, format, job),
      // ONNX names such as /conv/weight would be absolute paths in a zip.
      name: format === 'npz' ? newName.replace(/^\/+/, '') : newName,
      sourceName: name,
      origin,
      widened: dtype !== entry.dtype,
    };
  });
  job.member = undefined;
  checkDistinct(entries.map(({ name }) => name));
  return entries;
}

/**
 * Has the format's writer check the entries. If it refuses one, the job names that one's source.
 * @type {(entries: PlannedEntry[], format: Format, Writer: WriterModule['Writer'], job: Job) => PlannedEntry[]}
 */
function inFileOrder(entries, format, Writer, job) {
  const nowhere = new Output({ seekable: true, retains: false, write() {} });
  const writer = new Writer(nowhere, job);
  try {
    return /** @type {PlannedEntry[]} */ (writer.plan(entries));
  } catch (error) {
    for (const entry of FORMATS[format].named ? entries : []) {
      try {
        writer.plan([entry]);
      } catch (own) {
        job.member = entry.sourceName;
        throw own;
      }
    }
    throw error;
  }
}

/** @type {(entry: PlannedEntry, shard?: string) => ConvertReport['arrays'][number]} */
const describeEntry = ({ name, dtype, shape, sourceName, origin, widened }, shard) => ({
  name,
  dtype: dtype.name,
  shape: shape.slice(),
  bytes: payloadSize({ shape, dtype }),
  sourceName,
  sourceDtype: origin.dtype,
  sourceShape: origin.shape.slice(),
  ...(origin.quantization && { quantization: origin.quantization }),
  ...(origin.readStrings && { pickledText: true }),
  widened,
  ...(shard && { shard }),
});

/**
 * Also sets the job's `metadata`.
 * @param {Contents} contents
 * @param {string | undefined} fileName the target's
 * @param {Rules} rules
 * @param {ConvertOptions} options
 * @param {Job} job
 * @returns {Task<Plan>}
 */
export function* planConversion(contents, fileName, rules, options, job) {
  const { shardBytes, compress } = options;
  rules.check(contents);
  if (rules.selection.isPartial && !contents.entries.length)
    throw new NpyError('not-found', 'include and exclude leave no array');
  const natural = contents.entries.length === 1 && !compress ? 'npy' : 'npz';
  const format = shardBytes
    ? checkFormatOptions(job.options, options.format ?? 'safetensors')
    : chooseFormat(job, natural);

  const found = [];
  for (const entry of contents.entries) {
    // The format that has metadata has no strings.
    const { readStrings } = entry.origin;
    if (readStrings && FORMATS[format].holds?.metadata)
      contents.values.set(entry.name, { value: yield* readStrings() });
    else found.push(entry);
  }
  const { written, dropped } = planMetadata(contents, format, rules, options);
  if (written.size) job.options = { ...job.options, metadata: written };
  const entries = planEntries(found, format, rules, job);
  const { shards, indexName } = shardBytes
    ? splitIntoShards(entries, format, fileName, shardBytes)
    : { shards: [{ fileName: fileName ?? '', entries }], indexName: undefined };

  /** @type {WriterModule} */
  const { Writer } = yield loadWriter(format, job);
  const arrays = shards.flatMap((shard) =>
    inFileOrder(shard.entries, format, Writer, job).map((entry) =>
      describeEntry(entry, indexName && shard.fileName),
    ),
  );
  job.member = undefined;
  const report = {
    format,
    names: arrays.map(({ name }) => name),
    arrays,
    bytes: arrays.reduce((sum, { bytes }) => sum + bytes, 0),
    leftOut: contents.leftOut,
    skippedFiles: contents.skippedFiles,
    metadata: Object.fromEntries(written),
    droppedMetadata: Object.fromEntries(dropped),
    files: [...shards.map((shard) => shard.fileName), indexName ?? ''].filter(Boolean),
    replacedFiles: [],
    removedFiles: [],
  };
  return { shards, report };
}
