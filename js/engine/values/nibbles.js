// Presents 4-bit codes that are packed two a byte, low half first, as one code a byte.
/** @import { Cursor, Member } from '../../internal.js' */
import { WINDOW } from '../../base/bytes.js';
import { readExactly } from '../../io/cursor.js';
import { unpackNibbles } from '../../wasm/dtype.js';

/**
 * Byte n of the result is nibble n of `packed`.
 * @param {Cursor} packed
 * @returns {Cursor}
 */
export function nibbleCursor(packed) {
  // A stream cannot go back for the second half of the last byte that it gave.
  let [nextPosition, nextCode] = [0, 0];
  return {
    size: 2 * packed.size,
    gap: 2 * packed.gap,
    expectWhole: packed.expectWhole?.bind(packed),
    verify: packed.verify?.bind(packed),
    *readSome(position, target, until) {
      const skipped = position % 2;
      if (skipped && position === nextPosition) {
        target[0] = nextCode;
        return 1;
      }
      const length = Math.min(target.length, WINDOW);
      const [start, size] = [(position - skipped) / 2, Math.ceil((skipped + length) / 2)];
      const codes = unpackNibbles(yield* readExactly(packed, start, size, Math.ceil(until / 2)));
      target.set(codes.subarray(skipped, skipped + length));
      [nextPosition, nextCode] = [position + length, codes[skipped + length]];
      return length;
    },
    *read(position, length, until = position + length) {
      const codes = new Uint8Array(length);
      for (let done = 0; done < length;)
        done += yield* this.readSome(position + done, codes.subarray(done), until);
      return codes;
    },
  };
}

/**
 * @param {Member} member whose layout gives the offset and size of its packed bytes, and strides
 *   in codes
 * @returns {Member}
 */
export const nibbleMember = (member) => ({
  ...member,
  size: 2 * member.size,
  *locate(job, extent) {
    const { cursor, layout } = yield* member.locate(job, extent);
    return {
      cursor: nibbleCursor(cursor),
      layout: { ...layout, offset: 2 * layout.offset, size: 2 * layout.size },
    };
  },
});
