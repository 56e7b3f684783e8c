// An input's line above the list: what it is, what is wrong with it, and how to read it.
/** @import { Input } from './input.js' */
import { NpyError } from '../index.js';
import { fill, page, stamp } from './dom.js';
import { counted, explain, shown, sizeText } from './wording.js';

/** @type {Record<string, string>} */
const FORMAT_NAMES = { torch: 'PyTorch', gguf: 'GGUF', onnx: 'ONNX', text: 'table' };
/** @type {Record<string, string>} */
const MARKS = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', ' ': 'spaces' };
/** A wider table is taken whole, or by its columns of numbers. */
const MAX_COLUMNS = 500;

/** @param {unknown} error */
const needsType = (error) =>
  error instanceof NpyError && !!error.hint?.some((part) => Object(part).option === 'storedAs');

export class InputCard {
  #parts = stamp(page.inputTemplate);
  element = this.#parts.element;
  #input;
  #onChange;

  /**
   * @param {Input} input
   * @param {{ onChange(): void, onRemove(): void }} listeners
   */
  constructor(input, { onChange, onRemove }) {
    this.#input = input;
    this.#onChange = onChange;
    const { label, remove, table, columns, numbers } = this.#parts;
    label.textContent = shown(input.label);
    remove.ariaLabel = `Remove ${shown(input.label)}`;
    remove.onclick = onRemove;
    this.element.onchange = ({ target }) => {
      if (columns.contains(target)) this.#readColumns();
      else this.#readFields(/** @type {HTMLInputElement} */ (target));
      this.#reopen();
    };
    numbers.onclick = () => {
      input.read.columns = input.columns.flatMap(({ isText }, i) => (isText ? [] : i));
      table.querySelector('summary').focus();
      this.#reopen();
    };
    this.#show();
  }

  async #reopen() {
    await this.#input.open();
    this.#show();
    this.#onChange();
  }

  #readColumns() {
    const boxes = [...this.#parts.columns.querySelectorAll('input')];
    const ticked = boxes.flatMap((box, i) => (box.checked ? i : []));
    // A table needs a column, so the last tick stays.
    if (ticked.length) this.#input.read.columns = ticked.length < boxes.length ? ticked : undefined;
  }

  /** @param {HTMLInputElement} field */
  #readFields({ name, value, checked }) {
    const input = this.#input;
    /** @type {Record<string, unknown>} */
    const parsed = {
      header: value === 'true',
      skipRows: Number(value),
      shape: value.match(/-?\d+/g)?.map(Number),
    };
    if (name === 'integers') input.isIntegers = checked;
    else if (name === 'comment') input.read.comment = checked ? undefined : '';
    else Reflect.set(input.read, name, value ? (parsed[name] ?? value) : undefined);
    // The columns are now other ones.
    if (name === 'delimiter') input.read.columns = undefined;
  }

  #show() {
    const { error, format, files, rows, read } = this.#input;
    const { facts, problem, table, raw } = this.#parts;
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    facts.textContent = [
      !error && format && (FORMAT_NAMES[format] ?? format),
      files.length > 1 && counted(files.length, 'file'),
      sizeText(bytes),
      !error && rows.length > 1 && counted(rows.length, 'array'),
    ]
      .filter(Boolean)
      .join(' · ');
    fill(problem, error ? explain(error) : '');
    this.element.classList.toggle('failed', !!error);
    const isOpaque = rows.some(({ info }) => /^V[12]$/.test(`${info?.dtype}`));
    raw.hidden = !(needsType(error) || isOpaque || read.storedAs || read.shape);
    table.hidden = format !== 'text';
    if (format === 'text') this.#showTable();
  }

  #showTable() {
    const { dialect, columns: all, error } = this.#input;
    const { table, guesses, columns, numbers } = this.#parts;
    table.open ||= !!error;
    guesses.textContent = dialect
      ? `Read with ${MARKS[dialect.delimiter] ?? dialect.delimiter} between cells, ` +
        `a decimal ${dialect.decimal === ',' ? 'comma' : 'point'}, ` +
        `and ${dialect.names ? 'a' : 'no'} header`
      : 'How to read it';
    const hasText = all.some(({ isText, isChosen }) => isText && isChosen);
    numbers.hidden = !(error && hasText && all.some(({ isText }) => !isText));
    columns.hidden = !all.length || all.length > MAX_COLUMNS;
    if (columns.hidden) return;
    // The boxes are reused, so that the one with the focus keeps it.
    const ticks = [...columns.querySelectorAll('label')];
    for (const surplus of ticks.splice(all.length)) surplus.remove();
    for (const [i, column] of all.entries()) {
      const [box, text] = (ticks[i] ?? columns.appendChild(stamp(page.columnTemplate).element))
        .children;
      box.checked = column.isChosen;
      text.textContent = shown(column.name) + (column.isText ? ' (text)' : '');
    }
  }
}
