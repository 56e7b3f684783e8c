// What can be read.
import type { Bytes, Sliceable } from './io.js';
import type { SourceOptions } from './reading.js';

/** A string is a URL in browsers. In Node it is a path, unless it starts with a URL scheme. */
export type FileSource =
  | Bytes
  | Blob
  | Response
  | Promise<Response>
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>
  | URL
  | string
  | Sliceable
  | { getFile(): Promise<Blob> };

/** The part of a `FileSystemDirectoryHandle` that tells it from a file. */
export interface DirectoryHandle {
  readonly kind: 'directory';
  readonly name: string;
}

/** A file or folder that has a name. The name of a file may start with its folders: `train/0.npy`. */
export type SetItem =
  string | URL | Response | DirectoryHandle | (FileSource & { readonly name: string });

/** A source whose arrays keep their own names, after a prefix. */
export interface PrefixedSource {
  source: Source;
  prefix: string;
}

/** Several files that open as one. In Node, so does a folder's path. */
export type SetSource =
  | DirectoryHandle
  | ReadonlyArray<SetItem | PrefixedSource>
  | { readonly length: number; item(index: number): SetItem | null };

export type Source = FileSource | SetSource;

/** One file of a set, or all the files of one model. */
export interface FileGroup {
  /** The name of the file, or of the model's main file, from the top of the set. */
  name: string;
  source: Source;
}

/**
 * Sorts a set into sources that can be opened one by one, as when their arrays' names clash.
 * ```js
 * for (const { name, source } of await groupFiles(input.files)) show(name, await open(source));
 * ```
 */
export function groupFiles(
  set: SetSource | string | URL,
  options?: SourceOptions,
): Promise<FileGroup[]>;
