// Exact values. It reads only the cells in sight.
/** @import { Context, Range, Selection, Task } from '../internal.js' */
import { formatElements } from '../cells.js';
import { readValues } from '../data/dataset.js';
import { fieldAt, leafFields } from '../data/fields.js';
import { isNumeric, roundedTo } from '../data/kinds.js';
import { lengthOf, planeOf, range, sliceOf } from '../data/selection.js';
import { formatType, visible } from '../text.js';
import { clamp, h, onKeys, place } from '../ui/dom.js';
import { Scroller } from '../ui/scroller.js';

/** In pixels. */
const [ROW_HEIGHT, CHARACTER, PADDING] = [24, 7.3, 20];
/** A cell holds this many characters of its value, and the readout has them all. */
const MAX_CHARACTERS = 200;
const MIN_CHARACTERS = 4;
/** The widest that one of several columns gets, in pixels. */
const MAX_WIDTH = 340;

/** Most characters past the alphabetic scripts are twice as wide. @param {string} text */
const widthInCharacters = (text) =>
  visible(text.slice(0, MAX_CHARACTERS)).replace(/[\u2e80-\ud7ff]/g, '  ').length;

export class Table {
  #scroller = new Scroller(() => this.#onScroll());
  element = this.#scroller.element;
  #context;
  /** The columns of a record array. */
  #fields;
  /** Column and row. @type {number[] | undefined} */
  #cursor;
  /**
   * What is shown, which lags behind the settings while a read is under way.
   * @type {{ plane: Selection, x: Range, y: Range, texts: string[][] }}
   */
  #block = { plane: [], x: range(0, 0), y: range(0, 0), texts: [] };
  /** The most characters that a cell has had: for each field, or for all columns alike. */
  #widest;
  /** The first column and row to show, until the columns' width is known. @type {number[] | undefined} */
  #start;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { shape, fields } = context.dataset.info;
    const { roles, index, mark } = context.settings;
    const { x, y } = this.#scroller;
    this.#fields = fields && leafFields(fields);
    this.#widest = Array.from({ length: this.#fields?.length ?? 1 }, () => MIN_CHARACTERS);
    x.count = this.#fields?.length ?? shape[roles.x ?? -1] ?? 1;
    y.count = shape[roles.y ?? -1] ?? 1;
    y.size = ROW_HEIGHT;
    const axes = [roles.x ?? -1, roles.y ?? -1];
    this.#start = axes.map((axis) => index[axis] ?? 0);
    this.#cursor = mark && axes.map((axis) => mark[axis] ?? 0);
    this.#scroller.inset = { x: `${y.count}`.length * CHARACTER + PADDING, y: ROW_HEIGHT };
    Object.assign(this.element, {
      role: 'grid',
      ariaRowCount: y.count + 1,
      ariaColCount: x.count + 1,
    });
    onKeys(this.element, ({ key }) => {
      if (key === 'Enter' && this.#cursor) return this.#openField(this.#cursor[0]);
      const cell = this.#scroller.follow(key, this.#cursor ?? [x.shown.start, y.shown.start]);
      if (cell) this.#moveTo(cell);
      return !!cell;
    });
    this.element.onpointerleave = () => this.#readOut(this.#cursor);
    this.controls = [y, x].flatMap((track, i) => {
      if (track.count <= 20) return [];
      const label = i ? 'Go to column' : 'Go to row';
      const input = h('input', { type: 'number', min: 0, max: track.count - 1, name: label });
      input.onchange = () => {
        const index = clamp(Math.floor(input.valueAsNumber) || 0, 0, track.count - 1);
        track.first = index;
        this.#moveTo((this.#cursor ?? [x.shown.start, y.shown.start]).with(1 - i, index));
      };
      return h('label', {}, label, input);
    });
  }

  get #plane() {
    return planeOf(this.#context.dataset.info.shape, this.#context.settings);
  }

  selection() {
    const [x, y] = [this.#scroller.x, this.#scroller.y].map(({ shown }) =>
      range(shown.start, shown.stop),
    );
    return this.#at(this.#plane, x, y);
  }

  /** The array's index of a cell. @param {number[]} cell */
  #indexOf([column, row]) {
    return /** @type {number[]} */ (this.#at(this.#context.settings.index, column, row));
  }

  #onScroll() {
    const { x, y } = this.#scroller;
    const { settings } = this.#context;
    settings.index = this.#indexOf([x.shown.start, y.shown.start]);
    const isInSight = this.#cursor?.every((at, i) => {
      const { start, stop } = (i ? y : x).shown;
      return at >= start && at < stop;
    });
    settings.mark = this.#cursor && isInSight ? this.#indexOf(this.#cursor) : undefined;
    this.refresh();
  }

  /** A subarray is too long for its cell, and opens as an array. @param {number} column */
  #openField(column) {
    const opens = !!this.#fields?.[column].shape.length;
    if (opens) this.#context.openField(column);
    return opens;
  }

  /** @type {(plane: Selection, column: number | Range, row: number | Range) => Selection} */
  #at(plane, column, row) {
    const { x, y } = this.#context.settings.roles;
    return plane.map((item, axis) => (axis === x ? column : axis === y ? row : item));
  }

  /** @param {number} column */
  #heading(column) {
    const { dataset, settings } = this.#context;
    if (this.#fields) return visible(this.#fields[column].path.join('.'));
    const name = settings.roles.x === 1 ? dataset.info.columns?.[column] : undefined;
    return settings.roles.x === undefined ? 'value' : visible(name ?? `${column}`);
  }

  /**
   * The text of a block, column by column.
   * @type {(x: Range, y: Range, task: Task) => Promise<string[][]>}
   */
  async #readBlock(x, y, task) {
    const { dataset, settings } = this.#context;
    const array = await readValues(dataset, this.#at(this.#plane, x, y), task);
    task.signal.throwIfAborted();
    if (this.#fields)
      return this.#fields.slice(x.start, x.stop).map((leaf) => {
        const column = fieldAt(array, leaf.path, roundedTo(leaf));
        return formatElements(column, column.shape.length - array.shape.length);
      });
    const texts = formatElements(array);
    const [columns, rows] = [x, y].map(lengthOf);
    const isTransposed = Number(settings.roles.x) < Number(settings.roles.y);
    return Array.from({ length: columns }, (_, column) =>
      Array.from(
        { length: rows },
        (_, row) => texts[isTransposed ? column * rows + row : row * columns + column],
      ),
    );
  }

  /** In pixels. @param {number} column */
  #widthOf(column) {
    const { count, room } = this.#scroller.x;
    const wanted = Math.ceil(this.#widest[this.#fields ? column : 0] * CHARACTER + PADDING);
    return Math.max(PADDING, Math.min(wanted, Math.max(MAX_WIDTH, room / count), room));
  }

  /** Unless they all fit, columns scroll as if each were the widest, so that any can be seen whole. */
  #fitColumns() {
    const { x } = this.#scroller;
    this.#scroller.measure();
    const widths = this.#widest.map((_, column) => this.#widthOf(column));
    const allFit = this.#fields && widths.reduce((sum, width) => sum + width, 0) <= x.room;
    x.size = allFit ? 1 : widths.reduce((most, width) => Math.max(most, width));
    this.#scroller.measure();
  }

  #goToStart() {
    if (this.#start) this.#scroller.jump(this.#start, this.#cursor);
  }

  refresh() {
    const { activity, dataset, drawn } = this.#context;
    this.#fitColumns();
    this.#goToStart();
    const { x: across, y: down } = this.#scroller;
    const [x, y] = [across.shown, down.shown].map(({ start, stop }) => range(start, stop));
    const narrowest = MIN_CHARACTERS * CHARACTER + PADDING;
    if (this.#fields) x.stop = Math.min(across.count, x.start + Math.ceil(across.room / narrowest));
    activity.run(async (task) => {
      const texts = await this.#readBlock(x, y, task);
      this.#block = { plane: this.#plane, x, y, texts };
      for (const [i, column] of texts.entries()) {
        const slot = this.#fields ? x.start + i : 0;
        for (const text of [this.#heading(x.start + i), ...column])
          this.#widest[slot] = Math.max(this.#widest[slot], widthInCharacters(text));
      }
      const { size } = across;
      this.#fitColumns();
      if (this.#start) {
        this.#goToStart();
        this.#start = undefined;
        if (across.shown.start !== x.start) return this.refresh();
      }
      // Wider columns can push the cursor out of sight. One that was scrolled away stays away.
      const cursor = this.#cursor;
      if (cursor && across.size > size && this.#textAt(cursor) !== undefined)
        this.#scroller.reveal(cursor);
      this.#render();
      const isRounded = (this.#fields ?? [dataset.info]).some(roundedTo);
      const notes = [
        isRounded && 'Extended precision is rounded to float64.',
        this.#fields?.some(({ shape }) => shape.length) && 'Double-click a list to open it.',
      ];
      drawn(notes.filter(Boolean).join(' '));
    });
  }

  /** @param {number[]} cell */
  #moveTo(cell) {
    this.#start = undefined;
    this.#cursor = cell;
    this.#context.settings.mark = this.#indexOf(cell);
    this.#scroller.reveal(cell);
    this.#render();
  }

  /** Undefined outside the block. @type {(cell: number[]) => string | undefined} */
  #textAt([column, row]) {
    const { x, y, texts } = this.#block;
    return texts[column - x.start]?.[row - y.start];
  }

  /** @param {number[] | undefined} cell */
  #readOut(cell) {
    const text = cell && this.#textAt(cell);
    if (!cell || text === undefined) return this.#context.readout('');
    const name = this.#fields ? `.${this.#heading(cell[0])}` : '';
    this.#context.readout(
      `[${sliceOf(this.#at(this.#block.plane, cell[0], cell[1]))}]${name} = ${text}`,
    );
  }

  /** @type {(text: string, column: number, row: number) => HTMLElement} */
  #cell(text, column, row) {
    const isCursor = `${this.#cursor}` === `${[column, row]}`;
    return h(
      'div',
      {
        role: 'gridcell',
        id: isCursor ? 'cursor' : undefined,
        className: this.#classOf(column),
        'aria-selected': isCursor,
        'aria-colindex': column + 2,
        // A cell that is drawn under a resting pointer is entered, but is not moved over.
        onpointermove: () => this.#readOut([column, row]),
        // The first click replaces the cell, so it never hears a dblclick.
        onclick: (/** @type {MouseEvent} */ { detail }) =>
          (detail > 1 && this.#openField(column)) ||
          getSelection()?.type === 'Range' ||
          this.#moveTo([column, row]),
      },
      visible(text.slice(0, MAX_CHARACTERS)),
    );
  }

  /** @param {number} column */
  #classOf(column) {
    return isNumeric(this.#fields?.[column] ?? this.#context.dataset.info) ? '' : 'words';
  }

  #render() {
    const { x, y, texts } = this.#block;
    const { window, inset } = this.#scroller;
    const headings = texts.map((_, i) => {
      const [text, leaf] = [this.#heading(x.start + i), this.#fields?.[x.start + i]];
      const title = leaf && `${text}: ${leaf.shape.length ? formatType(leaf) : leaf.dtype}`;
      return h('div', { role: 'columnheader', className: this.#classOf(x.start + i), title }, text);
    });
    const rows = Array.from({ length: lengthOf(y) }, (_, i) =>
      h(
        'div',
        { role: 'row', 'aria-rowindex': y.start + i + 2 },
        h('div', { role: 'rowheader' }, `${y.start + i}`),
        ...texts.map((column, j) => this.#cell(column[i], x.start + j, y.start + i)),
      ),
    );
    const corner = h('div', { role: 'columnheader', 'aria-label': 'index' });
    window.replaceChildren(
      h('div', { role: 'row', 'aria-rowindex': 1 }, corner, ...headings),
      ...rows,
    );
    for (const row of window.children)
      [...row.children].forEach((cell, i) =>
        place(/** @type {HTMLElement} */ (cell), {
          width: i ? this.#widthOf(x.start + i - 1) : inset.x,
        }),
      );
    this.element.setAttribute(
      'aria-activedescendant',
      window.querySelector('#cursor') ? 'cursor' : '',
    );
    this.#readOut(this.#cursor);
  }
}
