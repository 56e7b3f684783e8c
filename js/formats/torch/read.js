// Reads what torch.save and torch.jit.save write, as tensors by dotted name.
/** @import { ByteSource, Container, Cursor, Reader, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Outline, Walk } from '../pickle/file-wasm.js' */
/** @import { ZipFile } from '../zip/read.js' */
import '../core.js';
import { NpyError, quote } from '../../base/errors.js';
import { cursorOf, readExactly, truncated } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { refuseForeignFile } from '../foreign.js';
import { containerOf } from '../pickle/contents.js';
import { walkPickle } from '../pickle/file-wasm.js';
import { checkPickleSize } from '../pickle/objects.js';
import { openPickleFile } from '../pickle/read.js';
import { heldStore } from '../pickle/tensor-member.js';
import { listTrailingData } from '../pickle/trailing-data.js';
import { ZipStorages } from './storages.js';

const TAR_BLOCK_BYTES = 512;

/** The forms that are not read, by a file that only they have. */
const OTHER_FORMS = {
  'model.json': 'the model.json form of TorchScript, from PyTorch 1.0 to 1.2',
  archive_format: 'a .pt2 archive from torch.export',
  '.data/extern_modules': 'a torch.package archive',
};

/** @type {(form: string) => never} */
function refuse(form) {
  throw new NpyError('unsupported', `this is ${form}, which is not read`, {
    hint: 'save its state_dict with torch.save',
  });
}

/**
 * The record says "little" or "big", so its size tells which, with no request for it.
 * @param {ZipFile | undefined} record
 */
function isBigEndian(record) {
  if (!record || record.size === 'little'.length) return false;
  if (record.size === 'big'.length) return true;
  throw new NpyError('format', 'the byte order is neither "little" nor "big"');
}

/** @type {(file: ZipFile, prefix: string, job: Job) => Task<{ outline: Outline, listing: Walk }>} */
function* readRecord(file, prefix, job) {
  checkPickleSize(file.size, job);
  job.budget.charge(file.size);
  const cursor = yield* file.open(job, 'whole');
  cursor.expectWhole?.();
  const bytes = (yield* readExactly(cursor, 0, file.size)).slice();
  if (cursor.verify) yield* cursor.verify();
  const outline = {
    bytes,
    known: 0,
    fileSize: file.size,
    dialect: /** @type {const} */ ('torch'),
    prefix,
  };
  const listing = walkPickle(outline, 'listing', job).walk ?? truncated(file.size + 1);
  return { outline, listing };
}

/** @type {(pickle: { outline: Outline, listing: Walk }, zip: ZipStorages, job: Job) => ReturnType<typeof containerOf>} */
const openRecord = (pickle, zip, job) =>
  containerOf('torch', pickle, { ...heldStore(pickle.outline.bytes), zip }, job);

/** @type {(archive: ZipFile[] & { endOffset?: number }, source: ByteSource, job: Job) => Task<Container>} */
function* openArchive(archive, source, job) {
  // Every record is in one folder, which may have any name.
  const [pickle, secondPickle] = archive.filter(({ name }) => /^[^/]+\/data\.pkl$/.test(name));
  if (secondPickle)
    throw new NpyError(
      'unsupported',
      `this zip has several unzipped checkpoints, such as ${quote(pickle.name)} and ${quote(secondPickle.name)}`,
      { hint: 'unzip it, and zip each directory separately' },
    );
  const folder = `${(pickle ?? archive.at(0))?.name.split('/')[0]}/`;
  /** @type {Map<string, ZipFile>} */
  const records = new Map();
  for (const file of archive) {
    file.zeroMeansNoCrc = true;
    if (file.name.startsWith(folder)) records.set(file.name.slice(folder.length), file);
  }
  if (!pickle) {
    for (const [record, form] of Object.entries(OTHER_FORMS)) if (records.has(record)) refuse(form);
    throw new NpyError('format', 'this zip has no data.pkl, so PyTorch did not save it');
  }
  const bigEndian = isBigEndian(records.get('byteorder'));
  const data = yield* readRecord(pickle, '', job);
  yield* listTrailingData(data.listing, cursorOf(source, job), archive.endOffset ?? source.size);
  const dataStorages = new ZipStorages(records, 'data', bigEndian);
  const container = yield* openRecord(data, dataStorages, job);
  container.otherZipFiles = archive.filter(
    (file) => file !== pickle && !dataStorages.usedFiles.has(file),
  );

  // A frozen or traced TorchScript model keeps tensors here, with numbers for names.
  const constants = records.get('constants.pkl');
  if (!constants || ![...records.keys()].some((name) => name.startsWith('constants/')))
    return container;
  const storages = new ZipStorages(records, 'constants', bigEndian);
  const more = yield* openRecord(yield* readRecord(constants, 'CONSTANTS', job), storages, job);
  for (const [name, member] of more.members)
    if (!container.members.has(name)) container.members.set(name, member);
  return {
    ...container,
    *readGraph(graphJob) {
      const graphs = [yield* container.readGraph(graphJob), yield* more.readGraph(graphJob)];
      const tensors = new Map(graphs.flatMap((graph) => [...graph.tensors]));
      return {
        root: new Map([
          ['', graphs[0].root],
          ['CONSTANTS', graphs[1].root],
        ]),
        tensors,
      };
    },
  };
}

/**
 * PyTorch's tar form starts with one of its own records, perhaps after a PAX header.
 * @type {(cursor: Cursor) => Task<never>}
 */
function* rejectTar(cursor) {
  const start = String.fromCharCode(...(yield* cursor.read(0, 3 * TAR_BLOCK_BYTES)));
  const header = start.startsWith('././@PaxHeader') ? start.slice(2 * TAR_BLOCK_BYTES) : start;
  if (!/^(sys_info|storages|pickle|tensors)\0/.test(header)) refuseForeignFile(start);
  refuse("PyTorch's tar form, from early 2017");
}

/** @type {Reader['open']} */
export function* open(source, job, { archive }) {
  if (archive) return yield* openArchive(archive, source, job);
  const cursor = cursorOf(source, job);
  const [first] = yield* cursor.read(0, 1);
  // A pickle starts with its protocol, or else with the magic number, as a LONG.
  if (first !== 0x80 && first !== 'L'.charCodeAt(0)) yield* rejectTar(cursor);
  return yield* openPickleFile(yield* seekable(source, job), 'torch', job);
}
