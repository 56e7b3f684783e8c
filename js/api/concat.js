// concat: the arrays of several sources, end to end along axis 0, in fixed memory.
/** @import { ConcatOptions, FolderTarget, MetadataValue, Source, Target } from '../index.js' */
/** @import { Job } from '../base/job.js' */
/** @import { Contents, ConversionSource, SourceEntry } from './conversion/source.js' */
import { conversionOf, storedForm } from '../arrays/item-form.js';
import { NpyError, describe, quote } from '../base/errors.js';
import { showShape } from '../base/shape.js';
import { signature } from '../engine/write/more-rows.js';
import { copySource } from '../io/sources/file-list.js';
import { copyTarget } from '../io/targets/target.js';
import { formatMetadataValue } from './conversion/metadata.js';
import { commonDtype } from './conversion/promote.js';
import { Conversion, converting } from './conversion/run.js';
import { finishingWith } from './conversion/source.js';

/** Any later source is closed after planning and opened again, so that there can be any number. */
const MAX_OPEN = 16;

/** A source's contents, and what messages call it. @typedef {Contents & { label: string }} Listed */

/** @type {(entry: SourceEntry, source: ConversionSource, conversion: Conversion) => SourceEntry} */
const keptOpen = (entry, source, conversion) => ({
  ...entry,
  open(job) {
    conversion.reading = source;
    return entry.open(job);
  },
});

/**
 * `checkUnchanged` is that of the source as it was listed, so that all arrays come from one version.
 * @type {(planned: SourceEntry, input: unknown, conversion: Conversion, checkUnchanged: ConversionSource['checkUnchanged']) => SourceEntry}
 */
const reopened = (planned, input, conversion, checkUnchanged) => ({
  ...planned,
  *open(job) {
    /** @type {ConversionSource} */
    const source = yield conversion.open(input);
    yield checkUnchanged?.(source.job);
    const entry = yield* source.entryNamed(planned.name);
    if (
      signature(entry.dtype) !== signature(planned.dtype) ||
      `${entry.shape}` !== `${planned.shape}`
    )
      throw new NpyError(
        'io',
        `${quote(source.job.label ?? '')} changed while it was being joined`,
      );
    return yield* finishingWith(entry, function* () {
      yield conversion.release(source);
    }).open(job);
  },
});

/**
 * @param {ReadonlyArray<unknown>} inputs
 * @param {Conversion} conversion
 * @returns {Promise<Listed[]>}
 */
async function listAll(inputs, conversion) {
  const listed = [];
  for (const [index, input] of inputs.entries()) {
    const source = await conversion.open(input);
    const contents = await source.list();
    const staysOpen = index < MAX_OPEN || source.isStream;
    if (!staysOpen) await conversion.release(source);
    const { label } = source.job;
    listed.push({
      ...contents,
      entries: contents.entries.map((entry) =>
        staysOpen
          ? keptOpen(entry, source, conversion)
          : reopened(entry, input, conversion, source.checkUnchanged),
      ),
      label: label ? quote(label) : `source ${index + 1}`,
    });
  }
  return listed;
}

/**
 * @param {SourceEntry[]} parts one from each source
 * @param {Listed[]} sources
 * @returns {SourceEntry}
 */
function joinEntries(parts, sources) {
  const [first] = parts;
  /** @type {(index: number, show: (part: SourceEntry) => string) => string} */
  const contrast = (index, show) =>
    `${sources[0].label} has ${show(first)}, and ${sources[index].label} has ${show(parts[index])}`;
  if (!first.shape.length)
    throw new NpyError('argument', 'a 0-d array has no rows to join', {
      hint: 'leave it out with `exclude`',
    });
  const misshapen = parts.findIndex(
    ({ shape }) => !shape.length || `${shape.slice(1)}` !== `${first.shape.slice(1)}`,
  );
  if (misshapen >= 0)
    throw new NpyError(
      'argument',
      contrast(misshapen, ({ shape }) => `shape ${showShape(shape)}`),
    );
  const { columns } = parts.find((part) => part.columns) ?? {};
  const misnamed = parts.findIndex((part) =>
    part.columns?.some((name, i) => name !== columns?.[i]),
  );
  if (misnamed >= 0)
    throw new NpyError(
      'argument',
      `${sources[misnamed].label} has other columns than those before it`,
    );
  const dtype = commonDtype(parts.map((part) => part.dtype));
  if (!dtype) {
    const odd = parts.findLastIndex((part) => signature(part.dtype) !== signature(first.dtype));
    const reason = contrast(odd, (part) =>
      part.dtype.fields ? 'records of its own kind' : part.dtype.name,
    );
    throw new NpyError('argument', `there is no type for all the rows: ${reason}`);
  }
  for (const part of parts) conversionOf(storedForm(part.dtype), storedForm(dtype), {});
  const shape = first.shape.with(
    0,
    parts.reduce((sum, part) => sum + part.shape[0], 0),
  );
  // NumPy would round a 64-bit integer that meets a float, and say nothing.
  const exact = parts.some((part) => part.dtype.kind === 'integer') && dtype.kind !== 'integer';
  return {
    ...first,
    dtype,
    cast: exact ? { exact } : undefined,
    shape,
    fortran: false,
    columns,
    parts,
    origin: {
      ...first.origin,
      dtype: dtype.name,
      shape,
      isNumpy: parts.every(({ origin }) => origin.isNumpy),
      readStrings: undefined,
    },
  };
}

/**
 * Each key gets the value of the first source that has it. A later source's other value goes into
 * `superseded`, under the key and that source's number.
 * @type {<T>(maps: Map<string, T>[], getValue: (entry: T) => MetadataValue, superseded: Contents['superseded']) => Map<string, T>}
 */
function mergeMaps(maps, getValue, superseded) {
  const merged = new Map();
  for (const [index, map] of maps.entries()) {
    for (const [key, entry] of map) {
      const value = getValue(entry);
      if (!merged.has(key)) merged.set(key, entry);
      else if (formatMetadataValue(value) !== formatMetadataValue(getValue(merged.get(key))))
        superseded.set(`${key} (source ${index + 1})`, value);
    }
  }
  return merged;
}

/**
 * Sources with one array each are joined whatever its name, and others name by name.
 * @param {Listed[]} sources
 * @param {Job} job
 * @returns {Contents}
 */
function joinContents(sources, job) {
  const haveOneEach = sources.every(({ entries }) => entries.length === 1);
  /** @param {SourceEntry} entry */
  const keyOf = ({ name }) => (haveOneEach ? sources[0].entries[0].name : name);
  const tables = sources.map(
    ({ entries }) => new Map(entries.map((entry) => [keyOf(entry), entry])),
  );
  const entries = [...new Set(tables.flatMap((table) => [...table.keys()]))].map((name) => {
    job.member = name;
    const parts = tables.map((table, index) => {
      const part = table.get(name);
      if (part) return part;
      throw new NpyError('not-found', `${sources[index].label} has no such array`, {
        hint: 'leave it out with `exclude`',
      });
    });
    return joinEntries(parts, sources);
  });
  job.member = undefined;
  const superseded = new Map();
  return {
    entries,
    names: [...new Set(sources.flatMap(({ names }) => names))],
    pickles: sources.flatMap(({ pickles }) => pickles),
    skippedFiles: sources.flatMap(({ skippedFiles }) => skippedFiles),
    leftOut: [...new Set(sources.flatMap(({ leftOut }) => leftOut))],
    metadata: mergeMaps(
      sources.map(({ metadata }) => metadata),
      (value) => value,
      superseded,
    ),
    values: mergeMaps(
      sources.map(({ values }) => values),
      ({ value }) => value,
      superseded,
    ),
    superseded,
    isTorch: sources[0].isTorch,
  };
}

/** @type {(sources: unknown, options: ConcatOptions) => void} */
function checkArguments(sources, { order }) {
  if (!Array.isArray(sources) || !sources.length)
    throw new NpyError(
      'argument',
      `expected a list of one or more sources, not ${describe(sources)}`,
    );
  if (order === 'F')
    throw new NpyError('argument', 'rows are joined in row-major order', {
      hint: 'change the order afterwards, with `convert()`',
    });
}

/**
 * @param {ReadonlyArray<Source>} sources
 * @param {Target | FolderTarget} target
 * @param {ConcatOptions} [options]
 */
export function concat(sources, target, options = {}) {
  const inputs = Array.isArray(sources) ? Array.from(sources, copySource) : [];
  target = copyTarget(target);
  return converting(inputs, target, options, (options) => {
    const conversion = new Conversion('concat', target, options);
    const { job } = conversion;
    /** @type {<T>(step: () => T) => T} */
    const explaining = (step) => {
      try {
        return step();
      } catch (error) {
        throw job.explain(error);
      }
    };
    return conversion.run(async () => {
      explaining(() => checkArguments(sources, options));
      const listed = await listAll(inputs, conversion);
      return explaining(() => joinContents(listed, job));
    });
  });
}
