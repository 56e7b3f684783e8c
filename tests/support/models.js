// Builds GGUF and ONNX files, sound or not, from their specifications.

const bytesOf = (part) =>
  ArrayBuffer.isView(part)
    ? Buffer.from(part.buffer, part.byteOffset, part.byteLength)
    : Buffer.from(part);
const join = (parts) => Buffer.concat(parts.map(bytesOf));

/** By GGUF's ids. Strings and arrays have no typed array. */
const VALUE_TYPES = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  bool: Uint8Array,
  string: undefined,
  array: undefined,
  u64: BigUint64Array,
  i64: BigInt64Array,
  f64: Float64Array,
};

/**
 * An entry is [key, type, value], and an array's value is [type, items]. A tensor is
 * { name, shape, type, data }, with NumPy's shape, and may give its `offset`.
 */
export function gguf({ entries = [], tensors = [], version = 3, bigEndian, alignment = 32 }) {
  const idOf = (type) => value('u32', Object.keys(VALUE_TYPES).indexOf(type));
  function value(type, item) {
    if (type === 'string') return join([value('u64', bytesOf(item).length), item]);
    if (type === 'array') {
      const [itemType, items] = item;
      const values = items.map((each) => value(itemType, each));
      return join([idOf(itemType), value('u64', items.length), ...values]);
    }
    const bytes = bytesOf(VALUE_TYPES[type].of(/[ui]64/.test(type) ? BigInt(item) : item));
    return bigEndian ? bytes.reverse() : bytes;
  }
  const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / alignment) * alignment);
  const data = tensors.map((tensor) => padded(bytesOf(tensor.data)));
  const header = join([
    'GGUF',
    value('u32', version),
    value('u64', tensors.length),
    value('u64', entries.length),
    ...entries.flatMap(([key, type, item]) => [
      value('string', key),
      idOf(type),
      value(type, item),
    ]),
    ...tensors.flatMap(({ name, shape, type, offset }, i) => [
      value('string', name),
      value('u32', shape.length),
      ...shape.toReversed().map((length) => value('u64', length)),
      value('u32', type),
      value('u64', offset ?? join(data.slice(0, i)).length),
    ]),
  ]);
  return join([padded(header), ...data]);
}

export function varint(number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

/** A protobuf field: a varint for a number, and otherwise the parts' bytes after their length. */
export function field(number, ...parts) {
  if (['number', 'bigint'].includes(typeof parts[0]))
    return join([varint(number * 8), varint(parts[0])]);
  const body = join(parts);
  return join([varint(number * 8 + 2), varint(body.length), body]);
}

export const packed = (number, values) => field(number, Buffer.concat(values.map(varint)));
export const floatField = (number, value) => join([varint(number * 8 + 5), Float32Array.of(value)]);

/** The fields of a TensorProto. */
export const tensor = (name, type, shape, ...data) =>
  join([...shape.map((length) => field(1, length)), field(2, type), field(8, name), ...data]);
export const initializer = (...args) => field(5, tensor(...args));
export const external = (entries) =>
  join([
    ...Object.entries(entries).map(([key, text]) => field(13, field(1, key), field(2, `${text}`))),
    field(14, 1),
  ]);
export const attribute = (name, ...fields) => field(5, field(1, name), ...fields);
export const node = (operator, output, ...attributes) =>
  field(1, field(2, output), field(4, operator), ...attributes);
export const onnx = (...graph) => join([field(1, 10), field(7, ...graph)]);

/** A source that counts the bytes that are read from it. */
export function counted(bytes) {
  const source = {
    read: 0,
    byteLength: bytes.length,
    slice: (start, end) => ((source.read += end - start), bytes.subarray(start, end)),
  };
  return source;
}
