// Just enough of a pickle writer to make object arrays, as `np.save` does.

const ascii = (text) => Buffer.from(text, 'latin1');
const length = (count) => Buffer.from(new Uint32Array([count]).buffer);
const join = (...parts) =>
  Buffer.concat(parts.flat().map((part) => (typeof part === 'string' ? ascii(part) : part)));
const tuple = (...items) => join('(', items, 't');

function ndarray(shape, type, data) {
  const order = type === 'O8' ? '|' : '<';
  const state = tuple(...[3, order, null, null, null, -1, -1, type === 'O8' ? 63 : 0].map(pickled));
  const dtype = join(
    'cnumpy\ndtype\n',
    tuple(...[type, false, true].map(pickled)),
    'R',
    state,
    'b',
  );
  const empty = join(
    'cnumpy.core.multiarray\n_reconstruct\n',
    tuple(ascii('cnumpy\nndarray\n'), tuple(pickled(0)), ascii('C\x01b')),
    'R',
  );
  return join(
    empty,
    tuple(pickled(1), tuple(...shape.map(pickled)), dtype, pickled(false), data),
    'b',
  );
}

function pickled(value) {
  if (value === null) return ascii('N');
  if (typeof value === 'boolean') return ascii(value ? '\x88' : '\x89');
  if (Number.isInteger(value)) return join('J', length(value));
  if (typeof value === 'number')
    return join('G', Buffer.from(new Float64Array([value]).buffer).reverse());
  if (typeof value === 'string')
    return join('X', length(Buffer.byteLength(value)), Buffer.from(value));
  if (value instanceof Float32Array)
    return ndarray(
      [value.length],
      'f4',
      join('B', length(value.byteLength), Buffer.from(value.buffer)),
    );
  if (Array.isArray(value)) return join('](', value.map(pickled), 'e');
  return join('}(', Object.entries(value).flat().map(pickled), 'u');
}

/** A .npy of Python values. Objects become dicts. With `isScalar`, the one value is a 0-d array. */
export function objectNpy(values, isScalar = false) {
  const header = `{'descr': '|O', 'fortran_order': False, 'shape': (${isScalar ? '' : `${values.length},`}), }`;
  return join(
    '\x93NUMPY\x01\x00\x76\x00',
    `${header.padEnd(117)}\n\x80\x03`,
    ndarray(isScalar ? [] : [values.length], 'O8', pickled(values)),
    '.',
  );
}
