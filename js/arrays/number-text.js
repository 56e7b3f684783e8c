// Numbers as Python's str() gives NumPy's and ml_dtypes' scalars.
/** @import { Complex } from '../index.js' */

/** @typedef {{ mantissaBits: number, minExponent: number, exponentFrom: number }} FloatType */

const FLOAT32 = { mantissaBits: 23, minExponent: -126, exponentFrom: 1e6 };
const FLOAT64 = { mantissaBits: 52, minExponent: -1022, exponentFrom: 1e16 };

/** NumPy's own floats. `exponentFrom` is the least that it prints with an exponent. @type {Record<string, FloatType>} */
const FLOAT_TYPES = {
  float16: { mantissaBits: 10, minExponent: -14, exponentFrom: 1e3 },
  float32: FLOAT32,
  complex64: FLOAT32,
  float64: FLOAT64,
  complex128: FLOAT64,
};

/** ml_dtypes prints as C's %g does. */
const OTHER_DIGITS = 6;

/**
 * The two multiples of 10^power around a value: the nearer first, or the even one on a tie.
 * @type {(value: number, power: number) => number[]}
 */
function multiplesAround(value, power) {
  const scaled = power < 0 ? value * 10 ** -power : value / 10 ** power;
  const low = Math.floor(scaled);
  const isLowNearer = scaled - low === 0.5 ? low % 2 === 0 : scaled - low < 0.5;
  return (isLowNearer ? [low, low + 1] : [low + 1, low]).map((count) =>
    Math.abs(power) > 22
      ? +`${count}e${power}`
      : power < 0
        ? count / 10 ** -power
        : count * 10 ** power,
  );
}

/**
 * The decimal with the fewest digits that rounds to a positive value of a type narrower than a double.
 * @type {(value: number, type: FloatType) => number}
 */
function shortest(value, { mantissaBits, minExponent }) {
  const exponent = Math.max(Math.floor(Math.log2(value)), minExponent);
  const step = 2 ** (exponent - mantissaBits);
  // Below a power of two, the floats are twice as close.
  const low = value - step / (value === 2 ** exponent && exponent > minExponent ? 4 : 2);
  const high = value + step / 2;
  const winsTies = (value / step) % 2 === 0;
  /** @param {number} decimal */
  const roundsBack = (decimal) =>
    winsTies ? decimal >= low && decimal <= high : decimal > low && decimal < high;
  for (let power = Math.floor(Math.log10(step)) + 1; ; power--) {
    const decimal = multiplesAround(value, power).find(roundsBack);
    if (decimal !== undefined) return decimal;
  }
}

/**
 * @param {number} value
 * @param {string} dtype
 * @param {string} [point] what follows a whole number in one of NumPy's own types
 */
export function floatText(value, dtype, point = '.0') {
  if (Number.isNaN(value)) return 'nan';
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}inf`;
  const type = FLOAT_TYPES[dtype];
  let decimal = size;
  if (size && !type)
    [decimal] = multiplesAround(size, Math.floor(Math.log10(size)) + 1 - OTHER_DIGITS);
  else if (size && type !== FLOAT64) decimal = shortest(size, type);
  if (size && (size < 1e-4 || size >= (type?.exponentFrom ?? 10 ** OTHER_DIGITS)))
    return sign + decimal.toExponential().replace(/[+-](?=\d$)/, '$&0');
  return `${sign}${decimal}${type && Number.isInteger(decimal) ? point : ''}`;
}

/** @type {(value: Complex, dtype: string) => string} */
export function complexText({ re, im }, dtype) {
  const [real, imaginary] = [re, im].map((part) => floatText(part, dtype, ''));
  return Object.is(re, 0) ? `${imaginary}j` : `(${real}${imaginary.replace(/^(?!-)/, '+')}j)`;
}
