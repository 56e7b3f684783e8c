// The <npy-viewer> element, which holds a file open while it is in a document.
/** @import { SourceOptions } from '../index.js' */
/** @import { NpyViewerElement, ViewOptions } from './index.js' */
/** @import { Host } from './internal.js' */
/** @import { FileView } from './ui/file-view.js' */
/** @import { Place } from './ui/panel.js' */
import { openCatalogue } from './data/catalogue.js';
import { pause } from './data/pause.js';
import { checkOptions } from './options.js';
import { STYLES } from './styles.js';
import { Activity } from './ui/activity.js';
import { h } from './ui/dom.js';
import { invitation, takeDrops } from './ui/drop-zone.js';
import { followTheme } from './ui/theme.js';

/** Defines <npy-viewer>, unless another copy of this code has: each notebook widget loads its own. */
export function defineElement() {
  if (customElements.get('npy-viewer')) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);

  /** @implements {NpyViewerElement} */
  class NpyViewer extends HTMLElement {
    static observedAttributes = ['src', 'name', 'theme'];
    #root = h('div', 'viewer');
    /** @type {Host} */
    #host = {
      onDraw: () => this.dispatchEvent(new Event('draw')),
      reopen: (read) => this.#reopen(read),
      checkFile: () => this.#checkFile(),
    };
    #opening = new Activity(this.#host);
    /** @type {unknown} */
    #source;
    /** @type {ViewOptions} */
    #options = {};
    /** Aborting it releases the file. @type {AbortController | undefined} */
    #life;
    /** @type {FileView | undefined} */
    #file;
    /** Where the user was before the file was opened again, and why it was. @type {{ place?: Place, remark?: string }} */
    #resumed = {};
    /** Whether the user, not the page, chooses the files. */
    #takesDrops = false;
    /** @type {Promise<boolean>} */
    #lastCheck = Promise.resolve(false);
    /** A check that waits for the one under way, and serves all who ask meanwhile. @type {Promise<boolean> | undefined} */
    #nextCheck;
    #isStale = false;
    #isPageDark = false;

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: 'open' });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(this.#root);
      // A page sees the host as the target, and would take typing in a field for its own shortcuts.
      this.#root.onkeydown = (event) => {
        if (event.key !== 'Escape' && !event.ctrlKey && !event.metaKey) event.stopPropagation();
      };
    }

    get src() {
      return this.getAttribute('src') ?? '';
    }

    set src(url) {
      this.setAttribute('src', url);
    }

    get names() {
      return this.#file?.catalogue.members.slice() ?? [];
    }

    get checked() {
      return this.names.filter((name) => !this.#file?.unchecked.has(name));
    }

    /** @type {NpyViewerElement['show']} */
    show(source, options = {}) {
      this.#options = { ...checkOptions(options) };
      this.#source = source;
      this.#resumed = {};
      this.#takesDrops = false;
      if (options.height) this.style.height = `${options.height}px`;
      // JupyterLab takes keys before they reach their target, unless this asks it not to.
      this.dataset.lmSuppressShortcuts = 'true';
      this.#isStale = true;
      this.connectedCallback();
    }

    /** @param {string} attribute */
    attributeChangedCallback(attribute) {
      const name = this.getAttribute('name') ?? undefined;
      if (attribute === 'theme') this.#applyTheme();
      else if (attribute === 'name')
        this.show(/** @type {any} */ (this.#source), { ...this.#options, name });
      else this.show(/** @type {any} */ (this.src || undefined), { name });
    }

    // Waiting a moment lets a move, which is a removal and an insertion, keep the file open.
    connectedCallback() {
      queueMicrotask(() => {
        if (this.#isStale || !this.isConnected) this.#release();
        this.#isStale = false;
        if (this.isConnected && !this.#life) this.#open();
      });
    }

    disconnectedCallback() {
      this.connectedCallback();
    }

    #applyTheme() {
      const theme = this.getAttribute('theme') ?? this.#options.theme;
      this.#root.classList.toggle(
        'dark',
        theme === 'dark' || (theme !== 'light' && this.#isPageDark),
      );
    }

    #release() {
      this.#life?.abort();
      this.#opening.stop();
      this.#file?.catalogue.close();
      if (!this.#isStale) this.#options.name = this.#file?.name ?? this.#options.name;
      this.#life = this.#file = undefined;
      this.#root.replaceChildren();
    }

    /** @type {(read?: SourceOptions, remark?: string) => void} */
    #reopen(read, remark) {
      this.#resumed = { place: this.#file?.place ?? this.#resumed.place, remark };
      this.#options.read = { ...this.#options.read, ...read };
      this.#release();
      this.connectedCallback();
    }

    #checkFile() {
      this.#nextCheck ??= this.#lastCheck.then(() => {
        this.#nextCheck = undefined;
        return (this.#lastCheck = this.#reopenIfChanged());
      });
      return this.#nextCheck;
    }

    async #reopenIfChanged() {
      const file = this.#file;
      const hasChanged = !!(await file?.catalogue.hasChanged?.(this.#life?.signal));
      if (hasChanged && file === this.#file)
        this.#reopen({}, 'The file changed, and was reopened.');
      return hasChanged;
    }

    #open() {
      const { signal } = (this.#life = new AbortController());
      followTheme(this, signal, (isDark) => {
        this.#isPageDark = isDark;
        this.#applyTheme();
      });
      /** @type {Parameters<typeof invitation>[0]} */
      const onFiles = (source, label) => {
        this.show(/** @type {any} */ (source), { ...this.#options, name: undefined, label });
        this.#takesDrops = true;
      };
      this.#takesDrops ||= this.#source === undefined;
      if (this.#takesDrops) takeDrops(this.#root, onFiles, signal);
      if (this.#source === undefined) return this.#root.append(invitation(onFiles));
      this.#root.append(h('div', 'main', this.#opening.element));
      addEventListener('focus', () => this.#checkFile(), { signal });
      this.#opening.run(async (task) => {
        // The code that draws arrives while the file's header does.
        const [catalogue, ui] = await Promise.all([
          openCatalogue(this.#source, this.#options, task),
          import('./ui/file-view.js'),
        ]);
        // Parsing a long header has used up this task's time.
        await pause(task).catch(() => {});
        if (task.signal.aborted) return catalogue.close();
        const { checkboxes, name } = this.#options;
        const onCheck = checkboxes ? () => void this.dispatchEvent(new Event('change')) : undefined;
        const file = (this.#file = new ui.FileView(catalogue, this.#host, signal, onCheck));
        this.#root.replaceChildren(...file.elements);
        onCheck?.();
        file.select(name, this.#resumed.place, this.#resumed.remark);
        this.#resumed = {};
      });
    }
  }
  customElements.define('npy-viewer', NpyViewer);
}
