// Built from js/node.js by `make`. Do not edit.
import {
  listTrailingData,
  openPickleFile
} from "./chunk-TLEEGMJE.js";
import {
  NO_BYTES,
  containerOf,
  heldStore,
  walkPickle
} from "./chunk-4BM5AILP.js";
import {
  NpyError,
  checkPickleSize,
  countOf,
  cursorOf,
  dtypeNamed,
  quote,
  readExactly,
  refuseForeignFile,
  seekable,
  truncated
} from "./chunk-ABFAAXW3.js";

// js/formats/torch/storages.js
var ZipStorages = class {
  /** The storages that have been looked up. @type {Set<ZipFile>} */
  usedFiles = /* @__PURE__ */ new Set();
  #records;
  #folder;
  #bigEndian;
  /** The storages that `#verify` has read, each with the error if it is damaged. @type {Map<ZipFile, NpyError | undefined>} */
  #checkResults = /* @__PURE__ */ new Map();
  /**
   * @param {Map<string, ZipFile>} records
   * @param {string} folder
   * @param {boolean} bigEndian
   */
  constructor(records, folder, bigEndian) {
    this.#records = records;
    this.#folder = folder;
    this.#bigEndian = bigEndian;
  }
  /** @param {string} key */
  file(key) {
    const file = this.#records.get(`${this.#folder}/${key}`);
    if (file) this.usedFiles.add(file);
    return file;
  }
  /**
   * A CRC covers a whole storage, which many tensors may share, so each storage is checked once.
   * @type {(file: ZipFile, job: Job) => Task<void>}
   */
  *#verify(file, job) {
    const results = this.#checkResults;
    if (job.options.verify === false) return;
    if (results.get(file)) throw results.get(file);
    if (results.has(file)) return;
    try {
      const cursor = yield* file.open(job, "whole");
      cursor.expectWhole?.();
      if (cursor.verify) yield* cursor.verify();
      results.set(file, void 0);
    } catch (error) {
      if (error instanceof NpyError && error.code === "checksum") results.set(file, error);
      throw error;
    }
  }
  /**
   * @param {string} key
   * @param {number} size of the storage, as the pickle gives it
   * @param {Layout} layout within the storage
   * @param {Job} job
   * @param {Extent} extent
   * @returns {Task<Stored>}
   */
  *locate(key, size, layout, job, extent) {
    const file = this.file(key);
    if (!file)
      throw new NpyError("format", `the storage ${quote(key)} is missing from the archive`);
    if (file.size < size)
      throw new NpyError(
        "format",
        `the storage ${quote(key)} should have ${size} bytes, and has ${file.size}`
      );
    if (this.#bigEndian) layout = { ...layout, dtype: dtypeNamed(`>${layout.dtype.name}`) };
    if (extent === "header") return { cursor: NO_BYTES, layout };
    const itemBytes = countOf(layout.shape) * layout.dtype.itemSize;
    const isMost = 2 * Math.min(layout.size, itemBytes) > file.size || !file.size;
    const cursor = yield* file.open(job, isMost ? extent : "part");
    if (isMost) return { cursor, layout };
    const isChecked = job.options.name === void 0 || 2 * layout.size > file.size || cursor.isUnverified;
    const verify = isChecked ? () => this.#verify(file, job) : void 0;
    return { cursor: Object.assign(cursor, { expectWhole: void 0, verify }), layout };
  }
};

// js/formats/torch/read.js
var TAR_BLOCK_BYTES = 512;
var OTHER_FORMS = {
  "model.json": "the model.json form of TorchScript, from PyTorch 1.0 to 1.2",
  archive_format: "a .pt2 archive from torch.export",
  ".data/extern_modules": "a torch.package archive"
};
function refuse(form) {
  throw new NpyError("unsupported", `this is ${form}, which is not read`, {
    hint: "save its state_dict with torch.save"
  });
}
function isBigEndian(record) {
  if (!record || record.size === "little".length) return false;
  if (record.size === "big".length) return true;
  throw new NpyError("format", 'the byte order is neither "little" nor "big"');
}
function* readRecord(file, prefix, job) {
  checkPickleSize(file.size, job);
  job.budget.charge(file.size);
  const cursor = yield* file.open(job, "whole");
  cursor.expectWhole?.();
  const bytes = (yield* readExactly(cursor, 0, file.size)).slice();
  if (cursor.verify) yield* cursor.verify();
  const outline = {
    bytes,
    known: 0,
    fileSize: file.size,
    dialect: (
      /** @type {const} */
      "torch"
    ),
    prefix
  };
  const listing = walkPickle(outline, "listing", job).walk ?? truncated(file.size + 1);
  return { outline, listing };
}
var openRecord = (pickle, zip, job) => containerOf("torch", pickle, { ...heldStore(pickle.outline.bytes), zip }, job);
function* openArchive(archive, source, job) {
  const [pickle, secondPickle] = archive.filter(({ name }) => /^[^/]+\/data\.pkl$/.test(name));
  if (secondPickle)
    throw new NpyError(
      "unsupported",
      `this zip has several unzipped checkpoints, such as ${quote(pickle.name)} and ${quote(secondPickle.name)}`,
      { hint: "unzip it, and zip each directory separately" }
    );
  const folder = `${(pickle ?? archive.at(0))?.name.split("/")[0]}/`;
  const records = /* @__PURE__ */ new Map();
  for (const file of archive) {
    file.zeroMeansNoCrc = true;
    if (file.name.startsWith(folder)) records.set(file.name.slice(folder.length), file);
  }
  if (!pickle) {
    for (const [record, form] of Object.entries(OTHER_FORMS)) if (records.has(record)) refuse(form);
    throw new NpyError("format", "this zip has no data.pkl, so PyTorch did not save it");
  }
  const bigEndian = isBigEndian(records.get("byteorder"));
  const data = yield* readRecord(pickle, "", job);
  yield* listTrailingData(data.listing, cursorOf(source, job), archive.endOffset ?? source.size);
  const dataStorages = new ZipStorages(records, "data", bigEndian);
  const container = yield* openRecord(data, dataStorages, job);
  container.otherZipFiles = archive.filter(
    (file) => file !== pickle && !dataStorages.usedFiles.has(file)
  );
  const constants = records.get("constants.pkl");
  if (!constants || ![...records.keys()].some((name) => name.startsWith("constants/")))
    return container;
  const storages = new ZipStorages(records, "constants", bigEndian);
  const more = yield* openRecord(yield* readRecord(constants, "CONSTANTS", job), storages, job);
  for (const [name, member] of more.members)
    if (!container.members.has(name)) container.members.set(name, member);
  return {
    ...container,
    *readGraph(graphJob) {
      const graphs = [yield* container.readGraph(graphJob), yield* more.readGraph(graphJob)];
      const tensors = new Map(graphs.flatMap((graph) => [...graph.tensors]));
      return {
        root: /* @__PURE__ */ new Map([
          ["", graphs[0].root],
          ["CONSTANTS", graphs[1].root]
        ]),
        tensors
      };
    }
  };
}
function* rejectTar(cursor) {
  const start = String.fromCharCode(...yield* cursor.read(0, 3 * TAR_BLOCK_BYTES));
  const header = start.startsWith("././@PaxHeader") ? start.slice(2 * TAR_BLOCK_BYTES) : start;
  if (!/^(sys_info|storages|pickle|tensors)\0/.test(header)) refuseForeignFile(start);
  refuse("PyTorch's tar form, from early 2017");
}
function* open(source, job, { archive }) {
  if (archive) return yield* openArchive(archive, source, job);
  const cursor = cursorOf(source, job);
  const [first] = yield* cursor.read(0, 1);
  if (first !== 128 && first !== "L".charCodeAt(0)) yield* rejectTar(cursor);
  return yield* openPickleFile(yield* seekable(source, job), "torch", job);
}
export {
  open
};
