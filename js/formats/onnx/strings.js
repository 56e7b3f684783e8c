// A tensor of strings. It reads as objects, as in the onnx package, and converts as NumPy's strings.
/** @import { ObjectArray } from '../../index.js' */
/** @import { ByteSource, Member, Stored as Located, Task } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
/** @import { Stored } from './wasm.js' */
import { heldForm, makeArray } from '../../arrays/item-form.js';
import { hold } from '../../arrays/input.js';
import { countOf, denseLayout } from '../../base/shape.js';
import { MemoryCursor, cursorOf, readExactly } from '../../io/cursor.js';
import { castObjects } from '../pickle/cast.js';
import { decodeStrings } from './wasm.js';

/** @type {(source: ByteSource, stored: Stored, job: Job) => Task<string[]>} */
function* readStrings(source, stored, job) {
  const { start, end, layout } = stored;
  const count = countOf(layout.shape);
  job.budget.charge(2 * (end - start), 2 * count);
  if (stored.storage === 'nowhere') return Array(count).fill('');
  return decodeStrings(yield* readExactly(cursorOf(source, job), start, end - start), stored);
}

/** @type {(member: Member, source: ByteSource, stored: Stored) => Member} */
const asFixedWidth = (member, source, stored) => ({
  ...member,
  *locate(job) {
    const data = yield* readStrings(source, stored, job);
    const width = data.reduce((longest, text) => Math.max(longest, [...text].length), 1);
    job.budget.charge(4 * width * data.length);
    const { region, dtype } = hold({ data, dtype: `U${width}` });
    return { cursor: new MemoryCursor(region), layout: denseLayout(dtype, stored.layout.shape) };
  },
});

/** @type {(member: Member, source: ByteSource, stored: Stored, job: Job) => Located} */
export function locateStrings(member, source, stored, job) {
  const { layout } = stored;
  return {
    cursor: cursorOf(source, job),
    layout,
    pickle: {
      *read() {
        const strings = yield* readStrings(source, stored, job);
        return /** @type {ObjectArray} */ (
          makeArray(strings, layout.shape, heldForm(layout.dtype))
        );
      },
      cast: (array) => castObjects(array, job),
      typed: () => asFixedWidth(member, source, stored),
    },
  };
}
