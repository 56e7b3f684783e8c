// The types that the layers share. None of them is public.

import type {
  AnyArray,
  ArrayInfo,
  Format,
  Kind,
  MetadataValue,
  ObjectArray,
  PyValue,
  TypedArray,
  UnreadReason,
} from './index.js';
import type { Job } from './base/job.js';
import type { ZipFile } from './formats/zip/read.js';
import type { ByteSource, Cursor } from './io/types.js';

export * from './engine/write/types.js';
export * from './io/types.js';

/**
 * An operation, written once for sync and async callers. It yields a promise to wait for it, or
 * nothing to offer a pause. Bytes in memory never give it a promise to yield.
 */
export type Task<T> = Generator<Promise<unknown> | void, T, any>;

export interface TypedArrayClass {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  BYTES_PER_ELEMENT: number;
  name: string;
}

export interface Dtype {
  /** How C knows it. */
  key: number;
  name: string;
  kind: Kind;
  /** The typed array that holds its stored bits, if there is one. */
  Bits: TypedArrayClass | undefined;
  itemSize: number;
  bigEndian: boolean;
  hasObjects: boolean;
  fields?: DtypeField[];
  /** Including those of nested records. */
  fieldCount: number;
}

export interface DtypeField {
  name: string;
  title: string | undefined;
  offset: number;
  shape: number[];
  dtype: Dtype;
}

/** Some of a cursor's items. The offset and the strides are in bytes. */
export interface View {
  offset: number;
  shape: number[];
  strides: number[];
}

/** The one description of a stored array, whatever its format. Its cursor has any codec and checksum. */
export interface Layout extends View {
  dtype: Dtype;
  /** The bytes from `offset` to the end of the furthest item. A pickle's is 0 until it has been read. */
  size: number;
  /** Whether other arrays come before it in a .npy. */
  follows?: boolean;
}

/** How an item is held. */
export interface Form {
  dtype: Dtype;
  bigEndian: boolean;
  /** A small float that is held as a float32. */
  widened: boolean;
  size: number;
}

export interface Conversion {
  from: Form;
  to: Form;
  saturate: boolean;
  /** Whether a value that would be rounded or truncated is an error. */
  exact?: boolean;
}

export interface Stored {
  cursor: Cursor;
  layout: Layout;
  /** Present if the layout's dtype has objects. */
  pickle?: Pickle;
}

/** The Python objects of a member. */
export interface Pickle {
  read(): Task<ObjectArray>;
  /** Applies the job's `dtype` to what was read, or to a selection of it. */
  cast(array: ObjectArray): Task<AnyArray>;
  /**
   * The arrays inside, as members with dotted names that start with `prefix`, and the other values
   * as metadata. The result outlives the job. A plain array of values lists only itself.
   */
  parts?(member: Member, prefix: string): Task<Container>;
  /** Of a listed object array: its values as numbers or strings, if they are all of one kind. */
  typed?(): Member | undefined;
}

/** How much of a member the caller is going to read. */
export type Extent = 'header' | 'part' | 'whole';

export interface Member {
  name: string;
  /** Its exact name in an archive. */
  fileName?: string;
  /** Uncompressed, perhaps with a header. */
  size: number;
  storedSize: number;
  compression: ArrayInfo['compression'];
  /** `content` is the member's bytes, if they have been inflated already. */
  locate(job: Job, extent: Extent, content?: Cursor): Task<Stored>;
  /** An archive member's bytes as they are stored, and the CRC to check once they are inflated. */
  locateStored?(job: Job, extent: Extent): Task<{ cursor: Cursor; crc: number }>;
  /** A shortcut for a small array whose bytes are at hand. Undefined means that it does not apply. */
  readAtOnce?(job: Job): AnyArray | undefined;
  /** For a format that has its own way to read. Undefined as for `readAtOnce`. */
  read?(job: Job): Task<AnyArray | undefined>;
  /** For a format that can cut batches without knowing its length. Undefined as for `read`. */
  batches?(job: Job, rows: number): (() => Task<AnyArray | undefined>) | undefined;
  /** The block type that the values are decoded from, such as 'Q4_K'. */
  quantization?: string;
  /** Whether its format has checksums and its writer recorded none. Known after `locate`. */
  readonly lacksChecksum?: boolean;
  /** What a text table adds to its info. */
  table?: Pick<ArrayInfo, 'columns' | 'rows' | 'bytesPerRow' | 'bytesPerColumn' | 'dialect'>;
}

export interface PickleGraph {
  root: PyValue;
  /** The member of each tensor, by the empty object that stands for it in `root`. */
  tensors: Map<unknown, Member>;
}

export interface Container {
  format: Format;
  members: Map<string, Member>;
  metadata?: Map<string, MetadataValue>;
  /** The keys of `metadata` that are a pickle's values. */
  valueKeys?: Set<string>;
  /** The keys of `metadata` whose value is only a summary, such as `<dict of 1000>`. */
  placeholders?: Set<string>;
  /** Whether a read with no name takes the first of several members, as np.load does in a .npy. */
  firstIsDefault?: boolean;
  /** A pickle's or checkpoint's whole value, with arrays in place. */
  object?(job: Job): Task<PyValue>;
  /** The same value, without reading the data of its tensors. */
  readGraph?(job: Job): Task<PickleGraph>;
  /**
   * Appends members that were unknown when the file was opened, and returns false if there is none.
   * A stream is then past its previous members. Iterate with `listMembers`, which calls this.
   * With `headersOnly`, it stops at a member whose end is known only by reading it.
   */
  discover?(job: Job, headersOnly?: boolean): Task<boolean>;
  /** Whether bytes follow a member's array that belong to no array. A stream must be past the array. */
  hasSurplus?(member: Member, job: Job): Task<boolean>;
  /** Checks a checksum that covers the whole file, after a member has been read whole. */
  verify?(member: Member, job: Job): Task<void>;
  /** The files in its zip that are no part of a member, such as code, or an unlisted tensor's storage. */
  otherZipFiles?: ZipFile[];
  /** What it opened besides its source. */
  resources?: Pick<ByteSource, 'close'>[];
  /** The other files that it reads, by their names from its own folder. For a set, all that it reads. */
  files?: string[];
  /** The files of a set, or the parts of an archive, that are not read. */
  skipped?: string[];
  /** The files of `skipped` that may contain arrays, each with the reason why it is not read. */
  unread?: Map<string, UnreadReason>;
  /** For each file of `skipped` that can be opened, an input for `openSource` or `openFile`. */
  skippedInputs?: Map<string, unknown>;
  /** The open files of a set or sharded model. `prefix` precedes their member names. */
  children?: { fileName: string; prefix: string; container: Container }[];
}

/** What the table knows of a format without loading its code. */
export interface FormatRow {
  extensions: string[];
  /** Proves the format, from the file's first bytes. */
  signature?: RegExp;
  /** Proves it from the names of the files in a zip. */
  inZip?(names: string[]): boolean;
  /** Whether the extension is enough, for a format that has no signature. */
  byExtension?: boolean;
  /** Suggests it, when there is no better evidence. */
  likeness?: RegExp;
  /** Whether it holds arrays by name. */
  named?: boolean;
  /** Whether a model may be split over several such files, with an index. */
  sharded?: boolean;
  /** What it can store. Absent if it is not written. */
  holds?: { fortran?: boolean; bigEndian?: boolean; metadata?: boolean };
  /** The options that only it takes. */
  readOptions?: string[];
  writeOptions?: string[];
}

/** What a format's read.js exports. */
export interface Reader {
  /** Reads the header or directory, and no more. */
  open(
    source: ByteSource,
    job: Job,
    context: {
      /** The source's files, if it is a zip. */
      archive?: ZipFile[] & { firstOffset?: number; endOffset?: number };
      /** Opens a file that this one wraps or lists, whatever its format. */
      openPart(source: ByteSource, job: Job): Task<Container>;
    },
  ): Task<Container>;
}
