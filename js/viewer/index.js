// The viewer's entry point.
/** @import { NpyViewerElement, ViewOptions, Viewable } from './index.js' */
import { defineElement } from './element.js';
import { checkOptions } from './options.js';

const hasDom = typeof customElements !== 'undefined';
if (hasDom) defineElement();

/**
 * @param {Viewable} source
 * @param {ViewOptions} [options]
 */
export function view(source, options = {}) {
  if (!hasDom) {
    checkOptions(options);
    const display = async () => (await import('./still.js')).still(source, options);
    return { [Symbol.for('Jupyter.display')]: display };
  }
  const element = document.createElement('npy-viewer');
  element.show(source, options);
  return element;
}
