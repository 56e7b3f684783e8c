// The form that says what to write.
/** @import { ConvertOptions, FormatInfo } from '../index.js' */
/** @import { Input } from './input.js' */
import { formats } from '../index.js';
import { page } from './dom.js';

/** @type {Record<string, string>} */
const DELIMITERS = { csv: ',', tsv: '\t', txt: ' ' };

/** By the extension that stands for it in the menu. @type {Map<string, FormatInfo>} */
const WRITABLE = new Map(
  formats
    .filter(({ writable }) => writable)
    .sort((a, b) => Number(b.named) - Number(a.named))
    .flatMap((format) => {
      const extensions = format.name === 'text' ? format.extensions : format.extensions.slice(-1);
      return extensions.map((extension) => [extension, format]);
    }),
);

/** The controls that the user has set, which the page no longer chooses for them. @type {Set<unknown>} */
const touched = new Set();

/** @param {Iterable<string>} extensions */
const listed = (extensions) => Array.from(extensions, (extension) => `.${extension}`).join(' ');

/** @param {() => void} onChange */
export function startSettings(onChange) {
  page.readable.textContent = listed(formats.flatMap(({ extensions }) => extensions));
  page.writable.textContent = listed(WRITABLE.keys());
  for (const [extension, { name }] of WRITABLE)
    page.format.add(
      new Option(name === 'raw' ? `.${extension} (raw)` : `.${extension}`, extension),
    );
  page.settings.oninput = (/** @type {Event} */ { target }) => {
    touched.add(target);
    onChange();
  };
}

export function resetSettings() {
  page.form.reset();
  touched.clear();
}

/** @type {(control: { value: string }, value: string) => void} */
function suggest(control, value) {
  if (!touched.has(control)) control.value = value;
}

/** Up to the first dot and the second, the commonest first. @param {Input[]} inputs */
function commonPrefixes(inputs) {
  const counts = new Map();
  for (const { name } of inputs.flatMap(({ rows }) => rows)) {
    const [second, first] = /^([^.]+\.)(?:[^.]+\.)?/.exec(name) ?? [];
    for (const prefix of new Set([first, second]))
      if (prefix) counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 8);
}

/** Fills in the likely choices for these files. @param {Input[]} inputs those that can be read */
export function suggestSettings(inputs) {
  const isModel = inputs.some(({ format }) => ['torch', 'gguf', 'onnx'].includes(`${format}`));
  const lone = inputs.length === 1 ? inputs[0] : undefined;
  suggest(page.format, isModel ? 'safetensors' : lone?.format === 'text' ? 'npy' : 'npz');
  suggest(page.prefix, inputs.find((input) => input.weightsPrefix)?.weightsPrefix ?? '');
  page.prefixes.replaceChildren(...commonPrefixes(inputs).map((prefix) => new Option(prefix)));
}

/** A name that is not one of the sources', and that transformers looks for. @param {Input[]} inputs */
function likelyStem(inputs) {
  const folder = /^[^/]+(?=\/)/.exec(inputs[0]?.label ?? '')?.[0];
  if (inputs.length !== 1) return folder ?? 'arrays';
  const stem = inputs[0].stem.replace(/.*\//, '').replace(/^pytorch_model$/, 'model');
  return inputs[0].files[0].name === `${stem}.${page.format.value}` ? `${stem}-converted` : stem;
}

/** @type {(control: HTMLInputElement, applies: boolean) => string} */
function valueIf(control, applies) {
  control.disabled = /** @type {HTMLElement} */ (control.closest('label')).hidden = !applies;
  return applies ? control.value : '';
}

/** Plain NumPy cannot open a file of the small floats. @param {FormatInfo} format */
function offerPrecisions({ name }) {
  const isForNumPy = name === 'npy' || name === 'npz';
  for (const option of page.precision.options) {
    option.disabled = isForNumPy && /^(bfloat|float8)/.test(option.value);
    if (option.disabled && option.selected) page.precision.value = '';
  }
}

/** Shows the controls that apply to the chosen format, and reads them. @param {Input[]} inputs */
export function readSettings(inputs) {
  const extension = page.format.value;
  const format = /** @type {FormatInfo} */ (WRITABLE.get(extension));
  suggest(page.stem, likelyStem(inputs));
  const stem = page.stem.value.trim().replace(/[/\\]/g, '-') || likelyStem(inputs);
  const level = valueIf(page.compress, format.writeOptions.includes('compress'));
  const gigabytes = valueIf(page.shard, format.name === 'safetensors');
  valueIf(page.prefix, page.prefixes.childElementCount > 0 || !!page.prefix.value);
  offerPrecisions(format);
  valueIf(page.clamp, !!page.precision.value);
  /** @type {ConvertOptions} */
  const options = {
    format: format.name,
    dtype: page.precision.value || undefined,
    overflow: page.precision.value && page.clamp.checked ? 'saturate' : 'error',
    compress: level ? Number(level) : undefined,
    shardBytes: Number(gigabytes) > 0 ? Math.ceil(Number(gigabytes) * 1e9) : undefined,
    delimiter: DELIMITERS[extension],
  };
  const fileName = stem.endsWith(`.${extension}`) ? stem : `${stem}.${extension}`;
  return { format, fileName, prefix: page.prefix.value, options };
}
