// Writes the smallest useful ONNX models. The field numbers are those of onnx.proto.

const varint = (value) => (value < 128 ? [value] : [128 | (value & 127), ...varint(value >> 7)]);

/** A protocol buffer field that holds a number, a string or a message made of fields. */
function field(number, value) {
  if (typeof value === 'number') return [...varint(number << 3), ...varint(value)];
  const bytes = typeof value === 'string' ? [...Buffer.from(value)] : value.flat();
  return [...varint((number << 3) | 2), ...varint(bytes.length), ...bytes];
}

const ELEMENT_TYPES = { float32: 1, float16: 10 };

/** y = x + x, for an `x` of any shape. */
export function doublingModel(dtype) {
  const tensorType = field(1, [field(1, ELEMENT_TYPES[dtype])]);
  const valueInfo = (name) => [field(1, name), field(2, [tensorType])];
  const node = [field(1, 'x'), field(1, 'x'), field(2, 'y'), field(4, 'Add')];
  const graph = [
    field(1, node),
    field(2, 'double'),
    field(11, valueInfo('x')),
    field(12, valueInfo('y')),
  ];
  const [irVersion, operatorSet] = [field(1, 8), field(8, [field(2, 17)])];
  return Uint8Array.from([irVersion, field(7, graph), operatorSet].flat());
}
