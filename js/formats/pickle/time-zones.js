// Finds the instant that a clock time stands for, in a pickled tzinfo.

const DAY = 864e5;

/** By lower-case name, of which the runtime knows a few hundred. @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/**
 * The offset of a zone in the runtime's database, in milliseconds. As in Python, a time that is
 * repeated or skipped has the offset from before the change, unless `fold` is set.
 * Temporal would do this, but WebKit 2.50 lacks it.
 * @param {Intl.DateTimeFormat} format
 * @param {number} clock in milliseconds
 * @param {boolean} fold
 */
function namedOffset(format, clock, fold) {
  /** @param {number} instant */
  const offsetAt = (instant) => {
    const [, sign, h = 0, m = 0, s = 0] =
      /GMT(.)?(\d+)?:?(\d+)?:?(\d+)?/.exec(format.format(instant)) ?? [];
    return (sign === '+' ? 1000 : -1000) * (3600 * +h + 60 * +m + +s);
  };
  const [first, second] = (fold ? [DAY, -DAY] : [-DAY, DAY]).map((step) => offsetAt(clock + step));
  return first === second ||
    offsetAt(clock - first) === first ||
    offsetAt(clock - second) !== second
    ? first
    : second;
}

/**
 * How far a zone's clocks are ahead of UTC, in microseconds. Undefined if the zone is unknown.
 * @param {any} zone a tzinfo of the standard library, pytz or dateutil
 * @param {bigint} clock in microseconds
 * @param {boolean} fold
 * @returns {bigint | undefined}
 */
export function utcOffset(zone, clock, fold) {
  const { pyClass, args, state } = zone;
  const [first, second] = Array.isArray(args) ? args : [];
  if (/^(pytz\._UTC|dateutil.*\.tzutc)$/.test(pyClass)) return 0n;
  const delta = pyClass === 'datetime.timezone' ? first : state?.get?.('_offset');
  if (delta?.dtype === 'timedelta64[us]') return delta.data?.[0];
  const seconds = pyClass === 'pytz.FixedOffset' ? 60 * first : pyClass === 'pytz._p' && second;
  if (Number.isInteger(seconds)) return BigInt(seconds) * 1000000n;
  // dateutil has the path of the zone's file, and the others its name.
  const name = first ?? second;
  if (typeof name !== 'string' || !/^(\w+\.getattr|zoneinfo|pytz|dateutil)/.test(pyClass))
    return undefined;
  const timeZone = name.replace(/^\/.*\/zoneinfo\//, '').toLowerCase();
  try {
    const format =
      formats.get(timeZone) ??
      new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    formats.set(timeZone, format);
    return BigInt(1000 * namedOffset(format, Number(clock / 1000n), fold));
  } catch {
    return undefined;
  }
}
