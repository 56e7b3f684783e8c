// How a call's options decide the type of its result, and which options compile.
import type {
  AnyArray,
  BitsArray,
  BytesArray,
  NdArray,
  NumericArray,
  NumericDtype,
  SmallFloat,
  TimeArray,
  UnicodeArray,
} from './arrays.js';
import type { Limits, SourceOptions } from './reading.js';

/** The array that a read with these options gives. */
export type Result<O> = ArrayFor<Option<O, 'dtype'>, Option<O, 'bits'>>;

export type Option<O, Name> = Name extends keyof O ? O[Name] : undefined;
export type ArrayFor<D, Bits> = Bits extends true
  ? D extends SmallFloat
    ? BitsArray<D>
    : D extends NumericDtype
      ? NumericArray<D>
      : Exclude<AnyArray, NumericArray<SmallFloat>>
  : CastTo<D>;

/** The array of values that a cast gives. */
export type CastTo<D> = D extends NumericDtype
  ? NumericArray<D>
  : D extends `${'datetime64' | 'timedelta64' | 'M8' | 'm8'}${string}`
    ? TimeArray
    : D extends `U${number | ''}`
      ? UnicodeArray
      : D extends `${'S' | 'V'}${number | ''}`
        ? BytesArray
        : NdArray;

/** A text table is float64, or complex128 if it has such numbers, unless it is cast. */
export type TextResult<O> = ArrayFor<TextDtype<Option<O, 'dtype'>>, Option<O, 'bits'>>;
type TextDtype<D> = D extends undefined ? 'float64' | 'complex128' : D;

/** Makes a misspelt option, limit or dtype a type error. The `Pick` types the callbacks' parameters. */
export type Exactly<O, Known> = O &
  Pick<SourceOptions, 'onProgress' | 'fetch'> &
  Record<Exclude<keyof O, keyof Known>, never> & {
    limits?: Record<Exclude<keyof NonNullable<Option<O, 'limits'>>, keyof Limits>, never>;
    dtype?: Spelt<Option<O, 'dtype'>>;
    storedAs?: Spelt<Option<O, 'storedAs'>>;
  };
export type NoOptions = Record<never, never>;

// The spellings of src/dtype/type_string.c.
type Letter =
  | '?'
  | 'b'
  | 'B'
  | 'h'
  | 'H'
  | 'i'
  | 'I'
  | 'l'
  | 'L'
  | 'q'
  | 'Q'
  | 'e'
  | 'f'
  | 'd'
  | 'g'
  | 'F'
  | 'D'
  | 'G'
  | 'c'
  | 'O'
  | 'M'
  | 'm'
  | 'U'
  | 'S'
  | 'V'
  | 'a';
type Sized =
  | 'b1'
  | `${'i' | 'u'}${1 | 2 | 4 | 8}`
  | `f${1 | 2 | 4 | 8 | 16}`
  | `c${8 | 16 | 32}`
  | `O${4 | 8}`
  | `${'U' | 'S' | 'V' | 'a'}${number}`;
type CName =
  | `${'' | 'u'}${'byte' | 'short' | 'intc' | 'int' | 'long'}`
  | 'half'
  | 'single'
  | 'double'
  | 'float'
  | 'complex'
  | 'longdouble';
type OtherName = 'float128' | 'complex256' | 'float6_e2m3fn' | 'float6_e3m2fn' | 'object';
type Unit =
  'generic' | 'Y' | 'M' | 'W' | 'D' | 'h' | 'm' | `${'' | 'm' | 'u' | 'n' | 'p' | 'f' | 'a'}s`;
type Time =
  `${'datetime64' | 'timedelta64' | 'M8' | 'm8' | 'M' | 'm'}${'' | `[${'' | number}${Unit}]`}`;

/** A string, or a pattern such as `U${number}`, is known only when the program runs. */
type IsOpen<D extends string> = Record<never, never> extends Record<D, 1> ? true : false;
type Bare<D> = D extends `${'<' | '>' | '=' | '|'}${infer Rest}` ? Rest : D;

/** `D` if it is a dtype or a table of dtypes, and otherwise the usual names, for the message. */
export type Spelt<D> = D extends string
  ? IsOpen<D> extends true
    ? D
    : Bare<D> extends NumericDtype | 'record' | Letter | Sized | CName | OtherName | Time
      ? D
      : NumericDtype
  : D extends ReadonlyMap<unknown, unknown> | null | undefined
    ? D
    : { [K in keyof D]: Spelt<D[K]> };

/** Intersect options with this, and let `D` be inferred. */
export interface SpeltDtype<D> {
  dtype?: Spelt<D>;
}

/** One array or named ones, with any `dtype` checked. */
export type SpeltArrays<A> = A extends
  ArrayBufferView | ReadonlyArray<unknown> | ReadonlyMap<unknown, unknown>
  ? A
  : {
      [K in keyof A]: K extends 'dtype'
        ? A[K] extends string
          ? Spelt<A[K]>
          : A[K]
        : A extends { data: unknown; dtype: string }
          ? A[K]
          : SpeltArray<A[K]>;
    };
type SpeltArray<A> = A extends { data: unknown; dtype: infer D extends string }
  ? A & { dtype: Spelt<D> }
  : A;
