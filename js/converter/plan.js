// Shows what a conversion will write, from its dry run.
/** @import { ConvertedArray, ConvertReport } from '../index.js' */
/** @import { Input } from './input.js' */
import { fillList, page } from './dom.js';
import { counted, shown, sizeText, someOf } from './wording.js';

/** @param {ConvertedArray} array */
function changeOf({ dtype, sourceDtype, quantization, widened }) {
  const source = quantization ?? sourceDtype;
  if (source === dtype) return dtype;
  if (widened) return `${dtype}, widened from ${source}, as plain NumPy lacks the type`;
  return `${dtype}, ${quantization ? 'decoded ' : ''}from ${source}`;
}

/** @param {ConvertedArray[]} arrays */
function typesOf(arrays) {
  const counts = new Map();
  for (const change of arrays.map(changeOf)) counts.set(change, (counts.get(change) ?? 0) + 1);
  const lines = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([change, count]) => shown(`${count.toLocaleString('en')} × ${change}`));
  return lines.length > 8 ? [...lines.slice(0, 7), `${lines.length - 7} more types`] : lines;
}

/** A GGUF vocabulary is one entry of several megabytes. */
const MAX_ENTRY_LENGTH = 200;

/** @param {[key: string, text: string]} entry */
function formatMetadataEntry([key, text]) {
  const suffix = text.length > MAX_ENTRY_LENGTH ? `… (${counted(text.length, 'character')})` : '';
  return shown(`Metadata ${key}: ${text.slice(0, MAX_ENTRY_LENGTH)}${suffix}`);
}

/** Dotted names, cut back to their first part: `optimizer…`. @param {string[]} names */
const branchesOf = (names) => [...new Set(names.map((name) => name.replace(/\..*/s, '…')))];

/** @type {(inputs: Input[], report: ConvertReport) => string[]} */
function leftOut(inputs, { droppedMetadata }) {
  const failed = inputs.filter(({ error }) => error).map(({ label }) => label);
  const readable = inputs.filter(({ error }) => !error);
  const unticked = readable
    .flatMap(({ rows }) => rows.filter(({ isTicked }) => !isTicked))
    .map(({ input, name }) => (input.isBare ? input.label : name));
  const columns = readable
    .flatMap((input) => input.columns.filter(({ isChosen }) => !isChosen))
    .map(({ name }) => name);
  /** @type {Array<[string[], string, string]>} */
  const kinds = [
    [unticked, 'array', ''],
    [columns, 'column', ''],
    [failed, 'file', ' that cannot be read'],
    [Object.keys(droppedMetadata), 'non-array value', ''],
  ];
  return kinds
    .filter(([names]) => names.length)
    .map(
      ([names, noun, why]) =>
        `Left out: ${counted(names.length, noun)}${why} (${someOf(names.length > 3 ? branchesOf(names) : names)})`,
    );
}

/**
 * @param {ConvertReport} report
 * @param {Input[]} inputs
 * @param {boolean} isCompressed
 */
export function showPlan(report, inputs, isCompressed) {
  const { files, arrays, bytes, format, metadata } = report;
  const shards = files.length > 1 ? `, and ${counted(files.length - 1, 'shard')}` : '';
  const caveat = isCompressed ? ' before compression' : format === 'text' ? ' before printing' : '';
  page.planFiles.textContent = shown(`${files.at(-1)}${shards}`);
  page.planTotal.textContent = `${counted(arrays.length, 'array')} · ${sizeText(bytes)}${caveat}`;
  fillList(page.planTypes, typesOf(arrays));
  fillList(page.planMetadata, Object.entries(metadata).map(formatMetadataEntry));
  fillList(page.planNotes, leftOut(inputs, report));
  page.plan.hidden = false;
}
