// Our results in the JSON that tests/oracle/canonical.py gives for NumPy's.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { open } from 'npy-wasm';

const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

export const digest = (view) =>
  view.byteLength <= 32
    ? bytesOf(view).toString('hex')
    : createHash('sha256').update(bytesOf(view)).digest('hex').slice(0, 32);

/** Small floats must have been read with `bits`. */
export function describe(value, parents = []) {
  if (parents.includes(value)) return { cycle: parents.length - parents.indexOf(value) };
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  if (typeof value === 'bigint') return { bigint: `${value}` };
  if (typeof value === 'number')
    return { number: Number.isNaN(value) ? 'nan' : digest(Float64Array.of(value)) };
  if (value instanceof Uint8Array) return { bytes: digest(value) };
  if ('re' in value) return { complex: [describe(value.re), describe(value.im)] };

  const each = (items) => [...items].map((item) => describe(item, [...parents, value]));
  if (Array.isArray(value)) return each(value);
  if (value instanceof Set) return { set: each(value) };
  if (value instanceof Map) return { dict: [...value].map(each) };
  if ('pyClass' in value)
    return {
      pyClass: value.pyClass,
      args: value.args && each(value.args),
      state: each([value.state])[0],
    };

  const { dtype, shape, fields, order } = value;
  assert.equal(order, 'C');
  const data =
    dtype === 'object'
      ? each(value.data)
      : digest(dtype[0] === 'U' ? Buffer.from(value.data.join('\0|'), 'utf16le') : value.data);
  return { dtype, shape, ...(fields && { fields }), data };
}

/** Python's sets have no order. */
const sortSets = (described) =>
  JSON.parse(JSON.stringify(described), (key, value) =>
    key === 'set' ? value.map((item) => JSON.stringify(item)).sort() : value,
  );

export function assertAgrees(described, expected, message) {
  try {
    assert.deepEqual(sortSets(described), sortSets(expected));
  } catch (error) {
    if (message) error.message = `${message}\n${error.message}`;
    throw error;
  }
}

export const describeAll = (arrays) => [...arrays].map(([name, array]) => [name, describe(array)]);

const ROUNDED = { float128: 'float64', complex256: 'complex128' };

export async function describeFile(source) {
  const file = await open(source, { bits: true });
  try {
    const described = [];
    for (const name of file.names) {
      const { dtype } = await file.info(name);
      described.push([name, describe(await file.read({ name, dtype: ROUNDED[dtype] }))]);
    }
    return described;
  } finally {
    await file.close();
  }
}
