// The list of a file's arrays, as a tree of their dotted names, with a filter and totals.
/** @import { Inventory } from '../data/inventory.js' */
import { NameNode } from '../data/name-tree.js';
import { counted, formatBytes, formatCount, formatRoughly, formatType } from '../text.js';
import { matcher, visible } from '../text.js';
import { button, h, onKeys, place, searchBox } from './dom.js';
import { Scroller } from './scroller.js';

/** In pixels. */
const [ROW_HEIGHT, INDENT, MAX_INDENT] = [40, 12, 72];
/** Groups start open while that makes no more rows than this. */
const FIRST_ROWS = 24;

export class MemberList {
  #inventory;
  #handlers;
  #scroller = new Scroller(() => this.#render());
  #filter = searchBox(
    'Filter by name',
    () => this.#onFilter(),
    () => this.#openOnlyMatch(),
  );
  #totals = h('div', 'totals');
  #root;
  /** The paths of the groups that are open. */
  #open;
  /** @type {NameNode[]} */
  #rows = [];
  /** The row that keys act on. */
  #cursor = 0;
  /** @type {string | undefined} */
  #selected;
  #rendered = '';
  /** The names that pass the filter. */
  names;
  /** @type {Set<string>} */
  unchecked = new Set();

  /**
   * @param {Inventory} inventory
   * @param {{ onSelect(name: string): void, onFilter(): void, onCheck?(): void }} handlers members
   *   have checkboxes if there is an `onCheck`
   * @param {HTMLElement} pages the buttons for the pages about the whole file
   */
  constructor(inventory, handlers, pages) {
    this.#inventory = inventory;
    this.#handlers = handlers;
    this.#root = new NameNode((this.names = inventory.names));
    this.#open = this.#root.firstOpen(FIRST_ROWS);
    const list = this.#scroller.element;
    list.ariaLabel = 'Arrays';
    this.#scroller.y.size = ROW_HEIGHT;
    onKeys(list, ({ key }) => this.#onKey(key));
    const checks = handlers.onCheck && [
      button('All', () => this.#check(this.names, true), 'Tick all that are listed'),
      button('None', () => this.#check(this.names, false), 'Untick all that are listed'),
    ];
    const filter = h('div', 'filter', this.#filter, ...(checks ?? []));
    this.element = h('div', 'members', filter, list, pages, this.#totals);
    this.#listRows();
  }

  /** Highlights an array, and opens the groups that hold it. @param {string} [name] */
  select(name) {
    this.#selected = name;
    if (name !== undefined) {
      for (const { path } of this.#root.groupsOf(name)) this.#open.add(path);
      this.#listRows();
      this.#moveTo(this.#rows.findIndex((row) => !row.isGroup && row.path === name));
    }
    this.#render();
  }

  /** Whether a mouse button is down on a row, which would lose its click if it were replaced. */
  get isPressed() {
    return this.#scroller.window.matches(':active');
  }

  /** Follows a change of size, or news from the inventory. */
  update() {
    const inventory = this.#inventory;
    if (this.#root.names !== inventory.names) {
      this.#root = new NameNode(inventory.names);
      this.#open = new Set([...this.#open, ...this.#root.firstOpen(FIRST_ROWS)]);
      this.#listRows();
      this.select(this.#selected);
    }
    this.#scroller.measure();
    this.#render();
    const { arrays, values, bytes, bad, waiting } = inventory.totalsOf(this.names);
    const { skipped = [] } = inventory.catalogue;
    this.#totals.title = skipped.slice(0, 50).map(visible).join('\n');
    this.#totals.textContent = [
      this.#filter.value ? counted(arrays, 'match', 'matches') : counted(arrays, 'array'),
      counted(values, inventory.catalogue.isModel ? 'parameter' : 'value'),
      formatBytes(bytes),
      bad && `${formatCount(bad)} unreadable`,
      skipped.length && `${counted(skipped.length, 'file')} left out`,
      waiting && `${formatCount(waiting)} still to count`,
    ]
      .filter(Boolean)
      .map((part) => `${part}`.replaceAll(' ', '\u00a0'))
      .join(' · ');
  }

  /** Matches are listed by their whole names, without groups. */
  #listRows() {
    const query = this.#filter.value;
    const { names } = this.#root;
    this.names = query ? names.filter(matcher(query)) : names;
    this.#rows = query
      ? this.names.map((name) => new NameNode([name], this.#root))
      : this.#root.rows(this.#open);
    const { element, y } = this.#scroller;
    element.role = this.#rows.some((row) => row.isGroup) ? 'tree' : 'listbox';
    y.count = this.#rows.length;
    this.#scroller.measure();
  }

  #onFilter() {
    this.#scroller.y.first = 0;
    this.#listRows();
    this.select(this.#selected);
    this.update();
    this.#handlers.onFilter();
  }

  #openOnlyMatch() {
    const { value } = this.#filter;
    const name =
      this.names.length === 1 ? this.names[0] : this.names.find((name) => name === value);
    if (name !== undefined) this.#handlers.onSelect(name);
  }

  /** @param {number} row -1 for none */
  #moveTo(row) {
    this.#cursor = row;
    if (row >= 0) this.#scroller.reveal([0, row]);
    this.#render();
  }

  /** Opens an array, or folds or unfolds a group. @param {number} row */
  #activate(row) {
    const { isGroup, path } = this.#rows[row];
    if (!isGroup) return this.#handlers.onSelect(path);
    if (!this.#open.delete(path)) this.#open.add(path);
    this.#listRows();
    this.#moveTo(row);
  }

  /** @type {(names: string[], isChecked: boolean) => void} */
  #check(names, isChecked) {
    for (const name of names) this.unchecked[isChecked ? 'delete' : 'add'](name);
    this.#render();
    this.#handlers.onCheck?.();
  }

  /** @param {string} key */
  #onKey(key) {
    const node = this.#rows[this.#cursor];
    const isOpen = node?.isGroup && this.#open.has(node.path);
    if (node && key === ' ' && this.#handlers.onCheck) {
      this.#check(
        node.names,
        node.names.some((name) => this.unchecked.has(name)),
      );
    } else if (node && (key === 'Enter' || key === ' ')) {
      this.#activate(this.#cursor);
    } else if (node?.isGroup && key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) {
      this.#activate(this.#cursor);
    } else if (node?.depth > 0 && key === 'ArrowLeft') {
      this.#moveTo(this.#rows.findIndex((row) => row === node.parent));
    } else {
      const [, row] = this.#scroller.follow(key, [0, this.#cursor]) ?? [];
      if (row === undefined || !this.#rows.length) return false;
      this.#moveTo(row);
      const { isGroup, path } = this.#rows[row];
      if (!isGroup && path !== this.#selected) this.#handlers.onSelect(path);
    }
    return true;
  }

  /** All that a row shows, as plain data. @param {number} row */
  #describe(row) {
    const { isGroup, path, names, label, depth } = this.#rows[row];
    const { infos, members, catalogue } = this.#inventory;
    const { arrays, values, bytes, waiting, nan, inf } = this.#inventory.totalsOf(names);
    const info = isGroup ? undefined : infos.get(path);
    const count = `${formatRoughly(values)} ${catalogue.isModel ? 'params' : 'values'}`;
    let detail = typeof info === 'object' ? formatType(info) : (info ?? '');
    if (isGroup) detail = `${counted(arrays, 'array')}${waiting ? '' : ` · ${count}`}`;
    const boxed = this.#handlers.onCheck ? names.filter((name) => members.has(name)) : [];
    const ticked = boxed.filter((name) => !this.unchecked.has(name)).length;
    return {
      row,
      path,
      label,
      depth,
      detail,
      isBad: typeof info === 'string',
      size: arrays && !waiting && typeof info !== 'string' ? formatBytes(bytes) : '',
      flag: nan ? 'NaN' : inf ? 'Inf' : '',
      isOpen: isGroup ? this.#open.has(path) : undefined,
      isSelected: !isGroup && path === this.#selected,
      isCursor: row === this.#cursor,
      checked: boxed.length ? ticked > 0 && (ticked === boxed.length || 'mixed') : undefined,
    };
  }

  #render() {
    const { y, window, element } = this.#scroller;
    const { start, stop } = y.shown;
    const shown = this.#rows.slice(start, stop);
    this.#inventory.urgent = shown.flatMap((node) => (node.isGroup ? [] : node.path));
    const rows = shown.map((_, i) => this.#describe(start + i));
    // Rows that have not changed are kept, with their tooltips.
    const state = JSON.stringify([rows, this.#rows.length]);
    if (state === this.#rendered) return;
    this.#rendered = state;
    const isTree = element.role === 'tree';
    const elements = rows.map(({ row, path, label, depth, detail, checked, ...is }) => {
      const item = h(
        'div',
        {
          id: is.isCursor ? 'current' : undefined,
          className: 'member',
          role: isTree ? 'treeitem' : 'option',
          title: visible(`${path} · ${detail}`),
          'data-name': path,
          'aria-selected': is.isSelected,
          'aria-expanded': is.isOpen,
          'aria-checked': checked,
          'aria-level': isTree ? depth + 1 : undefined,
          'aria-posinset': isTree ? undefined : row + 1,
          'aria-setsize': isTree ? undefined : this.#rows.length,
          onclick: (/** @type {MouseEvent} */ { target }) =>
            target instanceof HTMLInputElement
              ? this.#check(this.#rows[row].names, checked !== true)
              : this.#activate(row),
        },
        checked !== undefined &&
          h('input', {
            type: 'checkbox',
            checked: checked === true,
            indeterminate: checked === 'mixed',
            tabIndex: -1,
            'aria-hidden': true,
          }),
        h('span', 'name', visible(label)),
        is.flag && h('span', 'flag', is.flag),
        h('span', is.isBad ? 'detail bad' : 'detail', visible(detail)),
        h('span', 'size', is.size),
      );
      if (isTree) place(item, { '--indent': Math.min(depth * INDENT, MAX_INDENT) + INDENT });
      return item;
    });
    window.replaceChildren(...elements);
    const hasCursor = rows.some(({ isCursor }) => isCursor);
    element.setAttribute('aria-activedescendant', hasCursor ? 'current' : '');
  }
}
