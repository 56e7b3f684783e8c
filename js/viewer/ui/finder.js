// The buttons that go to an array's minimum, its maximum, and each NaN and Inf.
/** @import { Target } from '../data/survey.js' */
/** @import { Dataset, Settings } from '../internal.js' */
/** @import { Activity } from './activity.js' */
import { isWhole } from '../data/kinds.js';
import { knownSurvey, surveyOf } from '../data/scan.js';
import { everything, indexIn } from '../data/selection.js';
import { formatCount } from '../text.js';
import { h } from './dom.js';

/** @type {Record<Target, string>} */
const LABELS = { min: 'Min', max: 'Max', nan: 'NaN', inf: 'Inf' };

export class Finder {
  element = h('div', { className: 'finder', role: 'group', 'aria-label': 'Go to' });
  /** Which of each kind was visited last. @type {Partial<Record<Target, number>>} */
  #visited = {};
  /** @type {Map<Target, HTMLButtonElement>} */
  #buttons = new Map();
  #dataset;
  #settings;

  /**
   * @param {Dataset} dataset
   * @param {Settings} settings
   * @param {Activity} activity
   * @param {(index: number[]) => void} goTo
   */
  constructor(dataset, settings, activity, goTo) {
    this.#dataset = dataset;
    this.#settings = settings;
    const targets = /** @type {Target[]} */ (Object.keys(LABELS));
    for (const target of targets.slice(0, isWhole(dataset.info) ? 2 : 4)) {
      /** @param {MouseEvent} event */
      const onclick = ({ shiftKey }) =>
        activity.run(async (task) => {
          const found = (await surveyOf(dataset, settings.part, task)).positions[target];
          task.signal.throwIfAborted();
          const last = this.#visited[target] ?? (shiftKey ? 0 : -1);
          const next = (last + (shiftKey ? -1 : 1) + found.length) % found.length;
          if (found.length) this.#visited[target] = next;
          this.update();
          if (found.length) goTo(indexIn(everything(dataset.info.shape), found[next]));
        });
      const name = `Go to ${LABELS[target]}`;
      this.#buttons.set(target, h('button', { type: 'button', name, title: name, onclick }));
    }
    this.element.append(...this.#buttons.values());
    this.update();
  }

  /** Shows the counts, once every value has been read. */
  update() {
    const survey = knownSurvey(this.#dataset, this.#settings.part);
    for (const [target, button] of this.#buttons) {
      const count = target === 'nan' || target === 'inf' ? survey?.figures[target] : undefined;
      const visited = this.#visited[target];
      const place = visited === undefined ? '' : `${formatCount(visited + 1)} of `;
      const label = LABELS[target];
      button.textContent = count
        ? `${label} ${place}${formatCount(count)}`
        : count === 0
          ? `No ${label}`
          : label;
      button.disabled = survey?.positions[target].length === 0;
      button.classList.toggle('bad', !!count);
    }
  }
}
