// Checkpoints that PyTorch would not write, built without the code under test.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { pack, zip } from './build.js';

export const checkpointPath = (name) =>
  fileURLToPath(new URL(`../fixtures/checkpoints/${name}`, import.meta.url));
export const checkpoint = (name) => new Uint8Array(readFileSync(checkpointPath(name)));

/** These give opcodes, as Latin-1. */
export const text = (value) => `V${value}\n`;
export const tuple = (...items) => `(${items.join('')}t`;
export const ints = (...values) => tuple(...values.map((value) => `L${value}\n`));
export const mapping = (entries) =>
  `(${Object.entries(entries)
    .map(([key, value]) => text(key) + value)
    .join('')}d`;
export const call = (module, name, ...args) => `c${module}\n${name}\n${tuple(...args)}R`;

export const storage = (key, count, type = 'Float') =>
  `${tuple(text('storage'), `ctorch\n${type}Storage\n`, text(key), text('cpu'), `L${count}\n`)}Q`;

export const tensor = (stored, shape, strides, offset = 0) =>
  call(
    'torch._utils',
    '_rebuild_tensor_v2',
    stored,
    `L${offset}\n`,
    ints(...shape),
    ints(...strides),
  );

export const sparseCoo = (indices, values, shape) =>
  call(
    'torch._utils',
    '_rebuild_sparse_tensor',
    call('torch.serialization', '_get_layout', text('torch.sparse_coo')),
    tuple(indices, values, ints(...shape)),
  );

/** `records` has the other files by name, each as its bytes or as a member for `zip`. */
export const torchZip = (opcodes, records = {}) =>
  zip(
    Object.entries({ 'data.pkl': pack('\x80\x02', opcodes, '.'), ...records, version: '3\n' }).map(
      ([name, record]) => ({
        name: `model/${name}`,
        descriptor: true,
        ...(record.data ? record : { data: pack(record) }),
      }),
    ),
  );

/** `storages` has the count and the bytes of each, by key. */
export const torchLegacy = (opcodes, storages) =>
  pack(
    'L119547037146038801333356L\n.I1001\n.(d.',
    opcodes,
    `.(${Object.keys(storages).map(text).join('')}l.`,
    ...Object.values(storages).flatMap(([count, bytes]) => [[count, 8], bytes]),
  );

/** A NumPy array of bytes, as protocol 4 pickles it. */
export const byteArray = (bytes) =>
  pack(
    `${call('numpy._core.multiarray', '_reconstruct')}(K\x01${ints(bytes.length)}`,
    `${call('numpy', 'dtype', text('u1'))}(K\x03${text('|')}NNNK\0K\0K\0tb\x89B`,
    [bytes.length, 4],
    bytes,
    'tb',
  );
