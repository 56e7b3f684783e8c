// An array to look through, whether it is in memory or in a file.
/** @import { ObjectArray } from '../../index.js' */
/** @import { Container, Entry, Member, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { hold } from '../../arrays/input.js';
import { maskOf, unmasked } from '../../arrays/masks.js';
import { allocateBytes } from '../../base/bytes.js';
import { isFortran, orderMatters } from '../../base/shape.js';
import { dtypeNamed } from '../../wasm/dtype.js';
import { readMember, selectItems } from '../member.js';
import { rowMajor } from '../values/arrange.js';
import { heldEntry } from '../write/held-entry.js';
import { payloadSize, streamPayload } from '../write/payload.js';

/**
 * `fortran` is the order that is cheapest to read. If `sequential`, the other one takes a copy in
 * memory. An object array has been read already, and cannot be opened.
 * @typedef {Entry & { job: Job, sequential?: boolean, objects?: ObjectArray, mask?: Uint8Array }} Operand
 */

/** @type {(input: any, job: Job) => Task<Operand>} */
export function* inputOperand(input, job) {
  const mask = maskOf(input);
  if (input?.dtype !== 'object') return { ...heldEntry('', hold(unmasked(input))), job, mask };
  const objects = yield* rowMajor(input, job);
  const { shape } = objects;
  return { ...heldEntry('', hold([])), dtype: dtypeNamed('object'), shape, objects, job, mask };
}

/**
 * The part of a member that the job's options select.
 * @param {Container} container
 * @param {Member} member
 * @param {Job} job
 * @param {boolean} [isOneOfMany]
 * @returns {Task<Operand>}
 */
export function* memberOperand(container, member, job, isOneOfMany) {
  const { dtype } = job.options;
  job.member = member.name;
  const { cursor, layout, from, view, finish } = yield* selectItems(
    container,
    member,
    job,
    isOneOfMany,
  );
  if (layout.dtype.hasObjects)
    return yield* inputOperand(yield* readMember(container, member, job, isOneOfMany), job);
  const hasAllColumns = view.shape[1] === layout.shape[1] && view.strides[1] === layout.strides[1];
  return {
    name: member.name,
    dtype: dtype === undefined ? from.dtype : dtypeNamed(dtype),
    shape: view.shape,
    fortran: isFortran(layout) && orderMatters(view.shape),
    columns: hasAllColumns ? member.table?.columns : undefined,
    job,
    sequential: cursor.gap === Infinity,
    *open() {
      return { cursor, view, from, finish };
    },
  };
}

/** Hands over an operand's items when they are asked for, so that two can be read in step. */
export class ItemReader {
  #task;
  /** What has been read and not yet taken. @type {Uint8Array} */
  #piece = new Uint8Array();
  #joined = new Uint8Array();

  /** @param {Operand} operand with the dtype and order that are wanted */
  constructor(operand) {
    const { job } = operand;
    this.dtype = operand.dtype;
    job.progress.expect(payloadSize(operand));
    /** @param {Uint8Array} piece */
    const keep = (piece) => void (this.#piece = piece);
    this.#task = streamPayload(operand, job, function* (piece) {
      keep(piece);
      yield;
      job.progress.advance(piece.length);
    });
  }

  /**
   * Reads on if every byte has been taken. Returns how many there are to take: 0 at the end, once
   * the checksum has been checked.
   * @returns {Task<number>}
   */
  *fill() {
    for (let result; !this.#piece.length;) {
      const step = this.#task.next(result);
      if (step.done) break;
      result = yield step.value;
    }
    return this.#piece.length;
  }

  /**
   * The bytes last until the next `fill`.
   * @param {number} length
   */
  take(length) {
    const bytes = this.#piece.subarray(0, length);
    this.#piece = this.#piece.subarray(length);
    return bytes;
  }

  /**
   * Exactly `length` bytes, which must be there to read. They last until the next call.
   * @param {number} length
   * @returns {Task<Uint8Array>}
   */
  *read(length) {
    if ((yield* this.fill()) >= length) return this.take(length);
    if (this.#joined.length < length) this.#joined = allocateBytes(length);
    for (let done = 0; done < length && (yield* this.fill());) {
      const bytes = this.take(length - done);
      this.#joined.set(bytes, done);
      done += bytes.length;
    }
    return this.#joined.subarray(0, length);
  }
}
