// What convert and concat share: their options and their report.
/** @import { ConcatOptions, ConvertReport, ConvertedArray, Source, Target } from 'npy-wasm' */
/** @import { Flags } from './arguments.js' */
/** @import { Task } from './commands.js' */
import { UsageError } from './arguments.js';
import { archiveOptions, selection, sourceOptions } from './flags.js';
import { sourceOf } from './input.js';
import { formatOf, isFolder } from './operands.js';
import { targetOf, tellWritten, warnOfRemovedFiles } from './output.js';
import { ruleOption } from './rule-flags.js';
import { print, tell, warn } from './terminal.js';
import { counted, cutShort, listed, showBytes, showShape, table, toJson } from './text.js';

/** What an array was, where that differs from what it will be. @param {ConvertedArray} array */
function originOf({ name, dtype, shape, sourceName, sourceDtype, sourceShape, quantization }) {
  return [
    sourceName !== name && sourceName,
    quantization ?? (sourceDtype !== dtype && sourceDtype),
    `${sourceShape}` !== `${shape}` && showShape(sourceShape),
  ]
    .filter(Boolean)
    .join(' ');
}

/** @type {(report: ConvertReport, flags: Flags) => string[]} */
function describePlan(report, { force }) {
  const { format, arrays, bytes, files, leftOut, metadata, replacedFiles, removedFiles } = report;
  const condition = force ? '' : ', with --force';
  const rows = arrays.map((array) => [
    array.name,
    array.dtype,
    showShape(array.shape),
    originOf(array),
    showBytes(array.bytes),
  ]);
  const headings = ['name', 'dtype', 'shape', rows.some((row) => row[3]) ? 'from' : '', 'size'];
  return [
    ...table([headings, ...rows], 4),
    ...Object.entries(metadata).map(([key, text]) => `metadata ${key}: ${cutShort(text)}`),
    ...(leftOut.length ? [`left out: ${listed(leftOut)}`] : []),
    `would write ${counted(arrays.length, 'array')}, ${showBytes(bytes)} of data, as ${format}` +
      (files.length ? ` to ${listed(files)}` : ''),
    ...(replacedFiles.length ? [`would replace${condition}: ${listed(replacedFiles)}`] : []),
    ...(removedFiles.length ? [`would delete${condition}: ${listed(removedFiles)}`] : []),
  ];
}

/** Says what the output does not hold as the input did. @param {ConvertReport} report */
function warnOfChanges({ format, arrays, droppedMetadata, skippedFiles }) {
  if (skippedFiles.length) warn(`not read: ${listed(skippedFiles)}`);
  const widenings = Map.groupBy(
    arrays.filter(({ widened }) => widened),
    ({ dtype, sourceDtype }) => `${sourceDtype} to ${dtype}`,
  );
  for (const [change, group] of widenings)
    warn(`widened ${change} exactly, for plain NumPy: ${listed(group.map(({ name }) => name))}`);
  const texts = arrays.filter(({ pickledText }) => pickledText).map(({ name }) => name);
  if (texts.length)
    warn(`the output has the pickle's strings, unless --exclude names them: ${listed(texts)}`);
  const dropped = Object.keys(droppedMetadata);
  if (!dropped.length) return;
  warn(
    format === 'safetensors'
      ? `metadata and values not written: ${listed(dropped)}; --include-values selects a pickle's numbers, strings and lists of them`
      : `dropped metadata that only safetensors can hold: ${listed(dropped)}`,
  );
}

/**
 * With text on only the output's side, there is no doubt which side --delimiter is for.
 * @type {(inputs: string[], flags: Flags) => Flags}
 */
function withDelimiterForOutput(inputs, flags) {
  /** @param {string} input */
  const mayBeText = (input) =>
    (flags.from ?? formatOf(input)?.name ?? 'text') === 'text' && !isFolder(input);
  if (inputs.some(mayBeText)) return flags;
  return { ...flags, delimiter: undefined, toDelimiter: flags.toDelimiter ?? flags.delimiter };
}

/**
 * @param {string[]} operands the inputs, then the output
 * @param {Flags} given
 * @param {Task} task
 * @param {(sources: Source[], target: Target, options: ConcatOptions) => Promise<ConvertReport>} write
 */
export async function runConversion(operands, given, task, write) {
  const inputs = operands.slice(0, -1);
  const output = operands[inputs.length];
  const { target, format } = targetOf(output, given);
  const flags = format === 'text' ? withDelimiterForOutput(inputs, given) : given;
  const { dryRun, shardBytes } = flags;
  if (output === '-' && (shardBytes || (flags.json && !dryRun)))
    throw new UsageError(`${shardBytes ? '--shard-bytes' : '--json'} needs a path for OUTPUT`);
  /** @type {ConcatOptions} */
  const options = {
    format,
    dtype: ruleOption('dtype', flags.dtype),
    overflow: flags.overflow,
    order: flags.order,
    delimiter: flags.toDelimiter,
    includeValues: flags.includeValues,
    shardBytes,
    dryRun,
    overwrite: !!(flags.force || dryRun),
    read: sourceOptions(flags),
    ...selection(flags),
    ...archiveOptions(flags),
    ...task,
  };
  const mayStream = !flags.recover && !flags.transpose && inputs.length === 1;
  const sources = [];
  for (const input of inputs) sources.push(await sourceOf(input, task, mayStream));

  const report = await write(sources, target, options);
  warnOfChanges(report);
  const keys = Object.keys(report.metadata);
  const what =
    counted(report.names.length, 'array') + (keys.length ? ` and metadata (${listed(keys)})` : '');
  if (flags.json) print(toJson(report));
  else if (dryRun) print(describePlan(report, flags));
  else if (report.files.length <= 1) tellWritten(what, output, flags);
  else if (!flags.quiet) tell(`wrote ${what} to ${listed(report.files)}`);
  if (!dryRun) warnOfRemovedFiles(report.removedFiles);
}
