// Headerless row-major bytes, which the caller describes.
/** @import { Reader } from '../../internal.js' */
import { NpyError } from '../../base/errors.js';
import { countOf, denseLayout, resolveShape, showShape } from '../../base/shape.js';
import { PlainMember } from '../../engine/plain-member.js';
import { seekable } from '../../io/spool.js';
import { dtypeNamed } from '../../wasm/dtype.js';

/** @type {Reader['open']} */
export function* openRaw(source, job) {
  source = yield* seekable(source, job);
  const { storedAs, shape: wanted = [-1] } = job.options;
  const dtype = storedAs === undefined ? undefined : dtypeNamed(storedAs);
  if (!dtype?.itemSize || dtype.hasObjects)
    throw new NpyError('argument', 'raw bytes need a type with a size', {
      hint: "give one, such as `storedAs: 'float32'`",
    });
  const { size } = source;
  const shape = resolveShape(wanted, size / dtype.itemSize);
  if (!shape) {
    const needed = countOf(wanted) * dtype.itemSize;
    throw new NpyError(
      size < needed ? 'truncated' : 'format',
      `shape ${showShape(wanted)} of ${dtype.name} needs ${needed < 0 ? 'a multiple of ' : ''}${Math.abs(needed)} bytes, and there are ${size}`,
    );
  }
  const member = new PlainMember('arr_0', source, denseLayout(dtype, shape));
  return { format: 'raw', members: new Map([[member.name, member]]) };
}
