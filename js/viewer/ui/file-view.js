// An open file: the list of its arrays, and beside it one of them, the overview or the metadata.
/** @import { Catalogue, Host, Task } from '../internal.js' */
/** @import { Place } from './panel.js' */
import { firstName } from '../data/catalogue.js';
import { heldDataset } from '../data/dataset.js';
import { Inventory } from '../data/inventory.js';
import { asObjectArray } from '../data/python.js';
import { counted, formatCount, visible } from '../text.js';
import { Activity } from './activity.js';
import { button, h } from './dom.js';
import { MemberList } from './member-list.js';
import { Overview } from './overview.js';
import { Panel } from './panel.js';

/** While news arrives, the list and the overview follow it this often, in milliseconds. */
const REFRESH = 150;

export class FileView {
  #main = h('div', 'main');
  #aside = h('aside');
  /** Opens the list where it has no room beside the array. */
  #drawer = button('', () => this.#setDrawer(this.#drawer.ariaExpanded !== 'true'));
  #pages = {
    overview: button('Overview', () => this.#showOverview()),
    metadata: button('Metadata', () => this.#showMetadata()),
  };
  #host;
  #inventory;
  #list;
  #overview;
  #loading;
  /** @type {Panel | Overview | undefined} */
  #page;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The array that was chosen last. @type {string | undefined} */
  name;
  elements = [this.#aside, this.#main];

  /**
   * @param {Catalogue} catalogue
   * @param {Host} host
   * @param {AbortSignal} signal ends its work
   * @param {(() => void) | undefined} onCheck given if members have checkboxes
   */
  constructor(catalogue, host, signal, onCheck) {
    this.catalogue = catalogue;
    this.#host = host;
    this.#loading = new Activity(host);
    this.#main.append(this.#loading.element);
    const inventory = (this.#inventory = new Inventory(catalogue, signal));
    inventory.onChange = () => this.#updateSoon();
    const onSelect = (/** @type {string} */ name) => this.select(name);
    const onFilter = () => this.#overview.update();
    const pages = h('div', 'pages', ...Object.values(this.#pages));
    this.#pages.metadata.hidden = !Object.keys(catalogue.metadata).length;
    const list = (this.#list = new MemberList(inventory, { onSelect, onFilter, onCheck }, pages));
    this.#overview = new Overview(inventory, () => list.names, onSelect);
    const label = visible(catalogue.label);
    this.#drawer.className = 'drawer';
    this.#aside.append(label && h('h1', { title: label }, label), this.#drawer, list.element);
    this.#setDrawer(false);
    this.#update();

    const resizes = new ResizeObserver(() => this.#update());
    for (const element of [list.element, this.#main]) resizes.observe(element);
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      clearTimeout(this.#timer);
      this.#loading.stop();
      this.#page?.close();
    });
  }

  get unchecked() {
    return this.#list.unchecked;
  }

  get place() {
    return this.#page instanceof Panel && !this.#pages.metadata.matches('[aria-pressed=true]')
      ? this.#page.place
      : undefined;
  }

  get #isLone() {
    return this.#inventory.names.length <= 1 && this.#pages.metadata.hidden;
  }

  /** @param {boolean} isOpen */
  #setDrawer(isOpen) {
    this.#drawer.ariaExpanded = `${isOpen}`;
  }

  #updateSoon() {
    this.#timer ??= setTimeout(() => this.#update(), REFRESH);
  }

  #update() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#list.isPressed || this.#overview.isPressed) return this.#updateSoon();
    const { names } = this.#inventory;
    this.#aside.hidden = this.#isLone;
    const label = visible(this.catalogue.label) || 'Arrays';
    this.#drawer.textContent = `${label} (${formatCount(names.length)})`;
    this.#list.update();
    this.#overview.update();
  }

  /**
   * Replaces the page.
   * @param {HTMLElement | undefined} opener its button, unless it is an array
   * @param {(task: Task) => Promise<Panel | Overview>} make
   * @param {Place} [place]
   */
  #show(opener, make, place) {
    this.#page?.close();
    this.#page = undefined;
    for (const page of Object.values(this.#pages)) page.ariaPressed = `${page === opener}`;
    if (opener) this.#list.select();
    this.#setDrawer(false);
    this.#loading.run(async (task) => {
      const page = await make(task);
      task.signal.throwIfAborted();
      this.#loading.element.before((this.#page = page).element);
      page.start(place);
    });
  }

  /**
   * @param {string} [wanted] by default, the first
   * @param {Place} [place]
   * @param {string} [remark]
   */
  select(wanted, place, remark) {
    const { catalogue } = this;
    if (wanted === undefined && !catalogue.names.length && !this.#isLone)
      return this.#showMetadata();
    if (this.#page) this.#host.checkFile();
    const make = async (/** @type {Task} */ task) => {
      const name = (this.name = wanted ?? firstName(catalogue));
      this.#list.select(name);
      const dataset = await catalogue.dataset(name, task);
      if (dataset.info.kind === 'object') {
        await this.#inventory.listParts(name);
        this.#update();
      }
      const isNameless = name === 'arr_0' && catalogue.members.length === 1;
      const path = this.#isLone ? [catalogue.label, name].filter(Boolean).join(' › ') : name;
      const title = isNameless ? catalogue.label || 'array' : path;
      return new Panel(title, dataset, this.#host, { remark });
    };
    this.#show(undefined, make, place);
  }

  #showOverview() {
    this.#show(this.#pages.overview, async () => this.#overview);
  }

  #showMetadata() {
    this.#show(this.#pages.metadata, async () => {
      const entries = new Map(Object.entries(this.catalogue.metadata));
      const facts = counted(entries.size, 'entry', 'entries');
      return new Panel('Metadata', await heldDataset(asObjectArray(entries)), this.#host, {
        facts,
      });
    });
  }
}
