// The type that arrays have once they are joined, as `np.result_type` gives it.
/** @import { Dtype } from '../../internal.js' */
import { isNumeric, isTime } from '../../arrays/item-form.js';
import { signature } from '../../engine/write/more-rows.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { numpyDtype } from './plan.js';

const NUMBERS =
  'uint8 int8 uint16 int16 uint32 int32 uint64 int64 float16 float32 float64 complex64 complex128'.split(
    ' ',
  );
/** From the coarsest. Years and months are no whole number of the others, except as dates. */
const UNITS = 'Y M W D h m s ms us ns ps fs as'.split(' ');

/** @param {Dtype} dtype */
const partSize = ({ kind, itemSize }) => (kind === 'complex' ? itemSize / 2 : itemSize);

/** NumPy's safe casts, which count 64-bit integers as fitting float64. @type {(from: Dtype, to: Dtype) => boolean} */
function isSafe(from, to) {
  if (from.kind === 'bool' || from.name === to.name) return true;
  if (from.kind !== 'integer')
    return (to.kind === 'complex' || to.kind === from.kind) && partSize(to) >= partSize(from);
  if (to.kind !== 'integer') return partSize(to) >= Math.min(8, 2 * from.itemSize);
  return to.itemSize > from.itemSize && (from.name.startsWith('u') || !to.name.startsWith('u'));
}

/** @type {(a: Dtype, b: Dtype) => Dtype | undefined} */
function finerTime(a, b) {
  const [coarse, fine] = [a, b]
    .map(({ name }) => UNITS.indexOf(name.slice(name.indexOf('[') + 1, -1)))
    .sort((x, y) => x - y);
  const crossesCalendar = coarse < UNITS.indexOf('W') && fine >= UNITS.indexOf('W');
  if (coarse < 0 || (crossesCalendar && a.kind === 'timedelta')) return undefined;
  return dtypeNamed(`${a.kind}64[${UNITS[fine]}]`);
}

/**
 * @param {Dtype[]} dtypes
 * @returns {Dtype | undefined} undefined if they have no type in common
 */
export function commonDtype(dtypes) {
  const [first] = dtypes;
  if (dtypes.every((dtype) => signature(dtype) === signature(first))) return first;
  if (dtypes.every(isNumeric))
    return NUMBERS.map(dtypeNamed).find((to) =>
      dtypes.every((from) => isSafe(numpyDtype(from), to)),
    );
  if (dtypes.some(({ kind }) => kind !== first.kind)) return undefined;
  if (isTime(first))
    return dtypes.reduce((/** @type {Dtype | undefined} */ a, b) => a && finerTime(a, b), first);
  if (first.kind !== 'unicode' && first.kind !== 'bytes') return undefined;
  return dtypes.reduce((a, b) => (b.itemSize > a.itemSize ? b : a));
}
