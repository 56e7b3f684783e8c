// A GGUF tensor as a member, with the scale that some types store in a second tensor.
/** @import { ByteSource, Layout, Member, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { BlockCodec } from '../block-cursor.js' */
/** @import { Tensor } from './wasm.js' */
import { NpyError, quote } from '../../base/errors.js';
import { cursorOf, readExactly } from '../../io/cursor.js';
import { BlockCursor } from '../block-cursor.js';
import { dequantizeBlocks } from './wasm.js';

/** @implements {Member} */
export class GgufMember {
  #tensor;
  #source;
  /** Why it cannot be read. @type {ConstructorParameters<typeof NpyError> | undefined} */
  #error;
  /** @type {GgufMember | undefined} */
  #scaleMember;
  /** The float32 values of `#scaleMember`, once they have been read. @type {Uint8Array | undefined} */
  #scales;

  /**
   * @param {Tensor} tensor
   * @param {ByteSource} source
   * @param {Member['compression']} compression
   */
  constructor(tensor, source, compression) {
    this.#tensor = tensor;
    this.#source = source;
    this.name = tensor.name;
    this.storedSize = tensor.storedSize;
    this.compression = compression;
  }

  /** The blocks to decode, or undefined if the stored items are the values. */
  get #blocks() {
    return this.#tensor.layout && !this.#scaleMember ? undefined : this.#tensor.blocks;
  }

  get size() {
    return (this.#blocks ?? this.#tensor).layout?.size ?? 0;
  }

  get quantization() {
    return this.#blocks && this.#tensor.typeName;
  }

  /** @param {Job} job */
  *#loadScales(job) {
    if (!this.#scaleMember || this.#scales) return;
    const { cursor, layout } = yield* this.#scaleMember.locate(job, 'whole');
    this.#scales = new Uint8Array(yield* readExactly(cursor, layout.offset, layout.size));
  }

  /** @type {Member['locate']} */
  *locate(job) {
    if (this.#error) throw new NpyError(...this.#error);
    const { typeId, typeName, layout } = this.#tensor;
    const blocks = this.#blocks;
    const cursor = cursorOf(this.#source, job);
    if (!blocks) {
      if (layout) return { cursor, layout };
      const type = typeName ? `${typeName} (id ${typeId})` : `id ${typeId}`;
      throw new NpyError('unsupported', `the ggml type ${type} is not supported`);
    }
    const { offset, size, dtype } = blocks.layout;
    if (dtype.bigEndian) {
      throw new NpyError(
        'unsupported',
        `writers disagree on the byte order of ${typeName} in a big-endian file`,
      );
    }
    /** @type {BlockCodec} */
    const codec = {
      stored: blocks.storedBytes,
      decoded: blocks.decodedBytes,
      prepare: () => this.#loadScales(job),
      decode: (bytes, position) => dequantizeBlocks(typeId, bytes, position, size, this.#scales),
    };
    return {
      cursor: new BlockCursor(cursor, offset, size, codec),
      layout: { ...blocks.layout, offset: 0 },
    };
  }

  /**
   * Multiplies each `X.weight` of a scaled type by `X.scale`, as llama.cpp does. That scale is
   * renamed `X.applied_scale`, so that no reader of the arrays or of a conversion applies it again.
   * @param {Map<string, GgufMember>} members
   * @param {boolean} isComplete false for a later file of a split model, opened by itself
   * @returns the members under their new names
   */
  static applyScales(members, isComplete) {
    for (const [name, weight] of members) {
      const { typeName, blocks } = weight.#tensor;
      if (!blocks?.hasScale || !name.endsWith('.weight')) continue;
      const stem = name.slice(0, -'weight'.length);
      const [scaleName, appliedName] = [`${stem}scale`, `${stem}applied_scale`];
      const scale = members.get(scaleName);
      const problem =
        scale &&
        (members.has(appliedName)
          ? `cannot be renamed, because ${quote(appliedName)} exists`
          : checkScale(scale.#tensor, blocks.layout));
      if (problem) {
        weight.#error = ['format', `the scale ${quote(scaleName)} ${problem}`];
      } else if (scale) {
        weight.#scaleMember = scale;
        scale.name = appliedName;
      } else if (!isComplete) {
        weight.#error = [
          'argument',
          `this ${typeName} tensor may have its scale ${quote(scaleName)} in another file of the split model`,
          { hint: 'open the model by its first file' },
        ];
      }
    }
    return new Map(members.values().map((member) => [member.name, member]));
  }
}

/**
 * A scale is float32, with one value in all or one for each index of the weight's first axis.
 * @param {Tensor} scale
 * @param {Layout} weight
 * @returns what is wrong with it, if anything
 */
function checkScale({ typeId, typeName, layout }, { shape }) {
  if (layout?.dtype.name !== 'float32') return `has type ${typeName || typeId}; expected F32`;
  if (layout.dtype.bigEndian) return 'is big-endian, which is not supported';
  const count = layout.size / layout.dtype.itemSize;
  const allowedCounts = shape.length > 1 ? [1, shape[0]] : [1];
  if (allowedCounts.includes(count)) return undefined;
  return `has ${count} values; expected ${allowedCounts.join(' or ')}`;
}
