// The viewer as an anywidget module. `make` bundles it, with all that it imports, as built/viewer.js.
/** @import { Sliceable } from '../index.js' */
/** @import { WidgetModel } from './widget.js' */
import { formats } from '../index.js';
import { view } from './index.js';
import { h } from './ui/dom.js';

export { formats, view };

/** Jupyter's server closes the connection on a message that is too large. */
const MAX_REPLY = 4 << 20;
const TRAITS = ['data', 'size', 'files', 'options'];

/** After this many milliseconds without an answer, the viewer says what it is waiting for. */
const PATIENCE = 3000;
const WAITING =
  'Waiting for the kernel. If it is busy, the viewer will carry on when it is free. ' +
  'If it has restarted, run this cell again.';
const GONE = 'The kernel that held this data has stopped. Run this cell again.';

/**
 * Reads ranges from the kernel, which answers each message { id, start, end, file } with { id } and
 * one buffer, or with { id, error }.
 */
class Kernel {
  notice = h('p', { role: 'status', hidden: true });
  /** @type {Map<string, { resolve(bytes: DataView): void, reject(error: Error): void }>} */
  #waiting = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #model;

  /** @param {WidgetModel} model */
  constructor(model) {
    this.#model = model;
  }

  /** @param {string} text */
  say(text) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.notice.textContent = text;
    this.notice.hidden = !text;
  }

  #expectAnswer() {
    if (this.#waiting.size && this.notice.hidden)
      this.#timer ??= setTimeout(() => this.say(WAITING), PATIENCE);
  }

  /** @type {(reply: { id: string, error?: string }, buffers: DataView[]) => void} */
  receive = ({ id, error }, buffers) => {
    if (error) this.#waiting.get(id)?.reject(new Error(error));
    else this.#waiting.get(id)?.resolve(buffers[0]);
    this.#waiting.delete(id);
    this.say('');
    this.#expectAnswer();
  };

  /**
   * @param {{ name?: string, size: number }} description
   * @param {number} [file] its place in the `files` trait
   * @returns {Sliceable}
   */
  source({ name, size }, file) {
    /** @type {Sliceable['slice']} */
    const slice = (start, end) =>
      new Promise((resolve, reject) => {
        // Every view of the widget hears every reply.
        const id = `${Math.random()}`;
        this.#waiting.set(id, { resolve, reject });
        this.#expectAnswer();
        const range = { id, start, end: Math.min(end, start + MAX_REPLY) };
        this.#model.send(file === undefined ? range : { ...range, file });
      });
    return { name, byteLength: size, slice };
  }
}

/**
 * Shows the `data` trait's bytes, or else `files` or one file of `size` bytes, which stay in the
 * kernel.
 * @param {{ model: WidgetModel, el: HTMLElement }} context
 */
function render({ model, el }) {
  const kernel = new Kernel(model);

  function source() {
    if (model.get('data')?.byteLength) return model.get('data');
    /** @type {Array<{ name: string, size: number }>} */
    const files = model.get('files') ?? [];
    const sources = files.map((file, index) => kernel.source(file, index));
    if (sources.length > 1) return sources;
    return sources[0] ?? kernel.source({ size: model.get('size') ?? 0 });
  }

  function show() {
    try {
      el.replaceChildren(kernel.notice, view(source(), model.get('options') ?? {}));
    } catch (error) {
      el.replaceChildren(h('p', { role: 'alert' }, /** @type {Error} */ (error).message));
    }
  }

  const sayGone = () => kernel.say(model.get('data')?.byteLength ? '' : GONE);

  /** @param {'on' | 'off'} method */
  function listen(method) {
    model[method]('msg:custom', kernel.receive);
    // Jupyter's widgets fire this when their kernel restarts. Other hosts only fall silent.
    model[method]('comm_live_update', sayGone);
    for (const trait of TRAITS) model[method](`change:${trait}`, show);
  }

  listen('on');
  show();
  return () => {
    listen('off');
    kernel.say('');
    el.replaceChildren();
  };
}

export default { render };
