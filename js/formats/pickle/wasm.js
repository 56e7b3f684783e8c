// The other half of src/formats/pickle/emit.c.
/** @import { PyInstance, PyValue } from '../../index.js' */
/** @import { Dtype } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Reply } from '../../wasm/instance.js' */
import { heldForm, makeArray } from '../../arrays/item-form.js';
import { dtypeNamed, takeDtype } from '../../wasm/dtype.js';
import { readModule } from '../../wasm/read-module.js';
import { utcOffset } from './time-zones.js';

/**
 * An array inside a pickle. Decoding one takes further calls, so the graph holds an empty object
 * in its place until then.
 * @typedef {object} PickledArray
 * @property {object} placeholder
 * @property {Dtype} dtype
 * @property {number[]} shape
 * @property {boolean} fortran
 * @property {number[]} axisOrder
 * @property {PyValue[] | Uint8Array} items
 */

const INSTANCE_PARTS = /** @type {const} */ (['kwargs', 'items', 'entries']);

/**
 * Each NaN is a key of its own in Python, and all are one key in JS.
 * @type {(collection: Set<unknown> | Map<unknown, unknown>, key: unknown) => unknown}
 */
const toDistinctKey = (collection, key) =>
  Number.isNaN(key) && collection.has(key)
    ? makeArray(Float64Array.of(NaN), [], heldForm(dtypeNamed('float64')))
    : key;

/**
 * Charges the cost that ends the reply, and returns what takes the values before it.
 * @param {Reply} reply
 * @param {Job} job
 * @param {(placeholder: object) => void} [takeTensor]
 */
export function graphReader(reply, job, takeTensor) {
  job.budget.charge(0, reply.heap.words[reply.end - 1]);
  /** Everything that can be referred to again, from 1. @type {any[]} */
  const shared = [null];
  /** @type {Dtype[]} */
  const dtypes = [];
  /** @type {PickledArray[]} */
  const arrays = [];

  /** @type {<T>(value: T) => T} */
  const share = (value) => (shared.push(value), value);
  /** @type {() => any} */
  const take = () => takers[reply.number()]();
  /** A list of the exact length, since one that is grown takes far more room. */
  const newList = () => new Array(reply.number());
  /** @param {PyValue[]} list */
  const fill = (list) => {
    for (let i = 0; i < list.length; i++) list[i] = take();
    return list;
  };

  /** In the order of Tag. A container is shared before it is filled, since it may hold itself. */
  const takers = [
    () => null,
    () => !!reply.number(),
    () => reply.number(),
    () => shared[reply.number()],
    () => share(reply.text()),
    () => {
      const hex = reply.text();
      return share(BigInt.asIntN(4 * hex.length, BigInt(`0x${hex}`)));
    },
    () => share(reply.bytes().slice()),
    () => share({ re: reply.number(), im: reply.number() }),
    () => fill(share(newList())),
    () => {
      const set = share(new Set());
      for (const item of fill(newList())) set.add(toDistinctKey(set, item));
      return set;
    },
    () => {
      const map = share(new Map());
      for (let count = reply.number(); count > 0; count -= 2)
        map.set(toDistinctKey(map, take()), take());
      return map;
    },
    () => Object.assign(share({}), { pyClass: fill(newList()).join('.'), args: null, state: null }),
    () => {
      const instance = share(/** @type {PyInstance} */ ({}));
      Object.assign(instance, { pyClass: take()?.pyClass ?? '', args: take(), state: take() });
      for (const part of INSTANCE_PARTS) {
        const value = take();
        if (value) instance[part] = value;
      }
      return instance;
    },
    () => {
      const placeholder = share(/** @type {{ mask?: Uint8Array }} */ ({}));
      const dtype = dtypes[(reply.number() || dtypes.push(takeDtype(reply))) - 1];
      const [shape, fortran, axisOrder] = [reply.numbers(), !!reply.number(), reply.numbers()];
      if (reply.number()) placeholder.mask = reply.bytes().slice();
      const items = reply.number() ? fill(newList()) : reply.bytes().slice();
      arrays.push({ placeholder, dtype, shape, fortran, axisOrder, items });
      return placeholder;
    },
    () => {
      const form = heldForm(takeDtype(reply));
      const data = BigInt64Array.of((BigInt(reply.number()) << 32n) + BigInt(reply.number()));
      const time = share(makeArray(data, [], form));
      const id = shared.length - 1;
      const [fold, zone] = [!!reply.number(), take()];
      const offset = zone ? utcOffset(zone, data[0], fold) : 0n;
      if (offset === undefined)
        return (shared[id] = { pyClass: 'datetime.datetime', args: [time, zone], state: null });
      data[0] -= offset;
      return time;
    },
    () => {
      const placeholder = share({});
      takeTensor?.(placeholder);
      return placeholder;
    },
  ];
  return { take, arrays };
}

/**
 * @param {Uint8Array} bytes
 * @param {Job} job
 * @returns {{ size: number, root: PyValue, arrays: PickledArray[] } | undefined} undefined if the bytes end first
 */
export function unpickle(bytes, job) {
  const { values, depth } = job.limits;
  const reply = readModule.begin().bytes(bytes).number(values).number(depth).call('unpickle');
  const size = reply.number();
  if (!size) return undefined;
  const { take, arrays } = graphReader(reply, job);
  return { size, root: take(), arrays };
}
