// Each way to do each work in JS. A work returns { ours, ...peers }: functions that give a list of
// results, in row-major order and native byte order. A peer that throws or is wrong is left out.
import { unzipSync, zipSync } from 'fflate';
import * as npyjs from 'npyjs';
import * as ours from 'npy-wasm';
import * as numpyTs from 'numpy-ts/core';

const isZip = (bytes) => bytes[0] === 0x50;
const dataOf = (arrays) => [...arrays.values()].map(({ data }) => data);
const ownBuffer = ({ buffer, byteOffset, length }) =>
  length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length);

/** What a user of npyjs has to add, for two or three axes. */
function rowMajor({ data, shape, fortranOrder }) {
  if (!fortranOrder) return data;
  const [rows, columns, depth = 1] = shape;
  const result = new data.constructor(data.length);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++)
      for (let k = 0; k < depth; k++) result[at++] = data[i + rows * (j + columns * k)];
  }
  return result;
}

const viaNpyjs = (bytes) => rowMajor(npyjs.parse(ownBuffer(bytes)));

function viaNumpyTs(array) {
  const { data } = array.flags.C_CONTIGUOUS ? array : numpyTs.ascontiguousarray(array);
  return array.dtype === 'float16' && !(data instanceof Float32Array)
    ? new Float32Array(data)
    : data;
}

/** A zip directory walked by hand, with node:zlib to inflate. It skips the CRC. */
function* zlibMembers(bytes, zlib) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [u16, u32] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  for (
    let at = u32(bytes.length - 6);
    u32(at) === 0x02014b50;
    at += 46 + u16(at + 28) + u16(at + 30)
  ) {
    const start = u32(at + 42) + 30 + u16(u32(at + 42) + 26) + u16(u32(at + 42) + 28);
    const stored = bytes.subarray(start, start + u32(at + 20));
    yield u16(at + 10)
      ? zlib.inflateRawSync(stored, { chunkSize: Math.max(64, u32(at + 24)) })
      : stored;
  }
}

const readers = (zlib) => ({
  'npyjs + fflate': (bytes) =>
    isZip(bytes) ? Object.values(unzipSync(bytes)).map(viaNpyjs) : [viaNpyjs(bytes)],
  'numpy-ts'(bytes) {
    if (!isZip(bytes)) return [viaNumpyTs(numpyTs.parseNpy(bytes))];
    const listed = ({ arrays }) => [...arrays.values()].map(viaNumpyTs);
    // Only its async call inflates.
    return bytes[8] ? numpyTs.parseNpz(bytes).then(listed) : listed(numpyTs.parseNpzSync(bytes));
  },
  'node:zlib': (bytes) => Array.from(zlibMembers(bytes, zlib), viaNpyjs),
});

function writers(bytes, compress) {
  const arrays = ours.parseAll(bytes, { bits: true, copy: true });
  const each = (make) => Object.fromEntries([...arrays].map(make));
  const dump = ({ data, shape }) => new Uint8Array(npyjs.dump(data, shape));
  const theirs = each(([name, { data, shape }]) => [
    name,
    numpyTs.reshape(numpyTs.array(data), shape),
  ]);
  const input = isZip(bytes) ? arrays : arrays.get('arr_0');
  const peers = isZip(bytes)
    ? {
        'npyjs + fflate': () =>
          zipSync(
            each(([name, array]) => [`${name}.npy`, dump(array)]),
            { level: compress ? 6 : 0 },
          ),
        'numpy-ts': () =>
          compress ? numpyTs.serializeNpz(theirs, { compress }) : numpyTs.serializeNpzSync(theirs),
      }
    : { 'npyjs + fflate': () => dump(input), 'numpy-ts': () => numpyTs.serializeNpy(theirs.arr_0) };
  return { input, peers };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const FROM_FLOAT16 = new Float32Array(65536).map((_, bits) => npyjs.float16ToFloat32(bits));

/** The fastest casts that we could write in plain JS. They do not check for overflow or NaN. */
const BY_HAND = {
  float16: {
    widen(bits) {
      const values = new Float32Array(bits.length);
      for (let i = 0; i < bits.length; i++) values[i] = FROM_FLOAT16[bits[i]];
      return values;
    },
    narrow(values) {
      const [words, bits] = [new Int32Array(values.buffer), new Uint16Array(values.length)];
      for (let i = 0; i < bits.length; i++) {
        const magnitude = words[i] & 0x7fffffff;
        const rounded =
          magnitude < 0x38800000
            ? Math.abs(values[i]) * 2 ** 24 + 2 ** 52 - 2 ** 52
            : (magnitude - 0x37fff001 + ((magnitude >> 13) & 1)) >> 13;
        bits[i] = rounded | ((words[i] >> 16) & 0x8000);
      }
      return bits;
    },
  },
  bfloat16: {
    widen(bits) {
      const words = new Int32Array(bits.length);
      for (let i = 0; i < bits.length; i++) words[i] = bits[i] << 16;
      return new Float32Array(words.buffer);
    },
    narrow(values) {
      const [words, bits] = [new Int32Array(values.buffer), new Uint16Array(values.length)];
      for (let i = 0; i < bits.length; i++)
        bits[i] = (words[i] + 0x7fff + ((words[i] >> 16) & 1)) >> 16;
      return bits;
    },
  },
  float32: { widen: (values) => values, narrow: (values) => values },
};

const NATIVE = {
  ...BY_HAND,
  float16: {
    widen: (bits) => new Float32Array(new Float16Array(bits.buffer)),
    narrow: (values) => new Float16Array(values),
  },
};

const SLICE = '::7, 100:900';

export const WORKS = {
  read: ({ bytes }, { zlib }) => ({
    ours: isZip(bytes) ? () => dataOf(ours.parseAll(bytes)) : () => [ours.parse(bytes).data],
    ...mapValues(readers(zlib), (read) => () => read(bytes)),
  }),

  load: ({ source }, { zlib, readFile }) => ({
    ours: async () => dataOf(await ours.loadAll(source)),
    ...mapValues(readers(zlib), (read) => async () => read(await readFile(source))),
  }),

  write({ bytes, compress, file }) {
    if (file.endsWith('.safetensors')) {
      const tensors = ours.parseAll(bytes);
      return { ours: () => ours.encode(tensors, { format: 'safetensors' }) };
    }
    const { input, peers } = writers(bytes, compress);
    return {
      ours: compress ? () => ours.encode(input, { compress }) : () => ours.encode(input),
      ...peers,
    };
  },

  save({ bytes, compress }, { newTarget, writeFile }) {
    const { input, peers } = writers(bytes, compress);
    const saving = (write) => async () => {
      const target = await newTarget();
      await write(target);
      return { target };
    };
    return {
      ours: saving((target) => ours.save(target, input, { compress })),
      ...mapValues(peers, (write) => saving(async (target) => writeFile(target, await write()))),
    };
  },

  slice: ({ bytes }) => ({
    ours: () => [ours.parse(bytes, { slice: SLICE }).data],
    'numpy-ts': () => [viaNumpyTs(numpyTs.parseNpy(bytes).slice(...SLICE.split(', ')))],
  }),

  loadSlice: ({ source }, { readFile }) => ({
    ours: async () => [(await ours.load(source, { slice: SLICE })).data],
    'numpy-ts': async () => WORKS.slice({ bytes: await readFile(source) })['numpy-ts'](),
  }),

  batches: ({ source }) => ({
    async ours() {
      const [file, batches] = [await ours.open(source), []];
      for await (const { data } of file.batches({ rows: 64 })) batches.push(data);
      await file.close();
      return batches;
    },
  }),

  writer({ bytes }, { newTarget }) {
    const pieces = [];
    for (let row = 0; row < ours.parse(bytes).shape[0]; row += 64)
      pieces.push(ours.parse(bytes, { slice: `${row}:${row + 64}` }));
    return {
      async ours() {
        const target = await newTarget();
        const writer = await ours.createWriter(target, { format: 'npy' });
        for (const piece of pieces) await writer.write(piece);
        await writer.close();
        return { target };
      },
    };
  },

  stats({ bytes }) {
    const array = ours.parse(bytes);
    const rounded = ({ min, max, mean, std }) => [Float32Array.of(min, max, mean, std)];
    return { ours: () => rounded(ours.stats(array)) };
  },

  dense: ({ bytes }) => ({ ours: () => [ours.toDense(ours.toSparse(ours.parseAll(bytes))).data] }),

  cast({ bytes, to }) {
    const { data, dtype } = ours.parse(bytes, { bits: true, copy: true });
    const using = (casts) => () => [casts[to].narrow(casts[dtype].widen(data))];
    return {
      ours: () => [ours.parse(bytes, { dtype: to, bits: true }).data],
      'a JS loop': using(BY_HAND),
      Float16Array: using(NATIVE),
    };
  },

  values: ({ bytes }) => ({
    ours: () => [ours.parse(bytes).data],
    'npyjs + fflate': () => [viaNpyjs(bytes)],
  }),

  column: ({ bytes }) => ({ ours: () => [ours.field(ours.parse(bytes), 'y').data] }),
};
