// Compiled against the installed package, and never run.
import {
  NpyError,
  append,
  astype,
  convert,
  createWriter,
  encode,
  field,
  format,
  load,
  loadAll,
  loadStats,
  open,
  parse,
  parseAll,
  parseText,
  reshape,
  save,
  stats,
  toList,
  transpose,
} from 'npy-wasm';
import type {
  AnyArray,
  ArrayFile,
  AxisStats,
  ErrorCode,
  Field,
  NdArray,
  PyValue,
  ReadOptions,
  Stats,
} from 'npy-wasm';

/** `typeOf(value).is<T>()` compiles only if the value's type is just T: not wider, `any` or `never`. */
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...mismatch: Same<Actual, Expected> extends true ? [] : [never]): void;
};
type Same<A, B> = 0 extends 1 & A ? false : [A, B] extends [B, A] ? true : false;

declare const bytes: Uint8Array;
declare const flag: boolean;

export async function plainCalls() {
  typeOf(parse(bytes)).is<NdArray>();
  typeOf(parse(bytes).data.length).is<number>();
  typeOf(parse(bytes.buffer, {})).is<NdArray>();
  typeOf(parse(bytes, { name: 'x', slice: '1:' })).is<NdArray>();
  typeOf(parseAll(bytes)).is<Map<string, NdArray>>();
  typeOf(
    await load('x.npy', { onProgress: ({ done }) => typeOf(done).is<number>() }),
  ).is<NdArray>();
  typeOf(await loadAll(new Blob(), { limits: { rank: 4 }, fetch })).is<Map<string, NdArray>>();
  await load(await fetch('x.npy'));
  await load(new URL('x.npy', import.meta.url), { signal: AbortSignal.timeout(1) });
}

export function dtypeNarrowsData(array: NdArray) {
  // @ts-expect-error: the type of `data` is not known yet
  array.data.subarray(1);
  if (array.dtype === 'float32') typeOf(array.data).is<Float32Array<ArrayBuffer>>();
  if (array.dtype === 'float16') typeOf(array.data).is<Float32Array<ArrayBuffer>>();
  if (array.dtype === 'int64') typeOf(array.data).is<BigInt64Array<ArrayBuffer>>();
  if (array.dtype === 'bool') typeOf(array.data).is<Uint8Array<ArrayBuffer>>();
  if (array.dtype === 'datetime64[ns]') typeOf(array.data).is<BigInt64Array<ArrayBuffer>>();
  if (array.dtype === 'U5') typeOf(array.data).is<string[]>();
  if (array.dtype === 'S5') typeOf(array.data).is<Uint8Array<ArrayBuffer>>();
  if (array.dtype === 'object') typeOf(array.data).is<PyValue[]>();
  if (array.dtype === 'record') typeOf(array.fields).is<Field[]>();
  const { dtype, data } = parse(bytes);
  if (dtype === 'uint16') typeOf(data).is<Uint16Array<ArrayBuffer>>();
}

export async function optionsNarrowTheResult(array: NdArray) {
  typeOf(parse(bytes, { dtype: 'float32' }).data).is<Float32Array<ArrayBuffer>>();
  typeOf(parse(bytes, { dtype: 'float16', bits: false }).data).is<Float32Array<ArrayBuffer>>();
  typeOf(parse(bytes, { dtype: flag ? 'int8' : 'uint8' }).data).is<
    Int8Array<ArrayBuffer> | Uint8Array<ArrayBuffer>
  >();
  typeOf(parse(bytes, { dtype: '<f4' })).is<NdArray>();
  // Among several arrays, those of another kind keep their types.
  typeOf(parseAll(bytes, { dtype: 'float64' })).is<Map<string, NdArray>>();
  typeOf((await load('x.npy', { name: 'x', dtype: 'int32' })).data).is<Int32Array<ArrayBuffer>>();
  typeOf(astype(array, 'uint8').data).is<Uint8Array<ArrayBuffer>>();
  typeOf(reshape(astype(array, 'uint8'), [-1]).data).is<Uint8Array<ArrayBuffer>>();

  typeOf(parse(bytes, { dtype: 'float16', bits: true }).data).is<Uint16Array<ArrayBuffer>>();
  typeOf(parse(bytes, { dtype: 'float8_e5m2', bits: true }).data).is<Uint8Array<ArrayBuffer>>();
  typeOf(parse(bytes, { dtype: 'float32', bits: true }).data).is<Float32Array<ArrayBuffer>>();
  typeOf(parse(bytes, { dtype: 'float16', bits: flag }).data).is<
    Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>
  >();
  const stored = parse(bytes, { bits: true });
  if (stored.dtype === 'bfloat16') typeOf(stored.data).is<Uint16Array<ArrayBuffer>>();

  await using file = await open('x.npz');
  typeOf((await file.read({ dtype: 'int16' })).data).is<Int16Array<ArrayBuffer>>();
  for await (const batch of file.batches({ rows: 2, dtype: 'float32' }))
    typeOf(batch.data).is<Float32Array<ArrayBuffer>>();

  await using halves = await open('x.npz', { dtype: 'float16', bits: true });
  typeOf((await halves.read()).data).is<Uint16Array<ArrayBuffer>>();
  typeOf((await halves.read({ bits: false })).data).is<Float32Array<ArrayBuffer>>();
  return [file, halves] satisfies ArrayFile[];
}

interface ReadsAName {
  name: string;
}

export async function optionsInVariables(
  options: ReadOptions,
  named: ReadsAName,
  maybe?: ReadOptions,
) {
  typeOf(parse(bytes, options)).is<AnyArray>();
  typeOf(await load('x.npy', maybe)).is<AnyArray>();
  const file: ArrayFile = await open('x.npz', { verify: false });
  typeOf(await file.read(options)).is<AnyArray>();
  typeOf(parse(bytes, named)).is<NdArray>();
  typeOf(parse(bytes, { ...options, dtype: 'float64' }).data).is<Float64Array<ArrayBuffer>>();
}

export async function mistakes() {
  // @ts-expect-error: a misspelt option
  parse(bytes, { dytpe: 'float32' });
  // @ts-expect-error: a misspelt option beside a real one
  await load('x.npy', { name: 'x', slices: '1:' });
  // @ts-expect-error: a misspelt limit
  parse(bytes, { limits: { rank: 4, member: 1 } });
  // @ts-expect-error: an order that only writing has
  parse(bytes, { order: 'F' });
  // @ts-expect-error: a path, where bytes are needed
  parse('x.npy');
  // @ts-expect-error: a misspelt option
  await open('x.npy', { verfy: false });
  // @ts-expect-error: a misspelt option
  encode([1], { compressed: true });
}

export async function writing(array: AnyArray, handle: FileSystemFileHandle) {
  await save(handle, await load(handle));
  await append(handle, array);
  new Blob([encode(array)]);
  encode({ data: new Float32Array(6), shape: [2, 3] });
  encode({ x: new Int8Array(2), y: [[1], [2]], z: array }, { compress: true });
  await save(new WritableStream(), parseAll(bytes));
  await append('x.npy', field(array, 'x'));
  await convert('x.npz', 'x.safetensors', { dtype: 'float16', include: /^w/ });
  await using writer = await createWriter('x.npy');
  await writer.write(array);
  return [toList(array), format(array)];
}

export async function helpers(array: NdArray, name: string) {
  new Blob([parse(bytes, { dtype: 'float32' }).data, astype(array, 'datetime64[ms]').data]);
  typeOf(parseText('1 2').data).is<Float64Array<ArrayBuffer>>();
  typeOf(parseText('1 2', { dtype: 'int8' }).data).is<Int8Array<ArrayBuffer>>();
  typeOf(field(array, 'x', { dtype: 'float32' }).data).is<Float32Array<ArrayBuffer>>();
  typeOf(field(array, 'x')).is<NdArray>();
  typeOf(field(array, 'x', { overflow: 'saturate' })).is<NdArray>();
  typeOf(astype(array, 'U').data).is<string[]>();
  typeOf(astype(array, name)).is<NdArray>();
  typeOf(transpose(astype(array, 'int8')).data).is<Int8Array<ArrayBuffer>>();
  typeOf(stats(array)).is<Stats>();
  typeOf(stats(array, { axis: [0, 1] })).is<AxisStats>();
  typeOf(await loadStats('x.csv', { perColumn: true })).is<Map<string, Stats>>();
  await save('x.npy', [{ when: new Date(), value: null }]);
  return [array].map(toList);
}

export async function dtypes(array: NdArray, name: string) {
  for (const dtype of ['<f4', 'M8[15ms]', 'U12', 'double', '?'] as const) astype(array, dtype);
  parse(bytes, { dtype: array.dtype, storedAs: name });
  await save('x.npy', { data: bytes, dtype: name }, { dtype: name });
  await save('x.npz', { array, dtype: [1], raw: { data: bytes, dtype: 'S2' } }, { dtype: '>f2' });
  await convert('x.npz', 'y.npz', { dtype: { '*.weight': 'bfloat16' }, rename: (old) => old });
  // @ts-expect-error: misspelt
  parse(bytes, { dtype: 'flaot32' });
  // @ts-expect-error: misspelt
  await load('x.bin', { storedAs: 'f3' });
  // @ts-expect-error: misspelt
  astype(array, 'datetime64[sec]');
  // @ts-expect-error: misspelt
  field(array, 'x', { dtype: 'flaot32' });
  // @ts-expect-error: misspelt
  await save('x.npy', array, { dtype: 'flaot32' });
  // @ts-expect-error: misspelt
  encode({ data: bytes, dtype: 'unit8' });
  // @ts-expect-error: misspelt
  encode({ x: { data: bytes, dtype: 'unit8' } });
  // @ts-expect-error: misspelt
  await convert('x.npz', 'y.npz', { dtype: { '*.weight': 'bflaot16' } });
}

export function errors(error: unknown) {
  if (error instanceof NpyError) typeOf(error.code).is<ErrorCode>();
}
