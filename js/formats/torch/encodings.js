// Cursors on the values of tensors that are not stored as they are. The other half of
// src/exports/torch.c. Each holds what the tensor stores, and decodes a window at a time.
/** @import { TypedArray } from '../../index.js' */
/** @import { Cursor, Stored, Task } from '../../internal.js' */
/** @import { EncodedTensor, PlainTensor } from '../pickle/file-wasm.js' */
import { storedForm } from '../../arrays/item-form.js';
import { WINDOW, allocateBytes, viewBytes } from '../../base/bytes.js';
import { Job } from '../../base/job.js';
import { decodeView } from '../../engine/decode.js';
import { nibbleCursor } from '../../engine/values/nibbles.js';
import { MemoryCursor, readInto } from '../../io/cursor.js';
import { checkpointModule } from '../pickle/file-wasm.js';

/** @typedef {(first: number, count: number) => Uint8Array} Decode gives items, in wasm memory */
/** @typedef {(index: number, dtype?: string) => Task<TypedArray>} ReadInput gives them row-major */

/** @type {(tensor: EncodedTensor, read: ReadInput) => Task<Decode>} */
function* signs({ layout: { dtype }, options: [flags] }, read) {
  const items = viewBytes(yield* read(0));
  return (first, count) =>
    checkpointModule
      .begin()
      .number(dtype.key)
      .number(flags)
      .bytes(items.subarray(first * dtype.itemSize, (first + count) * dtype.itemSize))
      .call('apply_signs')
      .bytes();
}

/** @type {(tensor: EncodedTensor, read: ReadInput) => Task<Decode>} */
function* quantized({ inputs, options: [bits, run] }, read) {
  const codes = yield* read(0);
  // PyTorch rounds a whole tensor's one scale to float32.
  const scaleType = inputs[1].layout.shape.length ? 'float64' : 'float32';
  const scales = /** @type {Float64Array} */ (yield* read(1, scaleType));
  const zeroPoints = /** @type {Float64Array} */ (yield* read(2, 'float64'));
  return (first, count) => {
    const firstChannel = Math.floor(first / run);
    const channels = Math.min(scales.length, Math.ceil((first + count) / run) - firstChannel);
    const parameters = new Float64Array(2 * channels);
    for (let i = 0; i < channels; i++) {
      parameters[2 * i] = scales[(firstChannel + i) % scales.length];
      parameters[2 * i + 1] = zeroPoints[(firstChannel + i) % scales.length];
    }
    const start = Math.floor((first * bits) / 8);
    const request = checkpointModule.begin().number(inputs[0].layout.dtype.key).number(bits);
    request.bytes(viewBytes(codes).subarray(start, Math.ceil(((first + count) * bits) / 8)));
    request.number(first - (start * 8) / bits).bytes(viewBytes(parameters));
    return request
      .number(run)
      .number(first % run)
      .number(count)
      .call('dequantize')
      .bytes();
  };
}

/** How many of the ascending positions come before `position`. @type {(positions: Float64Array, position: number) => number} */
function countBefore(positions, position) {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positions[middle] < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(tensor: EncodedTensor, read: ReadInput) => Task<Decode>} */
function* sparse({ layout: { dtype, shape }, inputs, options: [sparseLayout] }, read) {
  const parts = [];
  for (let i = 0; i < inputs.length; i++) parts.push(yield* read(i, i ? 'int64' : undefined));
  const request = checkpointModule.begin().number(sparseLayout).numbers(shape).number(dtype.key);
  parts.forEach((part, i) => request.numbers(inputs[i].layout.shape).bytes(viewBytes(part)));
  const reply = request.call('sparse_entries');
  const positions = new Float64Array(reply.bytes().slice().buffer);
  const items = reply.bytes().slice();
  return (first, count) => {
    const [start, end] = [countBefore(positions, first), countBefore(positions, first + count)];
    return checkpointModule
      .begin()
      .bytes(viewBytes(positions.subarray(start, end)))
      .bytes(items.subarray(start * dtype.itemSize, end * dtype.itemSize))
      .number(first)
      .number(count)
      .number(dtype.itemSize)
      .call('scatter_entries')
      .bytes();
  };
}

/** @type {(decode: Decode, size: number, itemSize: number) => Cursor} */
const windowedCursor = (decode, size, itemSize) => ({
  size,
  gap: 1024,
  *readSome(position, target) {
    const length = Math.min(target.length, size - position, WINDOW);
    if (length <= 0) return 0;
    const skipped = position % itemSize;
    const items = decode((position - skipped) / itemSize, Math.ceil((skipped + length) / itemSize));
    target.set(items.subarray(skipped, skipped + length));
    return length;
  },
  *read(position, length) {
    const bytes = allocateBytes(Math.max(0, Math.min(length, size - position)));
    yield* readInto(this, position, bytes);
    return bytes;
  },
});

/**
 * @param {EncodedTensor} tensor
 * @param {(input: PlainTensor) => Task<Stored>} locate
 * @param {Job} job
 * @returns {Task<Cursor>}
 */
export function* decodingCursor(tensor, locate, job) {
  // The inputs are let go with the cursor, so they are not the caller's to pay for or to count.
  const inputJob = new Job(job.operation, { limits: job.limits });
  /** @type {ReadInput} */
  function* read(index, dtype) {
    const { cursor, layout } = yield* locate(tensor.inputs[index]);
    cursor.expectWhole?.();
    const options = { dtype, bits: true, copy: true };
    const { data } = yield* decodeView(cursor, layout, storedForm(layout.dtype), inputJob, options);
    if (cursor.verify) yield* cursor.verify();
    return /** @type {TypedArray} */ (data);
  }
  const { encoding, layout } = tensor;
  if (encoding === 'nibbles') return nibbleCursor(new MemoryCursor(viewBytes(yield* read(0))));
  const prepare = encoding === 'signs' ? signs : encoding === 'sparse' ? sparse : quantized;
  return windowedCursor(yield* prepare(tensor, read), layout.size, layout.dtype.itemSize);
}
