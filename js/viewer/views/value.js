// An array of one element, or of none.
/** @import { Context, View } from '../internal.js' */
import { formatElements } from '../cells.js';
import { readValues } from '../data/dataset.js';
import { roundedTo } from '../data/kinds.js';
import { everything } from '../data/selection.js';
import { MAX_CHARACTERS } from '../python-nodes.js';
import { visible } from '../text.js';
import { h } from '../ui/dom.js';

/** @implements {View} */
export class Value {
  element = h('div', { className: 'value', tabIndex: 0, role: 'group' });
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  selection() {
    return everything(this.#context.dataset.info.shape);
  }

  refresh() {
    const { dataset, activity, drawn } = this.#context;
    const isRounded = roundedTo(dataset.info);
    activity.run(async (task) => {
      const [text] = dataset.info.size
        ? formatElements(await readValues(dataset, this.selection(), task))
        : [];
      task.signal.throwIfAborted();
      const shown = text?.slice(0, MAX_CHARACTERS).split('\n').map(visible).join('\n');
      this.element.replaceChildren(
        shown
          ? h('output', shown.length > 40 ? 'long' : '', shown)
          : h('p', {}, text === undefined ? 'This array is empty.' : 'An empty string.'),
      );
      const isCut = text?.length > MAX_CHARACTERS;
      drawn(isRounded ? 'Rounded to float64.' : isCut ? 'Only the start is shown.' : '');
    });
  }
}
