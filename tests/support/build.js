// Files as other writers make them, built without the code under test.
import { deflateRawSync, gzipSync } from 'node:zlib';

export const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** Little-endian integers, as [value, width] pairs, and bytes. */
export function pack(...parts) {
  const integer = ([value, width]) => bytesOf(BigUint64Array.of(BigInt(value))).subarray(0, width);
  return Buffer.concat(
    parts.map((part) =>
      Array.isArray(part)
        ? integer(part)
        : typeof part === 'string'
          ? Buffer.from(part, 'latin1')
          : bytesOf(part),
    ),
  );
}

/** A .npy with exactly this header text. */
export function npy(header, data = new Uint8Array(), version = 1) {
  const text = Buffer.from(header, version < 3 ? 'latin1' : 'utf8');
  return pack('\x93NUMPY', [version, 2], [text.length, version === 1 ? 2 : 4], text, data);
}

export const dict = (descr, shape, fortran = 'False') =>
  `{'descr': ${/^[[(]/.test(descr) ? descr : `'${descr}'`}, 'fortran_order': ${fortran}, 'shape': ${shape}, }\n`;

/** A 0-d object array, around the opcodes that push its one value. */
export const pickled = (opcodes) =>
  npy(
    dict('|O', '()'),
    pack(
      '\x80\x02cnumpy.core.multiarray\n_reconstruct\n)R(K\x01)cnumpy\ndtype\nU\x02O8\x85R(K\x03U\x01|NNNK\x08K\x08K?tb\x89]',
      opcodes,
      'atb.',
    ),
    2,
  );

export const crc32 = (bytes) => gzipSync(bytes, { level: 1 }).subarray(-8).readUInt32LE();

/** Each member is `{ name, data }`, and may override any field that is named below. */
export function zip(members, { comment = '', zip64 = false } = {}) {
  const [locals, centrals] = [[], []];
  let position = 0;
  for (const member of members) {
    const {
      data,
      deflate,
      descriptor,
      localExtra = '',
      extra = '',
      method = deflate ? 8 : 0,
      flags = descriptor ? 8 : 0,
    } = member;
    const {
      stored = deflate ? deflateRawSync(data, deflate) : data,
      crc = crc32(data),
      size = data.length,
      storedSize = stored.length,
      offset = position,
    } = member;
    const name = Buffer.from(member.name);
    const localName = Buffer.from(member.localName ?? name);
    const start = pack([20, 2], [flags, 2], [method, 2], [0, 4]);
    const sizes = zip64
      ? pack([2 ** 32 - 1, 4], [2 ** 32 - 1, 4])
      : pack([storedSize, 4], [size, 4]);
    const totals = pack([crc, 4], sizes);
    const wide = pack(
      zip64 ? pack([1, 2], [24, 2], [size, 8], [storedSize, 8], [offset, 8]) : '',
      extra,
    );
    const local = pack(
      'PK\x03\x04',
      start,
      descriptor ? new Uint8Array(12) : totals,
      [localName.length, 2],
      [localExtra.length, 2],
      localName,
      localExtra,
      stored,
      descriptor ? pack('PK\x07\x08', totals) : '',
    );
    locals.push(local);
    centrals.push(
      pack(
        'PK\x01\x02',
        [20, 2],
        start,
        totals,
        [name.length, 2],
        [wide.length, 2],
        new Uint8Array(10),
        [zip64 ? 2 ** 32 - 1 : offset, 4],
        name,
        wide,
      ),
    );
    position += local.length;
  }
  const directory = Buffer.concat(centrals);
  const count = members.length;
  const end64 = pack(
    'PK\x06\x06',
    [44, 8],
    new Uint8Array(12),
    [count, 8],
    [count, 8],
    [directory.length, 8],
    [position, 8],
    'PK\x06\x07',
    [0, 4],
    [position + directory.length, 8],
    [1, 4],
  );
  const end = pack(
    'PK\x05\x06',
    [0, 4],
    [count, 2],
    [count, 2],
    [directory.length, 4],
    [zip64 ? 2 ** 32 - 1 : position, 4],
    [comment.length, 2],
    comment,
  );
  return pack(Buffer.concat(locals), directory, zip64 ? end64 : '', end);
}

export function safetensors(header, data = '') {
  const text = Buffer.from(typeof header === 'string' ? header : JSON.stringify(header));
  return pack([text.length, 8], text, data);
}

/** Rows that count up from 0, so that any part of them is known. */
export const counting = (rows, columns) => ({
  data: new Int32Array(rows * columns).map((_, i) => i),
  shape: [rows, columns],
});

/** A stream that gives `bytes` in chunks of `size`. */
export function chunked(bytes, size, onCancel) {
  let start = 0;
  const pull = (controller) =>
    start < bytes.length
      ? controller.enqueue(bytes.subarray(start, (start += size)))
      : controller.close();
  return new ReadableStream({ pull, cancel: onCancel }, { highWaterMark: 0 });
}

/** A source that records the ranges that are read of it. */
export function recording(bytes) {
  const reads = [];
  return {
    reads,
    byteLength: bytes.length,
    slice: (start, end) => (reads.push(end - start), bytes.subarray(start, end)),
    get bytesRead() {
      return reads.reduce((sum, length) => sum + length, 0);
    },
  };
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
