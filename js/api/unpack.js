// unpack: each member of an archive to a file of its own.
/** @import { Format, Target, UnpackOptions } from '../index.js' */
/** @import { Container, Entry, Member, Task } from '../internal.js' */
/** @import { FileWriter } from '../io/targets/types.js' */
/** @import { Borrowed } from './shared/borrow.js' */
import { explainFailure } from '../base/drivers.js';
import { NpyError, describe } from '../base/errors.js';
import { Job } from '../base/job.js';
import { BOOLEAN } from '../base/options.js';
import { typedMember } from '../engine/find-member.js';
import { totalSize } from '../engine/member.js';
import { bytesLayout } from '../engine/plain-member.js';
import { refuseSurplus } from '../engine/surplus.js';
import { storedEntry } from '../engine/write/stored-entry.js';
import { retryAfterAppend } from '../formats/file.js';
import { NPY_SUFFIX } from '../formats/npz/read.js';
import { encodeJson } from '../formats/shards/write-plan.js';
import { FORMATS } from '../formats/table.js';
import { writeFile } from '../formats/write.js';
import { copySource } from '../io/sources/file-list.js';
import { withSources } from '../io/sources/release.js';
import { checkNames } from '../io/targets/names.js';
import { OutputPlan } from '../io/targets/plan.js';
import { copyTarget, filesFor } from '../io/targets/target.js';
import { formatNpyHeader } from '../wasm/writers.js';
import { formatMetadataValue } from './conversion/metadata.js';
import { WHOLE_FILE_RULES, withFile } from './shared/borrow.js';
import { listArrays } from './shared/list-arrays.js';
import { planOutput, writeOutput } from './shared/output.js';
import { SELECT_RULES, Selection } from './shared/select.js';

const UNPACK_RULES = { ...WHOLE_FILE_RULES, ...SELECT_RULES, overwrite: BOOLEAN };

/** safetensors reserves this name, without its extension, so no tensor can have it. */
const METADATA_FILE = '__metadata__.json';

/** @typedef {{ fileName: string, entry: Entry, format: Format }} Planned */

/**
 * A zip's members are files already, and are copied byte for byte.
 * @type {(file: Borrowed, member: Member, name: string) => Planned}
 */
function planCopy({ container, job }, member, name) {
  const layout = bytesLayout(member.size);
  /** @type {Member} */
  const asBytes = {
    ...member,
    *locate(_, extent) {
      return { cursor: (yield* member.locate(job, extent)).cursor, layout };
    },
  };
  const fileName = member.fileName === member.name ? name : name + NPY_SUFFIX;
  return { fileName, entry: storedEntry(container, asBytes, layout, job), format: 'raw' };
}

/** @type {(file: Borrowed, found: Member, name: string) => Task<Planned>} */
function* planNpy({ container, job }, found, name) {
  const { hasObjects } = (yield* found.locate(job, 'header')).layout.dtype;
  const member = hasObjects ? yield* typedMember(container, found, job) : found;
  if (!member)
    throw new NpyError('unsupported', 'only a pickle could hold these Python values', {
      hint: 'leave them out with `exclude`',
    });
  const entry = storedEntry(container, member, (yield* member.locate(job, 'header')).layout, job);
  formatNpyHeader(entry); // refuses a type that .npy cannot hold
  return { fileName: name + NPY_SUFFIX, entry, format: 'npy' };
}

/** @type {(file: Borrowed, selection: Selection) => Task<Planned[]>} */
function* plan(file, selection) {
  const { container, job } = file;
  if (!FORMATS[container.format].named)
    throw new NpyError('argument', `the file is ${container.format}, not an archive`, {
      hint: 'use `convert()`',
    });
  // A zip's member is copied whole, even if it is a pickle.
  const next = listArrays(container, job, { selection, shouldExpand: ({ fileName }) => !fileName });
  /** @type {Planned[]} */
  const planned = [];
  const sourceNames = new Set();
  const selected = [];
  for (let listed; (listed = yield* next());) {
    const { array, member, isSelected, error } = listed;
    if (error && (isSelected || error.code === 'io')) throw error;
    sourceNames.add(array.name).add(member.name);
    if (!isSelected) continue;
    const name = selection.rename(array.name);
    planned.push(array.fileName ? planCopy(file, array, name) : yield* planNpy(file, array, name));
    if (!array.fileName) yield* refuseSurplus(container, member, job);
    selected.push(array);
  }
  job.member = undefined;
  selection.check([...sourceNames]);
  job.progress.foresee(totalSize(selected));
  return planned;
}

/**
 * The content of METADATA_FILE: what `npy pack` needs, and .npy files cannot record. A pickle's
 * values are omitted, as in `convert`.
 * @type {(container: Container, planned: Planned[]) => Uint8Array | undefined}
 */
function encodeExtras({ metadata = new Map(), valueKeys }, planned) {
  /** @param {Entry} entry */
  const isStoredAsVoid = (entry) =>
    entry.dtype.kind === 'float' && String.fromCharCode(...formatNpyHeader(entry)).includes("V1'");
  const entries = [...metadata]
    .filter(([key]) => !valueKeys?.has(key))
    .map(([key, value]) => [key, formatMetadataValue(value)]);
  const dtypes = planned
    .filter(({ entry }) => isStoredAsVoid(entry))
    .map(({ fileName, entry }) => [fileName, entry.dtype.name]);
  if (!entries.length && !dtypes.length) return undefined;
  return encodeJson({ metadata: Object.fromEntries(entries), dtypes: Object.fromEntries(dtypes) });
}

/** @typedef {string | URL | ((fileName: string, name: string) => Target | Promise<Target>)} Destination */

/** @type {(file: Borrowed, planned: Planned[], destination: Destination, overwrite?: boolean) => Promise<string[]>} */
async function writeMembers({ container, job }, planned, destination, overwrite) {
  const names = planned.map(({ fileName }) => fileName);
  /** @type {FileWriter[]} */
  const writers = planned.map(
    ({ entry, format }) =>
      (output) =>
        writeFile(output, format, [entry], job),
  );
  if (typeof destination === 'function') {
    checkNames(names);
    const plans = [];
    for (const { fileName, entry } of planned)
      plans.push(
        await planOutput(await destination(fileName, entry.name), { overwrite, isVerbatim: true }),
      );
    for (const [index, plan] of plans.entries())
      await writeOutput(plan, [writers[index]], job, false);
    return names;
  }
  const extras = encodeExtras(container, planned);
  if (extras) {
    names.push(METADATA_FILE);
    writers.push(function* (output) {
      yield output.write(extras);
    });
  }
  checkNames(names);
  const directory = await (await filesFor(destination)).getLocalDirectory(destination);
  await writeOutput(await new OutputPlan(directory, names, overwrite).update(), writers, job);
  return names;
}

/**
 * @param {unknown} source
 * @param {Destination} destination
 * @param {UnpackOptions} [options]
 */
async function unpackSource(source, destination, options = {}) {
  const checking = new Job('unpack', options, UNPACK_RULES);
  const isPath =
    (typeof destination === 'string' && destination !== '') || destination instanceof URL;
  if (!isPath && typeof destination !== 'function')
    throw checking.explain(
      new NpyError(
        'argument',
        `the destination must be a directory's path or a function, not ${describe(destination)}`,
      ),
    );
  const { include, exclude, rename, overwrite, ...read } = /** @type {UnpackOptions} */ (
    checking.options
  );
  const run = () =>
    withFile(source, 'unpack', read, async (file) => {
      const planned = await file.run(plan(file, new Selection({ include, exclude, rename })));
      return writeMembers(file, planned, destination, overwrite).catch((error) =>
        Promise.reject(explainFailure(error, file.job)),
      );
    });
  return isPath ? retryAfterAppend([source], read.signal, run) : run();
}

/** @type {typeof unpackSource} */
export const unpack = (source, destination, options) =>
  withSources([source], () => unpackSource(copySource(source), copyTarget(destination), options));
