// The viewer as an anywidget module. The manual is docs/notebooks.md.
export { formats } from '../index.js';
export { view } from './index.js';

/** The part of anywidget's model that is used. */
export interface WidgetModel {
  get(key: string): any;
  on(event: string, listener: (...args: any[]) => void): void;
  off(event: string, listener: (...args: any[]) => void): void;
  send(content: unknown): void;
}

declare const widget: {
  /** Returns the function that removes the viewer. */
  render(context: { model: WidgetModel; el: HTMLElement }): () => void;
};
export default widget;
