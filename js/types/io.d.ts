// Bytes, and the targets that can be written.

export type Bytes = ArrayBufferLike | ArrayBufferView;

/** Anything that can hand over a range of bytes. */
export interface Sliceable {
  byteLength: number;
  slice(start: number, end: number): Bytes | Promise<Bytes>;
}

/** The part of a Node writable stream that is used. */
export interface NodeWritable {
  write(chunk: Uint8Array, done: (error?: Error | null) => void): boolean;
  end(): unknown;
}

/** The part of a `FileSystemFileHandle` that is used. Node's types do not have that name. */
export interface FileHandle {
  readonly name: string;
  getFile(): Promise<Blob>;
  createWritable(options?: { keepExistingData?: boolean }): Promise<WritableStream>;
}

export type Target = string | URL | WritableStream<Uint8Array> | NodeWritable | FileHandle;
