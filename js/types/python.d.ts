// Values from pickles.
import type { Complex, NdArray } from './arrays.js';

/** A Python object of a class that is not known here. Nothing was called to make it. */
export interface PyInstance {
  pyClass: string;
  /** `null` if this is the class itself, not an instance. */
  args: PyValue[] | null;
  state: PyValue;
  kwargs?: Map<PyValue, PyValue>;
  /** What a subclass of list holds. */
  items?: PyValue[];
  /** What a subclass of dict holds. */
  entries?: Map<PyValue, PyValue>;
}

export type PyValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | Complex
  | Uint8Array
  | PyValue[]
  | Set<PyValue>
  | Map<PyValue, PyValue>
  | NdArray
  | PyInstance;
