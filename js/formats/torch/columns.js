// Reads views that interleave in one storage, such as the columns that `unbind(1)` returns. Each
// spans most of the storage, so reading them one by one would take quadratic time. Instead, a block
// of adjacent columns is read in one pass, transposed, and cached for the other views.
/** @import { Layout, Stored, Task, View } from '../../internal.js' */
/** @import { PlainTensor } from '../pickle/file-wasm.js' */
import { storedForm } from '../../arrays/item-form.js';
import { allocateBytes } from '../../base/bytes.js';
import { countOf, denseLayout, extentOf } from '../../base/shape.js';
import { copying, extract } from '../../engine/extract.js';
import { MemoryCursor, privateMemory } from '../../io/cursor.js';

const MAX_BLOCK_BYTES = 32 << 20;
/** Names in lexicographic order, such as 19, 2, 20, 200, alternate between several blocks. */
const MAX_CACHED_BLOCKS = 4;
/** Views are read directly unless that goes over this many times the bytes that blocks would. */
const MIN_READ_AMPLIFICATION = 4;

/**
 * The bytes from `start` to `end` of a storage, as rows of `rowStride` bytes. The last may be short.
 * `blocks` is the cache that the matrices of a file share, least recently used first.
 * @typedef {{ start: number, end: number, rowStride: number, blocks: Block[] }} Matrix
 */

/**
 * The bytes from `left` to `right` of the first `rowCount` rows of a matrix, in column-major order.
 * @typedef {object} Block
 * @property {Matrix} matrix
 * @property {number} left
 * @property {number} right
 * @property {number} rowCount
 * @property {Uint8Array} bytes
 */

/** The bytes that a view spans within one row. @type {(layout: Layout, rowStride: number) => number} */
const getWidth = ({ shape, strides, dtype }, rowStride) =>
  extentOf(
    { offset: 0, shape, strides: strides.map((stride) => (stride < rowStride ? stride : 0)) },
    dtype.itemSize,
  );

/**
 * The stride with which a view covers the smallest part of each row, if that is at most half.
 * @param {Layout} layout
 */
function findRowStride(layout) {
  const strides = layout.strides.filter((stride, axis) => stride && layout.shape[axis] > 1);
  let rowStride;
  let minCoverage = 0.5;
  for (const candidate of strides) {
    if (strides.some((stride) => stride > candidate && stride % candidate)) continue;
    const coverage = getWidth(layout, candidate) / candidate;
    if (coverage <= minCoverage) [rowStride, minCoverage] = [candidate, coverage];
  }
  return rowStride;
}

/**
 * The matrix of each tensor that is cheaper to read through blocks.
 * @param {PlainTensor[]} tensors all those of a file
 */
export function findInterleavedViews(tensors) {
  /** @type {Map<string, { matrix: Matrix, views: PlainTensor[], spanBytes: number, itemBytes: number }>} */
  const groups = new Map();
  /** @type {Block[]} */
  const blocks = [];
  for (const tensor of tensors) {
    const { storage, layout } = tensor;
    const { offset, size, shape, dtype } = layout;
    const itemBytes = countOf(shape) * dtype.itemSize;
    if (storage.place === 'memory' || itemBytes >= size || itemBytes > MAX_BLOCK_BYTES) continue;
    const rowStride = findRowStride(layout);
    if (!rowStride) continue;
    const storageId = storage.place === 'zip' ? storage.key : storage.position;
    const key = `${rowStride} ${dtype.name} ${offset % dtype.itemSize} ${storage.size} ${storageId}`;
    const matrix = { start: offset, end: 0, rowStride, blocks };
    const group = groups.get(key) ?? { matrix, views: [], spanBytes: 0, itemBytes: 0 };
    groups.set(key, group);
    group.matrix.start = Math.min(group.matrix.start, offset);
    group.matrix.end = Math.max(group.matrix.end, offset + size);
    group.views.push(tensor);
    group.spanBytes += size;
    group.itemBytes += itemBytes;
  }
  /** @type {Map<PlainTensor, Matrix>} */
  const matrices = new Map();
  for (const { matrix, views, spanBytes, itemBytes } of groups.values())
    if (spanBytes > MIN_READ_AMPLIFICATION * Math.max(itemBytes, matrix.end - matrix.start))
      for (const view of views) matrices.set(view, matrix);
  return matrices;
}

/** How many rows reach to `right`. @type {(matrix: Matrix, right: number) => number} */
const countRows = ({ start, end, rowStride }, right) =>
  Math.floor((end - start - right) / rowStride) + 1;

/**
 * @param {Stored} stored any view of the matrix
 * @param {number} storageOffset the cursor's position for the storage's first byte
 * @param {Pick<Block, 'matrix' | 'left' | 'right'>} range
 * @returns {Task<Block>}
 */
function* readBlock({ cursor, layout: { dtype } }, storageOffset, { matrix, left, right }) {
  const rowCount = countRows(matrix, right);
  const bytes = allocateBytes((right - left) * rowCount);
  yield* extract(copying(cursor, storedForm(dtype), bytes), {
    offset: storageOffset + matrix.start + left,
    shape: [(right - left) / dtype.itemSize, rowCount],
    strides: [dtype.itemSize, matrix.rowStride],
  });
  return { matrix, left, right, rowCount, bytes };
}

/**
 * A dense copy of a view, taken from a block; or `stored` if no block can contain the view.
 * @param {Layout} layout of the view within its storage
 * @param {Stored} stored the same view within the file
 * @param {Matrix} matrix
 * @returns {Task<Stored>}
 */
export function* readInterleavedView(layout, stored, matrix) {
  const { start, end, rowStride, blocks } = matrix;
  const { shape, dtype } = stored.layout;
  const { itemSize } = dtype;
  const left = (layout.offset - start) % rowStride;
  const right = left + getWidth(layout, rowStride);
  const firstRow = Math.floor((layout.offset - start) / rowStride);
  const rowEnd = Math.ceil((layout.offset + layout.size - start) / rowStride);
  const blockWidth =
    Math.floor(MAX_BLOCK_BYTES / countRows(matrix, itemSize) / itemSize) * itemSize;
  if (right > rowStride || right - left > blockWidth) return stored;

  const storageOffset = stored.layout.offset - layout.offset;
  // Even with a cached block, a read must fail if the file has changed.
  yield* stored.cursor.read(storageOffset, 1);
  const index = blocks.findIndex(
    (cached) =>
      cached.matrix === matrix &&
      cached.left <= left &&
      cached.right >= right &&
      cached.rowCount >= rowEnd,
  );
  let block = index < 0 ? undefined : blocks.splice(index, 1)[0];
  if (!block) {
    // Blocks are aligned to their width, unless the view would then cross into the next.
    const alignedLeft = left - (left % blockWidth);
    const blockLeft = right > alignedLeft + blockWidth ? left : alignedLeft;
    const lastRowWidth = end - start - (rowEnd - 1) * rowStride;
    const blockRight = Math.min(blockLeft + blockWidth, rowStride, lastRowWidth);
    block = yield* readBlock(stored, storageOffset, {
      matrix,
      left: blockLeft,
      right: blockRight,
    });
  }
  if (blocks.push(block) > MAX_CACHED_BLOCKS) blocks.shift();

  const { rowCount } = block;
  /** @type {View} */
  const view = {
    offset: (left - block.left) * rowCount + firstRow * itemSize,
    shape,
    strides: layout.strides.map((stride) =>
      stride < rowStride ? stride * rowCount : Math.floor(stride / rowStride) * itemSize,
    ),
  };
  const { region, cursor } = privateMemory(countOf(shape) * itemSize);
  yield* extract(copying(new MemoryCursor(block.bytes), storedForm(dtype), region), view);
  const { expectWhole, verify, isUnverified } = stored.cursor;
  return {
    cursor: Object.assign(cursor, {
      expectWhole: expectWhole?.bind(stored.cursor),
      verify: verify?.bind(stored.cursor),
      isUnverified,
    }),
    layout: denseLayout(dtype, shape),
  };
}
