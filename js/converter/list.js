// The one list of all the inputs' arrays, each with a tick and an output name.
/** @import { Row } from './input.js' */
import { outputName } from './conversion.js';
import { fill, page, stamp } from './dom.js';
import { counted, explain, shown, sizeText } from './wording.js';

/** Rows are added this many at a time, as the end of the list comes into sight. */
const BATCH = 100;

/** @param {Row} row */
function typeOf({ info }) {
  if (!info) return '';
  const dtype = info.quantization ?? (info.fields ? 'records' : info.dtype);
  return `${dtype} (${info.shape.join(', ')}${info.shape.length === 1 ? ',' : ''})`;
}

export class List {
  /** @type {Row[]} */
  #rows = [];
  /** Those that pass the filter. @type {Row[]} */
  #matches = [];
  /** The parts of the rows that are in the page. @type {Map<Row, ReturnType<typeof stamp>>} */
  #drawn = new Map();
  /** @type {Set<Row>} */
  #misnamed = new Set();
  #prefix = '';
  #hasSeveralInputs = false;
  #listeners;

  /** @param {{ onChange(): void, onView(row: Row): void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    page.filter.oninput = () => this.show(this.#rows);
    page.more.onclick = () => this.#drawMore();
    new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.#drawMore()).observe(
      page.more,
    );
    page.all.onchange = () => {
      for (const row of this.#matches) row.isTicked = page.all.checked;
      listeners.onChange();
    };
  }

  /** @param {Row[]} rows */
  show(rows) {
    const wanted = page.filter.value.toLowerCase();
    const texts = (/** @type {Row} */ row) => [
      row.name,
      outputName(row, this.#prefix),
      row.input.label,
    ];
    this.#rows = rows;
    this.#matches = rows.filter((row) =>
      texts(row).some((text) => text.toLowerCase().includes(wanted)),
    );
    this.#hasSeveralInputs = rows.some(({ input }) => input !== rows[0].input);
    this.#drawn.clear();
    page.rows.replaceChildren();
    page.arrays.hidden = !rows.length;
    this.#drawMore();
  }

  #drawMore() {
    const { onChange, onView } = this.#listeners;
    for (const row of this.#matches.slice(this.#drawn.size, this.#drawn.size + BATCH)) {
      const parts = stamp(page.rowTemplate);
      const { element, ticked, name, type, size, look } = parts;
      const own = shown(row.input.isBare ? row.input.label : row.name);
      element.classList.toggle('failed', !!row.error);
      ticked.ariaLabel = own;
      ticked.onchange = () => ((row.isTicked = ticked.checked), onChange());
      name.ariaLabel = `Output name of ${own}`;
      name.oninput = () => ((row.typedName = name.value), onChange());
      type.textContent = typeOf(row);
      size.textContent = row.info ? sizeText(row.info.bytes) : '';
      Object.assign(look, { ariaLabel: `View ${own}`, hidden: !!row.error });
      look.onclick = () => onView(row);
      this.#drawn.set(row, parts);
      page.rows.append(element);
    }
    page.more.hidden = this.#drawn.size === this.#matches.length;
    this.update(this.#prefix, this.#misnamed);
  }

  /**
   * Brings the ticks and names up to date, in place.
   * @param {string} prefix what is stripped from names
   * @param {Set<Row>} misnamed
   */
  update(prefix, misnamed) {
    this.#prefix = prefix;
    this.#misnamed = misnamed;
    for (const [row, { ticked, name, origin }] of this.#drawn) {
      const output = outputName(row, prefix);
      const { isBare, label } = row.input;
      ticked.checked = row.isTicked;
      if (name.value !== output) name.value = shown(output);
      name.ariaInvalid = `${misnamed.has(row)}`;
      const from = [this.#hasSeveralInputs && label, !isBare && output !== row.name && row.name];
      fill(origin, row.error ? explain(row.error) : shown(from.filter(Boolean).join(' › ')));
    }
    const count = (/** @type {Row[]} */ rows) => rows.filter((row) => row.isTicked).length;
    const ticked = count(this.#matches);
    page.all.checked = ticked > 0 && ticked === this.#matches.length;
    page.all.indeterminate = ticked > 0 && !page.all.checked;
    const noun = page.filter.value ? 'result' : 'array';
    page.count.textContent = `${ticked.toLocaleString('en')} of ${counted(this.#matches.length, noun)}`;
  }
}
