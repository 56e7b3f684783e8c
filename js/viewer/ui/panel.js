// One array: its heading, its controls and the chosen view.
/** @import { Dataset, Host, Info, Settings, View, ViewName } from '../internal.js' */
import { carriedOver, firstSettings, rolesFor, viewsFor } from '../choices.js';
import { keepable } from '../data/dataset.js';
import { fieldDataset, leafFields } from '../data/fields.js';
import { bytesOf } from '../data/inventory.js';
import { isNumeric } from '../data/kinds.js';
import { valueDataset } from '../data/python.js';
import { formatBytes, formatType, visible } from '../text.js';
import { VIEWS } from '../views/index.js';
import { Activity } from './activity.js';
import { axisMenus, sliders, styleControls } from './controls.js';
import { button, h, menu } from './dom.js';
import { Finder } from './finder.js';
import { SaveButtons } from './save-buttons.js';

/** Where the user is in an array. @typedef {{ field: number, shape: number[], settings: Settings }} Place */

const MAX_READOUT = 30_000;
/** How many indices are in sight around an element that was found. */
const CLOSE_UP = 32;
const ALL_FIELDS = -1;

/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {Info} info */
const factsOf = (info) =>
  [
    formatType(info),
    info.quantization && `read as ${info.dtype}`,
    info.bytes && formatBytes(bytesOf(info)),
    info.order === 'F' && 'Fortran order',
  ].filter(Boolean);

export class Panel {
  #tabs = h('div', { className: 'tabs', role: 'group', 'aria-label': 'View' });
  #bar = h('div', 'tab-bar', this.#tabs);
  #toolbar = h('div', 'toolbar');
  #sliders = h('div', 'toolbar sliders');
  #stage = h('div', 'stage');
  #readout = h('output', 'readout');
  #note = h('span', 'note');
  #buttons = h('div', 'buttons');
  /** For the view's own reads, and for all else, which can go on beside them. */
  #drawing;
  #working;
  #saves;
  #resizes = new ResizeObserver(() => this.#size === this.#measure() || this.#refresh());
  #size = '';
  #name;
  #host;
  /** The array itself, and what is shown: that, or one of its fields. */
  #whole;
  #dataset;
  #field = ALL_FIELDS;
  #leaves;
  #settings;
  /** @type {Finder | undefined} */
  #finder;
  /** @type {View | undefined} */
  #view;
  /** For an array inside a pickled object. @type {Panel | undefined} */
  #inner;

  /**
   * @param {string} name
   * @param {Dataset} dataset
   * @param {Host} host
   * @param {{ facts?: string, remark?: string, onBack?: () => void }} [heading]
   */
  constructor(name, dataset, host, { facts, remark, onBack } = {}) {
    this.#name = name;
    this.#host = host;
    this.#whole = this.#dataset = dataset;
    this.#leaves = leafFields(dataset.info.fields ?? []);
    this.#settings = firstSettings(dataset);
    this.#drawing = new Activity(host);
    this.#working = new Activity(host);
    this.#saves = new SaveButtons(this.#working, host);
    this.element = h(
      'section',
      'panel',
      h(
        'header',
        {},
        onBack && button('‹ Back', onBack),
        h(
          'div',
          'title',
          h('h2', { title: visible(name) }, visible(name)),
          h('span', 'facts', facts ?? factsOf(dataset.info).join(' · ')),
          remark && h('span', { className: 'remark', role: 'status' }, remark),
        ),
        this.#saves.element,
      ),
      this.#bar,
      this.#toolbar,
      this.#sliders,
      h('div', 'area', this.#stage, this.#drawing.element, this.#working.element),
      h('footer', {}, this.#readout, this.#note, this.#buttons),
    );
  }

  /** @returns {Place} */
  get place() {
    return { field: this.#field, shape: this.#dataset.info.shape, settings: this.#settings };
  }

  /** To be called once it is in the page. @param {Place} [place] in an earlier version of the array */
  start(place) {
    this.#chooseField(place && this.#leaves[place.field] ? place.field : ALL_FIELDS, place);
    this.#resizes.observe(this.#stage);
  }

  close() {
    this.#inner?.close();
    this.#resizes.disconnect();
    this.#drawing.stop();
    this.#working.stop();
    this.element.remove();
  }

  #measure() {
    return `${this.#stage.clientWidth} ${this.#stage.clientHeight}`;
  }

  #refresh() {
    this.#size = this.#measure();
    if (this.#stage.clientWidth) this.#view?.refresh();
  }

  /** @type {(field: number, earlier?: Omit<Place, 'field'>) => void} */
  #chooseField(field, earlier) {
    const leaf = this.#leaves[(this.#field = field)];
    const dataset = (this.#dataset = keepable(
      leaf ? fieldDataset(this.#whole, leaf) : this.#whole,
    ));
    const settings = (this.#settings = firstSettings(dataset));
    if (earlier) Object.assign(settings, carriedOver(dataset, earlier.shape, earlier.settings));
    const canFind = isNumeric(dataset.info) && dataset.info.size > 1 && !dataset.sparse;
    this.#finder = canFind
      ? new Finder(dataset, settings, this.#working, (index) => this.#goTo(index))
      : undefined;
    this.#bar.replaceChildren(this.#tabs, this.#finder?.element ?? '');
    this.#build();
  }

  /** Shows a field as a table, at the row that is marked. @param {number} field */
  #openField(field) {
    const { index, mark } = this.#settings;
    const { info } = fieldDataset(this.#whole, this.#leaves[field]);
    /** @param {number[]} start */
    const extended = (start) => info.shape.map((_, axis) => start[axis] ?? 0);
    const settings = {
      ...firstSettings({ info }),
      view: /** @type {ViewName} */ ('table'),
      roles: rolesFor(info, 'table'),
      index: extended(mark ?? index),
      mark: mark && extended(mark),
    };
    this.#chooseField(field, { shape: info.shape, settings });
  }

  /** Zooms in on an element, in a view that can show one. @param {number[]} mark */
  #goTo(mark) {
    const { info } = this.#dataset;
    let { view, roles } = this.#settings;
    if (view === 'histogram' || view === 'grid') {
      const [first] = view === 'grid' ? [view] : viewsFor(this.#dataset);
      view = first === 'grid' ? 'image' : first;
      roles = rolesFor(info, view, this.#settings.plane);
    }
    const index = mark.map((at, axis) =>
      axis === roles.x || axis === roles.y ? Math.max(0, at - CLOSE_UP / 2) : at,
    );
    const spans = info.shape.map((length, axis) =>
      axis === roles.x || axis === roles.y ? Math.min(length, CLOSE_UP) : length,
    );
    this.#change({ view, roles, index, spans, mark });
  }

  /** An axis that goes out of sight stops at the marked element. @param {ViewName} view */
  #switchTo(view) {
    const { index, mark, plane, roles: before } = this.#settings;
    const roles = rolesFor(this.#dataset.info, view, plane);
    /** @param {number} axis */
    const leaves = (axis) =>
      [before.x, before.y].includes(axis) && ![roles.x, roles.y].includes(axis);
    const isPlaced = mark && Object.keys(roles).length > 0;
    this.#change({
      view,
      roles,
      index: index.map((at, axis) => (isPlaced && leaves(axis) ? mark[axis] : at)),
    });
  }

  /** @param {Partial<Settings>} settings */
  #change(settings) {
    Object.assign(this.#settings, settings);
    this.#host.checkFile();
    if (settings.roles) return this.#build();
    for (const input of this.#sliders.querySelectorAll('input')) {
      const index = this.#settings.index[Number(input.dataset.axis)];
      if (input.valueAsNumber !== index) input.valueAsNumber = index;
    }
    if (!settings.index && !settings.part && this.#view?.restyle) return this.#view.restyle();
    this.#stage.classList.add('stale');
    this.#saves.withhold();
    this.#refresh();
  }

  /** @type {(view: View, note?: string, isSample?: boolean) => void} */
  #onDrawn(view, note = '', isSample = false) {
    this.#note.title = note;
    this.#note.classList.toggle('sampled', isSample);
    this.#note.replaceChildren(
      h('span', {}, note),
      isSample ? button('Read all', () => view.refresh(true)) : '',
    );
    this.#stage.classList.remove('stale');
    this.#saves.allow(note);
    this.#finder?.update();
    this.#host.onDraw();
  }

  /** Makes the view and its controls anew. The control that had the focus keeps it. */
  #build() {
    const focused = this.element.querySelector(':focus');
    const focusedName = focused?.getAttribute('name');
    const kind = this.#settings.view;
    const entries = kind === 'entries' && this.#dataset.entries;
    const dataset = entries || this.#dataset;
    const settings = entries ? firstSettings(entries) : this.#settings;
    const { info } = dataset;
    const change = this.#change.bind(this);
    this.#drawing.stop();
    this.#readout.value = this.#note.textContent = '';
    /** @type {View} */
    const view = (this.#view = new VIEWS[kind]({
      dataset,
      settings,
      change,
      activity: this.#drawing,
      drawn: (note, isSample) => this.#onDrawn(view, note, isSample),
      readout: (text) => {
        if (this.#view === view)
          this.#readout.value = this.#readout.title = visible(text.slice(0, MAX_READOUT));
      },
      enter: (path, value) =>
        this.#working.run(async (task) => {
          const inner = await valueDataset(value, task);
          if (!task.signal.aborted) this.#enter(path, inner);
        }),
      openField: (field) => this.#openField(field),
    }));
    const main = view.element.querySelector('.figure') ?? view.element;
    main.ariaLabel = `${capitalised(kind)} of ${this.#name}, ${formatType(info)}`;

    const views = viewsFor(this.#dataset);
    this.#tabs.classList.toggle('lone', views.length === 1);
    this.#tabs.replaceChildren(
      ...views.map((name) => {
        const tab = button(capitalised(name), () => this.#switchTo(name));
        return Object.assign(tab, { name, ariaPressed: name === kind });
      }),
    );
    const part = entries ? 'entries' : this.#leaves[this.#field]?.path.join('.');
    const name = part ? `${this.#name}.${part}` : this.#name;
    this.#saves.offer({ name, dataset, settings, view, stage: this.#stage });
    this.#toolbar.replaceChildren(
      ...this.#fieldMenu(),
      ...axisMenus(info, settings, change),
      ...styleControls(info, settings, change),
      ...(view.controls ?? []),
    );
    this.#sliders.replaceChildren(...sliders(info, settings, change));
    this.#buttons.replaceChildren(...(view.buttons ?? []));
    this.#stage.replaceChildren(view.element);
    this.#refresh();
    const controls = [...this.element.querySelectorAll('[name]')];
    const successor =
      controls.find((control) => control.getAttribute('name') === focusedName) ?? main;
    if (focused) /** @type {HTMLElement} */ (successor).focus({ preventScroll: true });
  }

  /** Offers the fields that have more to show than their column does. */
  #fieldMenu() {
    /** @type {[number, string][]} */
    const choices = this.#leaves.flatMap((leaf, i) =>
      leaf.shape.length || (isNumeric(leaf) && this.#whole.info.size > 1)
        ? [[i, visible(leaf.path.join('.'))]]
        : [],
    );
    if (!choices.length || !this.#whole.info.size) return [];
    const choose = (/** @type {number} */ field) => this.#chooseField(field);
    return [menu('Field', [[ALL_FIELDS, 'all'], ...choices], this.#field, choose)];
  }

  /** @type {(path: string, dataset: Dataset) => void} */
  #enter(path, dataset) {
    const opener = /** @type {HTMLElement | null} */ (this.element.querySelector(':focus'));
    const onBack = () => {
      inner.close();
      this.element.classList.remove('covered');
      opener?.focus();
    };
    const inner = (this.#inner = new Panel(this.#name + path, dataset, this.#host, { onBack }));
    this.element.classList.add('covered');
    this.element.after(inner.element);
    inner.start();
    inner.element.querySelector('button')?.focus();
  }
}
