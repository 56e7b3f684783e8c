// The viewer's API. The manual is docs/viewer.md.
import type { ArrayInput, NamedArrays, Source, SourceOptions } from '../index.js';

/** An Observable `FileAttachment`. */
export interface Attachment {
  name?: string;
  url(): string | Promise<string>;
}

/**
 * A bare `Uint8Array` is a file's bytes, and any other typed array is a 1-d array. A list of strings
 * is an array too: name the files of a set with `URL` objects.
 */
export type Viewable = Source | Attachment | ArrayInput | NamedArrays;

export interface ViewOptions {
  /** The array to show first. */
  name?: string;
  /** The heading. Default: the file's name. */
  label?: string;
  /** Default: `'auto'`, which follows the colour of the text around the viewer. */
  theme?: 'auto' | 'light' | 'dark';
  /** In CSS pixels. Default: 520, or what the page's CSS gives the element. */
  height?: number;
  /** Give each member a checkbox; see `checked`. */
  checkboxes?: boolean;
  /** How to read the source. */
  read?: Omit<SourceOptions, 'signal' | 'onProgress'>;
}

/** Fires `draw` when it has shown new data, and `change` when `checked` changes. */
export interface NpyViewerElement extends HTMLElement {
  /** The `src` attribute: a URL to show. */
  src: string;
  /** The members in file order, while the file is open. */
  readonly names: string[];
  /** Those whose checkboxes are ticked. */
  readonly checked: string[];
  /** Replaces what is shown. */
  show(source: Viewable, options?: ViewOptions): void;
}

/**
 * ```js
 * document.body.append(view('weights.npz'));
 * ```
 * The file is open only while the element is in a document. Where there is no DOM, as in Deno's
 * notebook kernel, the result is not an element, and displays itself as a static picture.
 */
export function view(source: Viewable, options?: ViewOptions): NpyViewerElement;

declare global {
  interface HTMLElementTagNameMap {
    'npy-viewer': NpyViewerElement;
  }
}
