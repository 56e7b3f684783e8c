// Compares data that is not read as arrays, byte for byte.
/** @import { Cursor, Task } from '../../internal.js' */
import { WINDOW } from '../../base/bytes.js';
import { compareItems } from '../../wasm/compare.js';
import { dtypeNamed } from '../../wasm/dtype.js';

/**
 * Whether two cursors have the same bytes, each from its `start` to its end.
 * @param {{ cursor: Cursor, start: number }[]} ranges
 * @returns {Task<boolean>}
 */
export function* haveSameBytes(ranges) {
  const [a, b] = ranges.map(({ cursor, start }) => cursor.size - start);
  if (a !== b && Math.max(a, b) < Infinity) return false;
  const dtype = dtypeNamed('uint8');
  for (let offset = 0; ; offset += WINDOW) {
    const runs = [];
    for (const { cursor, start } of ranges) {
      // A cursor's bytes may be in wasm memory, which the next read uses too.
      const items = (yield* cursor.read(start + offset, WINDOW, cursor.size)).slice();
      runs.push({ dtype, items });
    }
    const { length } = runs[0].items;
    if (length !== runs[1].items.length || compareItems(runs, 0, length, [], {}).mismatches)
      return false;
    if (length < WINDOW) return true;
    yield;
  }
}
