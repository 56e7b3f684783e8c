// The other half of src/exports/writers.c. The bytes that these return are views of wasm memory.
/** @import { Dtype, Entry } from '../internal.js' */
/** @import { Instance } from './instance.js' */
import embedded from '../../wasm/write.js';
import { putDtype } from './dtype.js';
import { Module } from './runtime.js';

export const writeModule = new Module(embedded);

/** @type {(request: Instance, entry: Pick<Entry, 'dtype' | 'shape' | 'fortran'>) => Instance} */
const putLayout = (request, { dtype, shape, fortran }) =>
  putDtype(request, dtype).numbers(shape).number(fortran);

/** @type {(dtype: Dtype) => string} */
const namesIn = ({ fields = [] }) =>
  fields.map(({ name, title = '', dtype }) => `${name} ${title} ${namesIn(dtype)}`).join(' ');

/**
 * The characters of field names that Python's repr escapes. C has no Unicode tables to tell.
 * @param {Dtype} dtype
 */
const unprintableIn = (dtype) =>
  dtype.fields ? [...new Set(namesIn(dtype).match(/(?![ \p{Cs}])[\p{C}\p{Z}]/gu))].join('') : '';

/** @type {(entry: Pick<Entry, 'dtype' | 'shape' | 'fortran'>, exactSize: number) => Instance} */
const beginNpyHeader = (entry, exactSize) =>
  putLayout(writeModule.begin(), entry).text(unprintableIn(entry.dtype)).number(exactSize);

/**
 * @param {Pick<Entry, 'dtype' | 'shape' | 'fortran'>} entry
 * @param {number} [exactSize] to replace a header in place. The result is empty if it does not fit.
 */
export const formatNpyHeader = (entry, exactSize = 0) =>
  beginNpyHeader(entry, exactSize).call('npy_header').bytes();

/**
 * @param {Entry[]} entries
 * @param {[string, string][] | undefined} metadata
 */
export function formatSafetensorsHeader(entries, metadata) {
  const request = writeModule.begin().number(entries.length);
  for (const entry of entries) putLayout(request.text(entry.name), entry);
  request.number(!!metadata).number(2 * (metadata?.length ?? 0));
  for (const [key, value] of metadata ?? []) request.text(key).text(value);
  const reply = request.call('safetensors_header');
  return { header: reply.bytes(), ordered: entries.map(() => entries[reply.number()]) };
}

/**
 * @typedef {object} ZipRecord
 * @property {string} fileName
 * @property {number} offset
 * @property {boolean} deflated
 * @property {boolean} hasDescriptor whether the CRC and sizes follow the data
 * @property {number} maxSize the most that either size can come to
 * @property {number} crc
 * @property {number} storedSize
 * @property {number} size
 */

/** @param {ZipRecord} record */
export function formatZipRecords(record) {
  const request = writeModule.begin().text(record.fileName).number(record.offset);
  request.number(record.deflated).number(record.hasDescriptor).number(record.maxSize);
  const reply = request
    .number(record.crc)
    .number(record.storedSize)
    .number(record.size)
    .call('zip_records');
  return { local: reply.bytes(), descriptor: reply.bytes(), central: reply.bytes() };
}

/** @param {import('../formats/zip/wasm.js').ZipDirectory} directory */
export function formatZipEnd({ offset, size, count, comment }) {
  return writeModule
    .begin()
    .number(offset)
    .number(size)
    .number(count)
    .bytes(comment)
    .call('zip_end')
    .bytes();
}

/**
 * @param {number} first
 * @param {number} second
 * @param {number} secondLength
 */
export function combineCrcs(first, second, secondLength) {
  return writeModule
    .begin()
    .number(first)
    .number(second)
    .number(secondLength)
    .call('combine_crcs')
    .number();
}
