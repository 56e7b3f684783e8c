// How names, numbers and tables look.

const INVISIBLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u30fc\uff01-\uff60]/u;

/**
 * Text that a terminal will only display. The escapes are also valid in JSON.
 * @param {string} text
 */
export const inert = (text) =>
  text.replace(
    INVISIBLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** How many columns a terminal gives to inert text. @param {string} text */
export function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text)
    width += /\p{M}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return width;
}

/** A longer cell pushes the rest of its row along, and leaves the other rows alone. */
const MAX_COLUMN = 80;

/**
 * @param {string[][]} rows
 * @param {number} textColumns how many are aligned left; the rest hold numbers
 */
export function table(rows, textColumns) {
  const widths = rows[0].map((_, i) =>
    rows.reduce(
      (most, row) => Math.max(most, Math.min(MAX_COLUMN, widthOf(inert(row[i] ?? '')))),
      0,
    ),
  );
  return rows.map((row) =>
    row
      .map(inert)
      .map((text, i) => {
        const padding = ' '.repeat(Math.max(0, widths[i] - widthOf(text)));
        return i < textColumns ? text + padding : padding + text;
      })
      .join('  ')
      .trimEnd(),
  );
}

/** @param {number} count */
export const showCount = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${showCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} bytes */
export function showBytes(bytes) {
  const units = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];
  let unit = 0;
  for (; bytes >= 999.95 && unit < units.length - 1; unit++) bytes /= 1000;
  return `${unit ? bytes.toFixed(1) : bytes} ${units[unit]}`;
}

/** @param {ReadonlyArray<number>} shape */
export const showShape = (shape) => `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;

/**
 * Whole numbers are never rounded.
 * @param {number | bigint} value
 * @param {number} [digits] significant ones
 */
export function showNumber(value, digits = 6) {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size < 1e-4 || size >= 10 ** digits ? rounded.toExponential() : String(rounded);
}

/**
 * What a JSON number cannot hold becomes a string: NaN, infinities and integers beyond 2^53.
 * @param {unknown} result
 */
export const toJson = (result) =>
  JSON.stringify(result, (_, value) => {
    if (typeof value === 'bigint')
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
    return ArrayBuffer.isView(value) ? [.../** @type {Uint8Array} */ (value)] : value;
  });

const MAX_LISTED = 12;
const MAX_TEXT = 200;

/** @param {string} text */
export const cutShort = (text) => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}...` : text);

/**
 * The first few items, and how many more there are.
 * @type {<T>(items: ReadonlyArray<T>, show?: (item: T) => string) => string}
 */
export const listed = (items, show = (item) => cutShort(String(item))) =>
  items.slice(0, MAX_LISTED).map(show).join(', ') +
  (items.length > MAX_LISTED ? `, and ${showCount(items.length - MAX_LISTED)} more` : '');
