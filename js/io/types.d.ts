// The types of sources and sinks. None of them is public.
import type { Job } from '../base/job.js';
import type { Task } from '../internal.js';

/** One job's access to some bytes: a file, or a member within it. */
export interface Cursor {
  /** Infinity if the end has not been seen. */
  size: number;
  /** The longest gap that is cheaper to read than to skip. Infinity if going back means starting again. */
  gap: number;
  /** Set where `gap` is Infinity, if going back restarts from a point nearby. */
  rewinds?: boolean;
  /**
   * Fewer bytes only at the end. They last until the next call into wasm or the next yield.
   * `until` is how far the caller will go on reading.
   */
  read(position: number, length: number, until?: number): Task<Uint8Array>;
  /** Fills the front of `target`, by as much as suits this cursor. Returns how much: 0 at the end. */
  readSome(position: number, target: Uint8Array, until: number): Task<number>;
  /** As many of these bytes as it can give without waiting. They last as those of `read` do. */
  held?(position: number, length: number): Uint8Array;
  /** The bytes themselves, if they are in memory. */
  share?(position: number, length: number): Uint8Array | undefined;
  /**
   * The bytes in a buffer of their own, if that saves a copy. The cursor may go on reading from it,
   * so it must be neither changed nor transferred while the job runs.
   */
  take?(position: number, length: number): Task<Uint8Array | undefined>;
  /**
   * Announces the ranges that are read next, in that order, so that a source with latency can merge
   * them and keep several requests in flight. The ranges are drawn as they are needed. A later plan
   * replaces this one, and a read outside it is still served.
   */
  plan?(ranges: Iterable<[start: number, end: number]>): void;
  /** Announces that everything will be read, so that a checksum can be kept on the way. */
  expectWhole?(): void;
  /** Reads whatever the checksum has not yet covered, and checks it. */
  verify?(): Task<void>;
  /** True if damage anywhere could spoil any read, as in deflated data, and no job of the open file has checked the checksum yet. */
  readonly isUnverified?: boolean;
  close?(): unknown;
}

/** A file. Each job gets a cursor of its own, so jobs can run at once. */
export interface ByteSource {
  size: number;
  /** Whether it can be read only once, front to back. Its jobs then share one cursor. */
  once?: boolean;
  compression?: 'gzip';
  /** What a stream of unknown size will probably come to. */
  sizeHint?: number;
  cursor(job: Job): Cursor;
  /** Of a local file: opens it again, and rejects with `io` if it has been changed or replaced. */
  reopen?: (job: Job) => Promise<ByteSource>;
  /** Rejects with `io` if the path or URL no longer names the version that was opened. Absent if there is no way to tell. */
  checkUnchanged?: (job: Job) => Promise<unknown>;
  /** Whether each read is a request over a network. */
  remote?: true;
  /** Its own way to gain a size, for a job that reads everything. See `seekable`. */
  forWholeRead?(job: Job): Task<ByteSource>;
  /**
   * Another file beside the name that was given, and never beside the target of a link or redirect.
   * If `isConfined`, a symbolic link may not lead out of the model's directories.
   */
  sibling?: (name: string, job: Job, isConfined?: boolean) => Promise<ByteSource>;
  close?(): unknown;
}

export interface DirectoryEntry {
  name: string;
  /** What `openSource` takes. */
  input: unknown;
  /** A 'link' is a symbolic link to a directory, and 'special' a pipe, a device or a broken link. */
  kind: 'file' | 'directory' | 'link' | 'special';
}

/** Where a file's bytes go. */
export interface Sink {
  seekable: boolean;
  /** Whether it keeps the bytes that it is given, after the write is done. */
  retains: boolean;
  /** For a sink whose writes are costly: how many bytes to gather for each. */
  pageSize?: number;
  write(bytes: Uint8Array, position: number): Promise<unknown> | void;
}

export interface TargetSink extends Sink {
  commit(): Promise<unknown>;
  /** Never rejects. */
  abort(reason: unknown): Promise<unknown>;
}

/** An existing file that one appender holds. */
export interface EditableFile extends Sink {
  source: ByteSource;
  /** Runs a call that replaces the whole file, in place of any writes here. */
  supersede(replace: () => Promise<unknown>): Promise<unknown>;
  truncate(size: number): Promise<unknown>;
  /** Makes earlier writes durable before later ones. */
  sync(): Promise<unknown>;
}
