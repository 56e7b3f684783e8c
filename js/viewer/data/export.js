// A slice as a file.
/** @import { NdArray } from '../../index.js' */
/** @import { Dataset, Info, Selection, Task } from '../internal.js' */
import { NpyError, astype, field, fromColumns, toList } from '../../index.js';
import { formatElements } from '../cells.js';
import { formatBytes, formatCount } from '../text.js';
import { saveBlob } from './blob.js';
import { readValues } from './dataset.js';
import { leafFields } from './fields.js';
import { isNumeric, isWhole } from './kinds.js';
import { isRange, product, sizeOf } from './selection.js';

/** A download is built in memory. */
const MAX_BYTES = 2 ** 30;
const MAX_CELLS = 2e7;

/** @type {(found: string, limit: string) => never} */
function refuse(found, limit) {
  throw new NpyError(
    'limit',
    `This slice has ${found}, and a download is limited to ${limit}. Zoom in, or use the npy command.`,
  );
}

/** A masked number becomes NaN. @type {(dataset: Dataset, selection: Selection, task: Task) => Promise<NdArray>} */
async function readSlice(dataset, selection, task) {
  const bytes = sizeOf(selection) * dataset.info.itemSize;
  if (bytes > MAX_BYTES) refuse(formatBytes(bytes), formatBytes(MAX_BYTES));
  const array = await readValues(dataset, selection, task);
  const { info } = dataset;
  if (!array.mask?.some(Boolean) || info.kind === 'object') return array;
  if (!isNumeric(info))
    throw new NpyError('unsupported', 'This slice has masked values, and its type has no NaN.');
  return astype(toList(array), isWhole(info) ? 'float64' : array.dtype);
}

/** @type {(dataset: Dataset, selection: Selection, task: Task) => Promise<Blob>} */
export async function toNpy(dataset, selection, task) {
  const array = await readSlice(dataset, selection, task);
  return saveBlob(array, { ...task, format: 'npy' });
}

/** Python objects as the table spells them, with None left empty. @type {(array: NdArray) => NdArray} */
function spelt(array) {
  if (array.dtype !== 'object') return array;
  const { fields, shape, data, mask } = array;
  if (fields)
    return fromColumns(new Map(fields.map(({ name }) => [name, spelt(field(array, name))])));
  const texts = formatElements(array).map((text, i) => (data[i] === null || mask?.[i] ? '' : text));
  return /** @type {NdArray} */ ({ data: texts, shape });
}

/** @type {(info: Info, selection: Selection) => boolean} */
export const fitsCsv = (info, selection) =>
  selection.filter(isRange).length <= (info.fields ? 1 : 2);

/** @type {(dataset: Dataset, selection: Selection, task: Task) => Promise<Blob>} */
export async function toCsv(dataset, selection, task) {
  const { fields, columns: headings } = dataset.info;
  const width = fields && leafFields(fields).reduce((sum, { shape }) => sum + product(shape), 0);
  const cells = sizeOf(selection) * (width ?? 1);
  if (cells > MAX_CELLS) refuse(`${formatCount(cells)} cells`, formatCount(MAX_CELLS));
  const [, across] = selection.filter(isRange);
  const columns = across && headings?.slice(across.start, across.stop);
  const array = { ...spelt(await readSlice(dataset, selection, task)), columns };
  return saveBlob(array, { ...task, format: 'text', delimiter: ',' });
}
