// Arrays and their dtypes.
import type { PyValue } from './python.js';

/**
 * The `data` of each dtype that has one name. The small floats hold values unless `bits` is set.
 * Only `parse` of a SharedArrayBuffer can give a view of any other kind of buffer.
 */
export interface DataOf {
  bool: Uint8Array<ArrayBuffer>;
  int8: Int8Array<ArrayBuffer>;
  uint8: Uint8Array<ArrayBuffer>;
  int16: Int16Array<ArrayBuffer>;
  uint16: Uint16Array<ArrayBuffer>;
  int32: Int32Array<ArrayBuffer>;
  uint32: Uint32Array<ArrayBuffer>;
  int64: BigInt64Array<ArrayBuffer>;
  uint64: BigUint64Array<ArrayBuffer>;
  float8_e4m3fn: Float32Array<ArrayBuffer>;
  float8_e5m2: Float32Array<ArrayBuffer>;
  float8_e4m3fnuz: Float32Array<ArrayBuffer>;
  float8_e5m2fnuz: Float32Array<ArrayBuffer>;
  float8_e8m0fnu: Float32Array<ArrayBuffer>;
  float4_e2m1fn: Float32Array<ArrayBuffer>;
  float16: Float32Array<ArrayBuffer>;
  bfloat16: Float32Array<ArrayBuffer>;
  float32: Float32Array<ArrayBuffer>;
  float64: Float64Array<ArrayBuffer>;
  /** Real and imaginary parts in turn. */
  complex64: Float32Array<ArrayBuffer>;
  complex128: Float64Array<ArrayBuffer>;
}

export type NumericDtype = keyof DataOf;
export type TimeDtype = `${'datetime64' | 'timedelta64'}${'' | `[${string}]`}`;
/** A dtype's name, or any of NumPy's spellings, such as `'<f4'`. */
export type DtypeLike = NumericDtype | (string & {});

/** What sort of value a dtype is. */
export type Kind =
  | 'bool'
  | 'integer'
  | 'float'
  | 'complex'
  | 'datetime'
  | 'timedelta'
  | 'unicode'
  | 'bytes'
  | 'void'
  | 'record'
  | 'object'
  | 'opaque';

export type TypedArray = DataOf[NumericDtype];

export interface ArrayOf<Dtype extends string, Data> {
  data: Data;
  shape: number[];
  dtype: Dtype;
  /** `'F'` only if it was read with `order: 'keep'`. */
  order: 'C' | 'F';
  /** In elements. */
  strides: number[];
  /** The header row of a text table. */
  columns?: string[];
  /** Of a masked array: a byte for each element in row-major order, which is not 0 if it is hidden. */
  mask?: DataOf['uint8'];
}

export type NumericArray<D extends NumericDtype = NumericDtype> = {
  [K in D]: ArrayOf<K, DataOf[K]> & { bits?: undefined };
}[D];

export type SmallFloat = Extract<NumericDtype, `${string}float16` | `float${4 | 8}_${string}`>;

/** Small floats as their stored bit patterns. */
export type BitsArray<D extends SmallFloat = SmallFloat> = {
  [K in D]: ArrayOf<K, K extends `${string}16` ? DataOf['uint16'] : DataOf['uint8']> & {
    bits: true;
  };
}[D];

export interface Field {
  name: string;
  title?: string;
  dtype: string;
  /** In bytes, from the start of the record. */
  offset: number;
  /** Not empty if the field is a subarray. */
  shape: number[];
  itemSize: number;
  bigEndian: boolean;
  fields?: Field[];
}

export type TimeArray = ArrayOf<TimeDtype, DataOf['int64']>;
export type UnicodeArray = ArrayOf<`U${number}`, string[]>;
export type BytesArray = ArrayOf<`${'S' | 'V'}${number}`, DataOf['uint8']>;

export type RecordArray = ArrayOf<'record', DataOf['uint8']> & {
  fields: Field[];
  itemSize: number;
};

/** If it has `fields`, it is a record array with object columns, and each value is a row. */
export type ObjectArray = ArrayOf<'object', PyValue[]> & { fields?: Field[] };

/** An array is plain data. Checking `dtype` narrows `data`. */
export type NdArray =
  NumericArray | TimeArray | UnicodeArray | BytesArray | RecordArray | ObjectArray;

export type AnyArray = NdArray | BitsArray;

export interface Complex {
  re: number;
  im: number;
}

export type Scalar = number | bigint | boolean | string | Date | Complex | null;
export type NestedList = ReadonlyArray<Scalar | NestedList | ArrayBufferView>;

export interface ArrayDescription {
  data: ArrayBufferView | ReadonlyArray<unknown>;
  shape?: ReadonlyArray<number>;
  dtype?: DtypeLike;
  order?: 'C' | 'F';
  strides?: ReadonlyArray<number>;
  bits?: boolean | undefined;
  fields?: ReadonlyArray<Pick<Field, 'name' | 'dtype' | 'offset'> & Partial<Field>>;
  itemSize?: number;
  columns?: ReadonlyArray<string>;
  mask?: Uint8Array | undefined;
}

/** Rows become the records of a record array. */
export type RowList = ReadonlyArray<object>;

export type ArrayInput = ArrayDescription | ArrayBufferView | NestedList | RowList;
export type NamedArrays = ReadonlyMap<string, ArrayInput> | Readonly<Record<string, ArrayInput>>;
