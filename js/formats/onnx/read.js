// Reads the tensors of an ONNX model: its initialisers and constants, in every graph.
/** @import { ByteSource, Member, Reader, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Model } from './member.js' */
/** @import { Scan, Tensor } from './wasm.js' */
import '../core.js';
import { WINDOW, allocateBytes } from '../../base/bytes.js';
import { checkLimit } from '../../base/limits.js';
import { cursorOf, readExactly } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { FileSet, normalizeName } from '../file-set/file-set.js';
import { OnnxMember, faultyMember } from './member.js';
import { listTensors, scanWindow } from './wasm.js';

/** What is read after a jump over a tensor's data, where the next tensor's is likely to start soon. */
const AFTER_JUMP = 2 << 10;

/**
 * Walks the file without reading its tensors' data. See src/formats/onnx/onnx.h.
 * @type {(source: ByteSource, job: Job) => Task<Uint8Array>}
 */
function* readOutline(source, job) {
  const cursor = cursorOf(source, job);
  const { directoryBytes, depth } = job.limits;
  const pieces = [];
  let [size, ahead] = [0, WINDOW / 4];
  /** @type {Scan | undefined} */
  let scan = { position: 0, needed: 0, frames: [] };
  while (scan) {
    const { position, needed } = scan;
    checkLimit("the size of the model's outline", size + needed, directoryBytes, 'directoryBytes');
    const length = Math.min(Math.max(needed, ahead), source.size - position);
    const window = yield* readExactly(cursor, position, length);
    const step = scanWindow(window, scan, source.size, depth);
    job.budget.charge(0, step.values);
    pieces.push(step.outline);
    size += step.outline.length;
    scan = step.next;
    // Reading ahead doubles for as long as the fields are cheaper to read through than to skip.
    ahead =
      step.longestField > Math.min(cursor.gap, WINDOW)
        ? AFTER_JUMP
        : Math.min(2 * ahead, 8 * WINDOW);
    yield;
  }
  const outline = allocateBytes(size);
  pieces.reduce((at, piece) => (outline.set(piece, at), at + piece.length), 0);
  return outline;
}

/**
 * Subgraphs may repeat a name. The main graph keeps it, and each repeat gets a number: `w#2`.
 * @param {Tensor[]} tensors renamed in place
 */
function makeNamesDistinct(tensors) {
  const given = new Set(tensors.map(({ name }) => name));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const tensor of tensors.toSorted((a, b) => Number(a.isInner) - Number(b.isInner))) {
    const { name } = tensor;
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && given.has(`${name}#${count}`)) count++;
    counts.set(name, count);
    if (count > 1) tensor.name = `${name}#${count}`;
  }
}

/** @type {Reader['open']} */
export function* open(source, job) {
  const whole = yield* seekable(source, job);
  const { tensors, metadata } = listTensors(yield* readOutline(whole, job));
  checkLimit('the number of tensors', tensors.length, job.limits.members, 'members');
  makeNamesDistinct(tensors);

  /** @type {FileSet<ByteSource>} */
  const fileSet = new FileSet(job, source);
  /** @param {string} location */
  const dataFile = (location) =>
    fileSet.getSibling('data file', normalizeName('data file', location), seekable, true);
  /** @type {Model} */
  const model = { source: whole, compression: source.compression ?? 'stored', fileSet, dataFile };

  /** @type {Map<string, Member>} */
  const members = new Map();
  for (const { name, stored, sparse } of tensors) {
    if ('reason' in stored) {
      members.set(name, faultyMember(name, stored));
      continue;
    }
    for (const { storage, location } of sparse ? [sparse.values, sparse.indices] : [stored])
      if (storage === 'outside') dataFile(location);
    members.set(name, new OnnxMember(name, model, stored, sparse));
  }
  const files = fileSet.files.map(({ name }) => name);
  return { format: 'onnx', members, metadata, files, resources: [fileSet] };
}
