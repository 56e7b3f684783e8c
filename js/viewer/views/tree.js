// Pickled objects and metadata, as a tree that can be searched.
/** @import { Context, Task, View } from '../internal.js' */
import { pause } from '../data/pause.js';
import { everything } from '../data/selection.js';
import { MAX_CHARACTERS, nodeOf, preview } from '../python-nodes.js';
import { counted, matcher, visible } from '../text.js';
import { button, h, searchBox } from '../ui/dom.js';

/** How many children or matches are shown at a time. */
const PAGE = 100;
/** About how many rows are open at first, and the longest list that is. */
const [FIRST_ROWS, SHORT_LIST] = [60, 8];

/**
 * Finds the values whose dotted names, or whose own text, have the query's words.
 * @type {(root: unknown, query: string, task: Task) => Promise<[path: string, value: unknown][]>}
 */
async function search(root, query, task) {
  const matches = matcher(query);
  /** @type {[string, unknown][][]} */
  const [found, queue] = [[], [['', root]]];
  const seen = new Set([root]);
  let steps = 0;
  for (const [path, parent] of queue) {
    for (const [key, value] of nodeOf(parent).children ?? []) {
      if (++steps % 1000 === 0) await pause(task);
      const name = (path ? `${path}.${key}` : key).slice(-MAX_CHARACTERS / 100);
      const text = typeof value === 'string' ? value.slice(0, MAX_CHARACTERS) : '';
      if (matches(`${name} ${text}`)) found.push([name, value]);
      else if (value && typeof value === 'object' && !seen.has(value))
        queue.push([name, (seen.add(value), value)]);
    }
  }
  return found;
}

/**
 * A branch is built when it is opened, so cycles and huge dicts cost nothing.
 * @implements {View}
 */
export class Tree {
  element = h('div', { className: 'tree', role: 'group' });
  #search = searchBox(
    'Search',
    () => this.refresh(),
    () => this.#openOnlyMatch(),
  );
  controls = [this.#search];
  #context;
  /** The query whose result is on show. @type {string | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #searching;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  selection() {
    return everything(this.#context.dataset.info.shape);
  }

  refresh() {
    const { dataset, activity, drawn } = this.#context;
    const query = this.#search.value.trim();
    if (query === this.#shown) return activity.stop();
    this.#searching = activity.run(async (task) => {
      const root = await dataset.read(this.selection(), task);
      const found = query ? await search(root, query, task) : undefined;
      task.signal.throwIfAborted();
      this.#shown = query;
      this.element.replaceChildren(found ? '' : this.#item('', root, '', FIRST_ROWS));
      if (found) this.#list(this.element, found, found.length, undefined, 0);
      drawn(found && `${counted(found.length, 'match', 'matches')}.`);
    });
  }

  async #openOnlyMatch() {
    await this.#searching;
    if (this.#shown && this.element.childElementCount === 1)
      /** @type {HTMLElement | null} */ (this.element.querySelector('summary, button'))?.click();
  }

  /**
   * Adds the first page of children, and a button for more.
   * @param {HTMLElement} parent
   * @param {Iterable<[string, unknown]>} children
   * @param {number} count
   * @param {string | undefined} path
   * @param {number} room for each of them
   */
  #list(parent, children, count, path, room) {
    const unseen = children[Symbol.iterator]();
    const showMore = () => {
      more.remove();
      for (let page = Math.min(PAGE, count); page > 0; page--, count--) {
        const [name, child] = unseen.next().value;
        parent.append(this.#item(name, child, `${path ?? ''}[${name}]`, room));
      }
      more.textContent = `Show more (${counted(count, 'item')} left)`;
      if (count) parent.append(more);
    };
    const more = button('', () => (showMore(), more.focus({ preventScroll: true })));
    showMore();
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @param {string} path
   * @param {number} room how many rows it may open by itself
   * @returns {HTMLElement}
   */
  #item(key, value, path, room) {
    const { summary, count, children, text, opens } = nodeOf(value);
    const label = h('span', 'key', visible(key.slice(0, MAX_CHARACTERS)));
    const open = () => this.#context.enter(path, value);
    if (opens && path) return h('div', 'leaf', label, button(visible(summary), open));
    if (text) {
      const whole = h('pre', {}, text.split('\n').map(visible).join('\n'));
      return h('details', {}, h('summary', {}, label, visible(summary)), whole);
    }
    if (!children || !count) return h('div', 'leaf', label, visible(summary));

    const start = preview(value);
    const hint = start !== summary && h('span', 'preview', visible(start));
    const branch = h(
      'details',
      {},
      h('summary', {}, label, h('span', 'kind', visible(summary)), hint),
    );
    const fill = () => {
      branch.ontoggle = null;
      this.#list(branch, children, count, path, Math.floor(room / count) - 1);
    };
    branch.ontoggle = fill;
    if (!path || count <= (Array.isArray(value) ? Math.min(room, SHORT_LIST) : room)) {
      branch.open = true;
      fill();
    }
    return branch;
  }
}
