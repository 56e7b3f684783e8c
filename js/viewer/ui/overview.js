// The figures of every array in a file, which fill in as they are read and can be sorted.
/** @import { Stats } from '../../index.js' */
/** @import { Inventory } from '../data/inventory.js' */
import { formatFigures } from '../figures.js';
import { counted, formatCount, formatType, visible } from '../text.js';
import { button, h, onKeys } from './dom.js';
import { Scroller } from './scroller.js';

const ROW_HEIGHT = 40;
/** The figures have this many digits, unless they need more to differ. */
const DIGITS = 3;

const COLUMNS = { min: 'Min', max: 'Max', mean: 'Mean', std: 'Std', nan: 'NaN', inf: 'Inf' };

/** @typedef {keyof typeof COLUMNS} Column */

export class Overview {
  #scroller = new Scroller(() => this.#render());
  #headings = h('div', { className: 'figures', role: 'group', 'aria-label': 'Sort by' });
  #status = h('span', { className: 'facts', role: 'status' });
  #pause = button('', () => this.#toggle());
  #inventory;
  #onSelect;
  #filtered;
  /** Without a column, those with a NaN or an Inf come first. @type {{ column?: Column, sign: number }} */
  #order = { sign: 1 };
  /** @type {string[]} */
  #names = [];
  #cursor = -1;
  #rendered = '';

  /**
   * @param {Inventory} inventory
   * @param {() => string[]} filtered gives the names to list
   * @param {(name: string) => void} onSelect
   */
  constructor(inventory, filtered, onSelect) {
    this.#inventory = inventory;
    this.#filtered = filtered;
    this.#onSelect = onSelect;
    const list = this.#scroller.element;
    Object.assign(list, { role: 'listbox', ariaLabel: 'Figures of each array' });
    this.#scroller.y.size = ROW_HEIGHT;
    onKeys(list, ({ key }) => this.#onKey(key));
    this.#headings.append(
      ...[['', 'Array'], ...Object.entries(COLUMNS)].map(([column, label]) => {
        const sort = () => this.#sortBy(/** @type {Column} */ (column) || undefined);
        return Object.assign(button(label, sort), { className: column });
      }),
    );
    this.element = h(
      'section',
      'panel overview',
      h('header', {}, h('div', 'title', h('h2', {}, 'Overview'), this.#status), this.#pause),
      this.#headings,
      list,
    );
  }

  /** Whether a mouse button is down on a row, which would lose its click if it were replaced. */
  get isPressed() {
    return this.#scroller.window.matches(':active');
  }

  start() {
    this.#inventory.measure();
    this.update();
  }

  close() {
    this.element.remove();
  }

  #toggle() {
    if (this.#inventory.isMeasuring) this.#inventory.stopMeasuring();
    else this.#inventory.measure();
    this.update();
  }

  /** The first click puts the extreme values first. @param {Column | undefined} column */
  #sortBy(column) {
    const again = column && column === this.#order.column;
    this.#order = { column, sign: again ? -this.#order.sign : column === 'min' ? 1 : -1 };
    this.#scroller.y.first = 0;
    this.update();
  }

  /** Lower comes first. @param {Stats | string | undefined} figures */
  #rank(figures) {
    const { column, sign } = this.#order;
    if (!column) return typeof figures === 'string' || figures?.nan || figures?.inf ? 0 : 1;
    const value = typeof figures === 'object' ? Number(figures[column]) : NaN;
    return Number.isNaN(value) ? Infinity : sign * value;
  }

  /** Follows a change of size or filter, or news from the inventory. */
  update() {
    if (!this.element.isConnected) return;
    const inventory = this.#inventory;
    const { figures, isMeasuring } = inventory;
    this.#names = this.#filtered()
      .filter((name) => inventory.isCounted(name))
      .map((name) => ({ name, rank: this.#rank(figures.get(name)) }))
      .sort((a, b) => a.rank - b.rank || 0)
      .map(({ name }) => name);
    this.#scroller.y.count = this.#names.length;
    this.#scroller.measure();
    this.#render();

    const { column = '', sign } = this.#order;
    for (const heading of this.#headings.children)
      heading.ariaDescription =
        column && heading.className === column ? (sign > 0 ? 'ascending' : 'descending') : null;
    const total = inventory.names.filter((name) => inventory.isCounted(name)).length;
    const all = [...figures.values()];
    const broken = all.filter((found) => typeof found === 'object' && found.nan + found.inf).length;
    const unreadable = all.filter((found) => typeof found === 'string').length;
    const isDone = all.length >= total;
    this.#status.textContent = [
      isDone
        ? counted(total, 'array')
        : `${formatCount(all.length)} of ${counted(total, 'array')} read`,
      `${broken ? formatCount(broken) : 'none'} with NaN or Inf${isDone ? '' : ' so far'}`,
      ...(unreadable ? [`${formatCount(unreadable)} unreadable`] : []),
    ].join(' · ');
    this.#pause.hidden = isDone;
    this.#pause.textContent = isMeasuring ? 'Pause' : 'Continue';
  }

  /** @param {string} key */
  #onKey(key) {
    const name = this.#names[this.#cursor];
    if (key === 'Enter' && name !== undefined) return (this.#onSelect(name), true);
    const cell = this.#scroller.follow(key, [0, this.#cursor]);
    if (!cell) return false;
    this.#cursor = cell[1];
    this.#scroller.reveal(cell);
    this.#render();
    return true;
  }

  /** @type {(name: string, row: number) => HTMLElement} */
  #row(name, row) {
    const [info, figures] = [this.#inventory.infos.get(name), this.#inventory.figures.get(name)];
    const isRead = typeof figures === 'object' && typeof info === 'object';
    const texts = isRead && {
      ...formatFigures(figures, info, DIGITS),
      nan: formatCount(figures.nan),
      inf: formatCount(figures.inf),
    };
    /** @param {Column} column */
    const cell = (column) => {
      const text = (texts && texts[column]) || '';
      const isBad = (column === 'nan' || column === 'inf') && text !== '0';
      const title = `${COLUMNS[column]} ${text}`;
      return h('span', { className: isBad ? `${column} bad` : column, title }, text);
    };
    return h(
      'div',
      {
        id: row === this.#cursor ? 'current-figures' : undefined,
        className: 'figures',
        role: 'option',
        'aria-selected': row === this.#cursor,
        'data-name': name,
        onclick: () => this.#onSelect(name),
      },
      h('span', { className: 'name', title: visible(name) }, visible(name)),
      ...(typeof figures === 'string'
        ? [h('span', { className: 'why bad', title: visible(figures) }, visible(figures))]
        : [
            h('span', 'detail', typeof info === 'object' ? formatType(info) : ''),
            .../** @type {Column[]} */ (Object.keys(COLUMNS)).map(cell),
          ]),
    );
  }

  #render() {
    const { y, window, element } = this.#scroller;
    const { start, stop } = y.shown;
    const { infos, figures } = this.#inventory;
    const names = this.#names.slice(start, stop);
    const known = names.map((name) => [name, !infos.get(name), figures.has(name)]);
    const state = JSON.stringify([known, this.#cursor]);
    if (state === this.#rendered) return;
    this.#rendered = state;
    window.replaceChildren(...names.map((name, i) => this.#row(name, start + i)));
    element.setAttribute('aria-activedescendant', window.querySelector('[id]')?.id ?? '');
  }
}
