// Runs one task at a time, and shows its progress, a way to cancel it, and its failure.
/** @import { Host, Task } from '../internal.js' */
import { NpyError } from '../../index.js';
import { messageOf, remediesOf } from '../messages.js';
import { visible } from '../text.js';
import { button, h } from './dom.js';

export class Activity {
  #bar = h('progress', { 'aria-label': 'Progress' });
  #running = h(
    'div',
    'running',
    this.#bar,
    button('Cancel', () => this.#cancel()),
  );
  element = h('div', 'activity');
  /** @type {{ stop: AbortController, work: (task: Task) => unknown } | undefined} */
  #current;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * Stops the task before, and starts this one.
   * @param {(task: Task) => unknown} work
   */
  async run(work) {
    this.#current?.stop.abort();
    const current = (this.#current = { stop: new AbortController(), work });
    const { signal } = current.stop;
    this.#bar.removeAttribute('value');
    if (!this.#running.parentNode) this.element.replaceChildren(this.#running);
    this.element.ariaBusy = 'true';
    try {
      await work({
        signal,
        onProgress: ({ done, total }) => {
          if (total && !signal.aborted) this.#bar.value = done / total;
        },
      });
      if (this.#current === current) this.stop();
    } catch (error) {
      if (this.#current === current) this.#fail(error, work);
    }
  }

  stop() {
    this.#current?.stop.abort();
    this.#current = undefined;
    this.element.replaceChildren();
    this.element.ariaBusy = 'false';
  }

  /** @type {(className: string, message: string, ...buttons: HTMLElement[]) => void} */
  #halt(className, message, ...buttons) {
    this.stop();
    const text = h('p', {}, visible(message));
    this.element.append(h('div', { className, role: 'alert' }, text, ...buttons));
  }

  /** @type {(error: unknown, work: (task: Task) => unknown) => void} */
  #fail(error, work) {
    const host = this.#host;
    // An open file that has changed under its reader goes on failing, however often it is asked.
    const reopens = error instanceof NpyError && error.code === 'io';
    this.#halt(
      'error',
      messageOf(error),
      ...remediesOf(error).map(({ label, read }) => button(label, () => host.reopen(read))),
      button('Try again', () => (reopens ? host.reopen() : this.run(work))),
    );
    host.checkFile();
  }

  #cancel() {
    const work = this.#current?.work;
    if (work)
      this.#halt(
        'cancelled',
        'Cancelled.',
        button('Try again', () => this.run(work)),
      );
  }
}
