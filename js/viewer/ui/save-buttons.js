// The buttons that save what a view shows.
/** @import { Dataset, Host, Selection, Settings, Task, View } from '../internal.js' */
/** @import { Activity } from './activity.js' */
import { fitsCsv, toCsv, toNpy } from '../data/export.js';
import { planeOf, sizeOf, sliceOf } from '../data/selection.js';
import { visible } from '../text.js';
import { button, h } from './dom.js';
import { snapshot } from './snapshot.js';

/** @typedef {{ name: string, dataset: Dataset, settings: Settings, view: View, stage: HTMLElement }} Shown */

/** Nothing tells when a download has read its blob, so it gets this long, in milliseconds. */
const BLOB_LIFETIME = 60_000;

/** Such as weights_4_0-26_10-36 for weights[4, 0:26, 10:36]. @type {(name: string, selection: Selection) => string} */
function stemOf(name, selection) {
  const safe = name.replace(/\.np[yz]\b/i, '').replace(/[^\p{L}\p{N}_.-]+/gu, '_');
  const indices = sliceOf(selection).replaceAll(':', '-').split(', ');
  return [safe.slice(-100).replace(/^[_.]+|_$/g, ''), ...indices].filter(Boolean).join('_');
}

/** @type {(blob: Blob, fileName: string) => void} */
function download(blob, fileName) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFETIME);
}

export class SaveButtons {
  element = h('fieldset', { className: 'exports', 'aria-label': 'Export' });
  /** A table has only a few rows in sight, so it offers them all too. */
  #scope = h(
    'select',
    { 'aria-label': 'What to save' },
    h('option', {}, 'cells in sight'),
    h('option', {}, 'whole table'),
  );
  #activity;
  #host;
  /** @type {Shown | undefined} */
  #shown;
  #note = '';

  /**
   * @param {Activity} activity
   * @param {Host} host
   */
  constructor(activity, host) {
    this.#activity = activity;
    this.#host = host;
  }

  /** Makes a button for each kind of file that the view can be saved as. @param {Shown} shown */
  offer(shown) {
    const { name, dataset, settings, view, stage } = (this.#shown = shown);
    const { info } = dataset;
    const isPlot = !['value', 'table', 'entries', 'tree'].includes(settings.view);
    const hasSlice = settings.view !== 'tree' && settings.view !== 'pattern';
    /** @param {Selection} selection */
    const caption = (selection) =>
      `${visible(name)}[${sliceOf(selection, info.shape)}]   ${this.#note}`;
    const buttons = [
      isPlot && this.#button('PNG', (selection) => snapshot(stage, caption(selection))),
      hasSlice &&
        info.kind !== 'object' &&
        this.#button('NPY', (selection, task) => toNpy(dataset, selection, task)),
      hasSlice &&
        fitsCsv(info, view.selection()) &&
        this.#button('CSV', (selection, task) => toCsv(dataset, selection, task)),
    ].filter((control) => control !== false);
    this.#scope.hidden = true;
    this.element.replaceChildren(...(buttons.length ? [this.#scope, ...buttons] : []));
    this.withhold();
  }

  /** Nothing can be saved while the picture lags behind the settings. */
  withhold() {
    this.element.disabled = true;
  }

  /** @param {string} note how the picture was made */
  allow(note) {
    const { dataset, settings, view } = /** @type {Shown} */ (this.#shown);
    const isTable = settings.view === 'table' || settings.view === 'entries';
    const whole = planeOf(dataset.info.shape, settings);
    if (isTable && sizeOf(view.selection()) < sizeOf(whole)) this.#scope.hidden = false;
    this.#note = note;
    this.element.disabled = false;
  }

  /** @type {(type: string, make: (selection: Selection, task: Task) => Promise<Blob>) => HTMLElement} */
  #button(type, make) {
    const { name, dataset, settings, view } = /** @type {Shown} */ (this.#shown);
    const save = () => {
      const isWhole = !this.#scope.hidden && this.#scope.selectedIndex > 0;
      const selection = isWhole ? planeOf(dataset.info.shape, settings) : view.selection();
      this.#activity.run(async (task) => {
        const [blob, hasChanged] = await Promise.all([
          make(selection, task),
          this.#host.checkFile(),
        ]);
        if (!hasChanged) download(blob, `${stemOf(name, selection)}.${type.toLowerCase()}`);
      });
    };
    return button(type, save, `Save the ${type === 'PNG' ? 'view' : 'slice'} as ${type}`);
  }
}
