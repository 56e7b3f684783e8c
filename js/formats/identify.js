// Tells a file's format. The evidence, strongest first: the format option, a signature, the
// extension, and last a likeness or else raw bytes.
/** @import { Format } from '../index.js' */
/** @import { Container, FormatRow } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError } from '../base/errors.js';
import { PREFIX } from '../io/cursor.js';
import { refuseForeignFile, refuseForeignZip, rejectForeignFileName } from './foreign.js';
import { FORMATS, FORMAT_NAMES, WRAPPERS, formatOfName } from './table.js';

/** @type {[string, Partial<FormatRow>][]} */
const ROWS = Object.entries({ ...FORMATS, ...WRAPPERS });

/** @type {(evidence: 'signature' | 'likeness', start: string) => string | undefined} */
const findBy = (evidence, start) => ROWS.find(([, row]) => row[evidence]?.test(start))?.[0];

/** @param {Job} job */
const formatOfLabel = ({ label }) => formatOfName(label?.replace(/\.gz$/i, ''));

/**
 * @param {Format} format the caller's
 * @param {string} start
 */
function confirm(format, start) {
  const { signature, inZip, likeness, sharded } = FORMATS[format];
  const signed = findBy('signature', start);
  if (signed && signed !== 'shards') return signed;
  if (sharded && WRAPPERS.shards.likeness.test(start)) return 'shards';
  if (signature || inZip || likeness) refuseForeignFile(start);
  if (!signature && !inZip) return format;
  throw new NpyError('format', `this is not a ${format} file`);
}

/**
 * @param {Uint8Array} prefix
 * @param {Job} job
 * @returns {string} a format or a wrapper
 */
export function identify(prefix, job) {
  const { format, shape, storedAs } = job.options;
  const start = Reflect.apply(String.fromCharCode, null, prefix);
  const isDescribed = shape || storedAs !== undefined;
  if (!start && (format ? format !== 'text' : !isDescribed))
    throw new NpyError('truncated', 'the file is empty');
  if (format) return confirm(format, start);
  if (!isDescribed) rejectForeignFileName(job.label);

  const signed = findBy('signature', start);
  // Raw bytes can look like anything, so with a shape only the longest signatures count.
  if (signed && (!shape || signed === 'npy' || signed === 'shards')) return signed;
  if (!isDescribed) refuseForeignFile(start);
  const named = formatOfLabel(job);
  if (named && FORMATS[named].byExtension) return named;
  const alike = isDescribed ? 'raw' : findBy('likeness', start);
  if (alike) return alike;
  throw new NpyError('format', 'this is not a .npy, .npz, safetensors or model file', {
    hint: "read a table with `format: 'text'` or `parseText()`, and raw bytes with `storedAs`",
  });
}

/**
 * @param {string[]} names of its files
 * @param {Job} job
 * @returns {Format | undefined} undefined for an archive of plain files
 */
export function identifyZip(names, job) {
  const { format } = job.options;
  if (format && FORMATS[format].inZip) return format;
  if (formatOfLabel(job) === 'npz') return 'npz';
  const found = FORMAT_NAMES.find((name) => FORMATS[name].inZip?.(names));
  if (!found) refuseForeignZip(names);
  return found;
}

/**
 * A likeness counts only with the extension, since other bytes may have it by chance.
 * @type {(fileName: string, start: string) => boolean}
 */
function isModelFile(fileName, start) {
  const signed = findBy('signature', start);
  // A checkpoint's first record is its pickle.
  if (signed === 'zip') return start.includes('/data.pkl');
  const row = FORMATS[/** @type {Format} */ (signed ?? formatOfName(fileName))];
  return !!row?.named && !!(signed ?? row.likeness?.test(start));
}

/**
 * Makes it an error to read a checkpoint, a pickle or a model in a plain zip as an array of bytes.
 * The calls that extract, check or compare files still can.
 * @param {Container} container
 */
export function rejectZippedModels({ members }) {
  for (const member of members.values()) {
    const locate = member.locate.bind(member);
    member.locate = function* (job, ...rest) {
      const stored = yield* locate(job, ...rest);
      if (/unpack|verify|Diff/.test(job.operation) || stored.layout.offset) return stored;
      if (isModelFile(member.name, String.fromCharCode(...(yield* stored.cursor.read(0, PREFIX)))))
        throw new NpyError('unsupported', 'this is a model or pickle file inside a zip', {
          hint: 'extract it with `unpack()`',
        });
      return stored;
    };
  }
}
