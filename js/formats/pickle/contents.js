// Makes members, metadata and the whole object out of a pickle's outline.
/** @import { Format, MetadataValue, ObjectArray, PyValue } from '../../index.js' */
/** @import { Container, Layout, Member, PickleGraph, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Outline, Purpose, Walk } from './file-wasm.js' */
/** @import { Store } from './tensor-member.js' */
import { storedForm } from '../../arrays/item-form.js';
import { countOf, denseLayout } from '../../base/shape.js';
import { decodeView } from '../../engine/decode.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { findInterleavedViews } from '../torch/columns.js';
import { castObjects } from './cast.js';
import { walkPickle } from './file-wasm.js';
import { isTime, toMetadata } from './metadata.js';
import { fillArrays } from './objects.js';
import { NO_BYTES, TensorMember, getStoredTensors } from './tensor-member.js';

/**
 * The 0-d array of a Python date or duration, as a member.
 * @type {(name: string, time: any, store: Store) => Member}
 */
function timeMember(name, { data, dtype }, store) {
  const storage = {
    place: /** @type {const} */ ('memory'),
    size: 8,
    bytes: new Uint8Array(data.buffer),
  };
  const layout = denseLayout(dtypeNamed(dtype), []);
  return new TensorMember(name, { encoding: 'plain', layout, note: '', storage }, store);
}

/** @type {(store: Store, tensors: Walk['tensors']) => Store} */
const withInterleavedViews = (store, tensors) => ({
  ...store,
  matrices: findInterleavedViews([...tensors.values()].flatMap(getStoredTensors)),
});

class Contents {
  #outline;
  #store;
  /** Each job's own walks, so that no two results share a value. @type {WeakMap<Job, Walk>} */
  #objectArrays = new WeakMap();
  /** @type {Walk | undefined} */
  #typedArrays;

  /**
   * @param {Outline} outline
   * @param {Store} store
   */
  constructor(outline, store) {
    this.#outline = outline;
    this.#store = store;
  }

  /** @type {(purpose: Purpose, job: Job) => Walk} */
  #walk(purpose, job) {
    return /** @type {Walk} */ (walkPickle(this.#outline, purpose, job).walk);
  }

  /** A walk with its arrays read. @type {(purpose: Purpose, job: Job) => Task<Walk>} */
  *#read(purpose, job) {
    const walk = this.#walk(purpose, job);
    yield* fillArrays(walk.arrays, job);
    const store = withInterleavedViews(this.#store, walk.tensors);
    for (const [placeholder, tensor] of walk.tensors) {
      const { cursor, layout } = yield* new TensorMember('', tensor, store).locate(job, 'whole');
      const { bits, dtype } = job.options;
      const options = { bits, copy: true, dtype: layout.dtype.Bits ? undefined : dtype };
      cursor.expectWhole?.();
      const array = yield* decodeView(cursor, layout, storedForm(layout.dtype), job, options);
      if (cursor.verify) yield* cursor.verify();
      Object.assign(/** @type {object} */ (placeholder), array);
      yield;
    }
    return walk;
  }

  /** @type {(job: Job) => Task<PyValue>} */
  *object(job) {
    return (yield* this.#read('whole', job)).entries[0][1];
  }

  /** @type {(job: Job) => Task<PickleGraph>} */
  *readGraph(job) {
    const { entries, arrays, tensors } = this.#walk('whole', job);
    yield* fillArrays(arrays, job);
    const store = withInterleavedViews(this.#store, tensors);
    const members = new Map();
    for (const [placeholder, tensor] of tensors)
      members.set(placeholder, new TensorMember('', tensor, store));
    return { root: entries[0][1], tensors: members };
  }

  /** @type {(index: number, job: Job) => Task<ObjectArray>} */
  *objectArray(index, job) {
    const walk = this.#objectArrays.get(job) ?? (yield* this.#read('objectArrays', job));
    this.#objectArrays.set(job, walk);
    return /** @type {ObjectArray} */ (walk.entries[index][1]);
  }

  /** @type {(index: number, name: string, job: Job) => Member | undefined} */
  typedArray(index, name, job) {
    const { entries, tensors } = (this.#typedArrays ??= this.#walk('typedArrays', job));
    const tensor = tensors.get(entries[index][1]);
    return tensor && new TensorMember(name, tensor, this.#store);
  }
}

/** @type {(name: string, layout: Layout, index: number, contents: Contents) => Member} */
function objectMember(name, layout, index, contents) {
  const size = countOf(layout.shape) * layout.dtype.itemSize;
  return {
    name,
    size,
    storedSize: size,
    compression: 'stored',
    *locate(job) {
      const pickle = {
        read: () => contents.objectArray(index, job),
        cast: (/** @type {ObjectArray} */ array) => castObjects(array, job),
        typed: () => contents.typedArray(index, name, job),
      };
      return { cursor: NO_BYTES, layout, pickle };
    },
  };
}

/**
 * @param {Format} format
 * @param {{ outline: Outline, listing: Walk }} pickle
 * @param {Store} store
 * @param {Job} job
 * @param {string} [bareName] for a value that is the whole pickle
 * @returns {Task<Container & Required<Pick<Container, 'metadata' | 'readGraph'>> & { attributeKeys: Set<string> }>}
 */
export function* containerOf(format, { outline, listing }, store, job, bareName = 'arr_0') {
  store = withInterleavedViews(store, listing.tensors);
  const contents = new Contents(outline, store);
  /** @type {Map<string, Member>} */
  const members = new Map();
  /** @type {Map<string, MetadataValue>} */
  const metadata = new Map();
  /** @type {Set<string>} */
  const placeholders = new Set();
  /** The names of arrays' attributes, which `readGraph` omits. @type {Set<string>} */
  const attributeKeys = new Set();
  /** Different paths may be spelled alike, as the keys 1 and '1' are. @type {Map<string, number>} */
  const repeats = new Map();
  yield* fillArrays(listing.arrays, job);
  for (const [index, [path, value, { isPlaceholder, isAttribute }]] of listing.entries.entries()) {
    const first = path || bareName;
    let name = first;
    while (members.has(name) || metadata.has(name)) {
      repeats.set(first, (repeats.get(first) ?? 1) + 1);
      name = `${first}#${repeats.get(first)}`;
    }
    const tensor = listing.tensors.get(value);
    if (tensor?.encoding === 'objects')
      members.set(name, objectMember(name, tensor.layout, index, contents));
    else if (tensor) members.set(name, new TensorMember(name, tensor, store));
    else if (outline.dialect === 'npy' && isTime(value))
      members.set(name, timeMember(name, value, store));
    else metadata.set(name, yield* toMetadata(value, () => placeholders.add(name)));
    if (isPlaceholder) placeholders.add(name);
    if (isAttribute) attributeKeys.add(name);
  }
  store.expansion = 0;
  for (const member of members.values())
    if (member instanceof TensorMember) store.expansion += member.expansion;
  const valueKeys = new Set(metadata.keys());
  return {
    format,
    members,
    metadata,
    valueKeys,
    placeholders,
    attributeKeys,
    object: (objectJob) => contents.object(objectJob),
    readGraph: (graphJob) => contents.readGraph(graphJob),
  };
}
