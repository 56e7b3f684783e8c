// Members that need no code of their own.
/** @import { NpyError } from '../base/errors.js' */
/** @import { ByteSource, Layout, Member } from '../internal.js' */
import { denseLayout } from '../base/shape.js';
import { cursorOf } from '../io/cursor.js';
import { dtypeNamed } from '../wasm/dtype.js';

/**
 * A member whose layout is known, and whose data is simply a range of its source.
 * @implements {Member}
 */
export class PlainMember {
  /**
   * @param {string} name
   * @param {ByteSource} source
   * @param {Layout} layout
   */
  constructor(name, source, layout) {
    this.name = name;
    this.source = source;
    this.layout = layout;
    const isPickle = layout.dtype.hasObjects && source.size < Infinity;
    this.size = this.storedSize = isPickle ? source.size - layout.offset : layout.size;
    /** @type {Member['compression']} */
    this.compression = source.compression ?? 'stored';
  }

  /** @type {Member['locate']} */
  *locate(job) {
    return { cursor: cursorOf(this.source, job), layout: this.layout };
  }
}

/**
 * A member that is listed, and fails when it is read. It does not stop the others from being read.
 * @param {string} name
 * @param {NpyError} error
 * @returns {Member}
 */
export function brokenMember(name, error) {
  return {
    name,
    size: 0,
    storedSize: 0,
    compression: 'stored',
    *locate() {
      throw error;
    },
  };
}

/**
 * Bytes that are to be copied without being understood.
 * @param {number} size
 */
export const bytesLayout = (size) => denseLayout(dtypeNamed('uint8'), [size]);
