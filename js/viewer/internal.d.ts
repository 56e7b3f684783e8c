// What the viewer's files share.
import type {
  ArrayInfo,
  ListedArray,
  MetadataValue,
  NdArray,
  SourceOptions,
  SparseMatrix,
  Stats,
  TaskOptions,
} from '../index.js';
import type { Activity } from './ui/activity.js';
import type { Extent, Part } from './wasm.js';

/** The type of an array's values, or of a field's. */
export type ValueType = Pick<ArrayInfo, 'dtype' | 'kind' | 'itemSize'>;

export interface Info
  extends
    ValueType,
    Pick<ArrayInfo, 'shape' | 'order' | 'size' | 'bytes' | 'fields' | 'columns' | 'quantization'>,
    Partial<Pick<ArrayInfo, 'storedBytes'>> {
  /** Where the axes lie, if that is not what `order` says: from the innermost, in bytes. */
  stored?: { axis: number; stride: number }[];
}

/** Every `step`th index from `start` up to `stop`. */
export interface Range {
  start: number;
  stop: number;
  step: number;
  /** How many of them make one cell of a plot. */
  pool: number;
  /** The most cells that there is room for. A range without this is never sampled. */
  cells?: number;
}

/** An index or a range for each axis. */
export type Selection = (number | Range)[];

export interface Task extends TaskOptions {
  signal: AbortSignal;
}

/** One array, wherever it is. */
export interface Dataset {
  info: Info;
  read(selection: Selection, options: TaskOptions & { dtype?: string }): Promise<NdArray>;
  /** Whether reads fetch nothing. */
  isInMemory?: boolean;
  /** Reads it whole, so that it is in memory from then on. */
  keep?(task: TaskOptions): Promise<void>;
  sparse?: SparseMatrix;
  /** A sparse matrix's stored entries, as records. */
  entries?: Dataset;
}

/** The arrays of a file, or of a Map. */
export interface Catalogue {
  label: string;
  /** Whether its values are a model's parameters. */
  isModel?: boolean;
  /** What is listed: the members, and anything that they make together, such as a sparse matrix. */
  names: string[];
  members: string[];
  /** The files of a set that hold no arrays. */
  skipped?: string[];
  metadata: Record<string, MetadataValue>;
  info(name: string): Promise<Info>;
  dataset(name: string, task: TaskOptions): Promise<Dataset>;
  stats(name: string, task: TaskOptions): Promise<Stats>;
  /** The arrays inside a pickled member. */
  listArrays?(name: string): AsyncIterable<ListedArray>;
  /** Whether the file has been saved again since it was opened. */
  hasChanged?(signal?: AbortSignal): Promise<boolean>;
  close(): unknown;
}

export type ViewName =
  | 'value'
  | 'line'
  | 'heatmap'
  | 'image'
  | 'grid'
  | 'pattern'
  | 'entries'
  | 'table'
  | 'histogram'
  | 'tree';

/** The array's axis that plays each part in a view. */
export type Roles = { [R in 'batch' | 'y' | 'x' | 'channel']?: number };

/** What the user has chosen, and where they are. It passes from each view to the next. */
export interface Settings {
  view: ViewName;
  roles: Roles;
  /** The axes down and across, once the user has picked them. */
  plane?: { y: number; x: number };
  /** The position on each axis. On one that has a role, it is the first index in sight. */
  index: number[];
  /** How many indices of each axis a plot has in sight. */
  spans: number[];
  /** The index of the element that was last clicked, walked to or found. */
  mark?: number[];
  part: Part;
  colours: string;
  log: boolean;
  trim: boolean;
  /** The range of all that has been shown as pictures, which they share. */
  seen?: Extent;
}

/** What the parts of a viewer can ask of it. */
export interface Host {
  /** Says that new data is on show. */
  onDraw(): void;
  /** Opens the file again at the same place, perhaps with more options. */
  reopen(read?: SourceOptions): void;
  /** Reopens the file if it has changed, and tells whether it had. */
  checkFile(): Promise<boolean>;
}

/** What a view is given. */
export interface Context {
  dataset: Dataset;
  settings: Settings;
  activity: Activity;
  /** Says how the picture was made. After a sample, the user is offered every value. */
  drawn(note?: string, isSample?: boolean): void;
  readout(text: string): void;
  /** Changes settings that have controls outside the view. */
  change(settings: Partial<Settings>): void;
  /** Shows an array or a matrix from inside a pickled object. */
  enter(path: string, value: unknown): void;
  /** Shows one of the record's fields by itself. */
  openField(field: number): void;
}

export interface View {
  element: HTMLElement;
  /** Controls of its own, for the toolbar. */
  controls?: HTMLElement[];
  /** For the footer. */
  buttons?: HTMLElement[];
  /** Reads and draws, after a change of size or slice. With `readsAll`, it takes no sample. */
  refresh(readsAll?: boolean): void;
  /** Draws what it has read again, after a change of colours or scale. */
  restyle?(): void;
  /** What is in sight, for export. */
  selection(): Selection;
}
