// What is measured. `work` names a function of contenders.js and of numpy_side.py.
const KINDS = [
  'float32',
  'float16',
  'bfloat16',
  'relu',
  'field',
  'image',
  'mask',
  'tokens',
  'labels',
  'dropout',
];

const row = (title, work, file, more) => ({ title, work, file, ...more });

export const ROWS = [
  row('Read a 200-byte .npy', 'read', 'small.npy'),
  row('Read 2,000 tiny members', 'read', 'tiny.npz'),
  row('Read 2,000 tiny members, deflated', 'read', 'tiny.deflated.npz'),
  row('Write a 200-byte .npy', 'write', 'small.npy'),
  row('Write 2,000 tiny members', 'write', 'tiny.npz'),
  row('Read float16 as float32', 'read', 'float16.npy'),
  row('Read big-endian float32', 'read', 'big-endian.npy'),
  row('Read Fortran float32 in C order', 'read', 'fortran.npy'),
  row('Read a Fortran image in C order', 'read', 'fortran-image.npy'),
  row('Read a stored .npz', 'read', 'layers.npz'),
  row('Read a deflated .npz of 12 members', 'read', 'layers.deflated.npz'),
  row('Read one large deflated member', 'read', 'large.deflated.npz'),
  ...['relu', 'image', 'mask', 'tokens'].map((kind) =>
    row(`Read deflated ${kind}`, 'read', `${kind}.deflated.npz`),
  ),
  row('Write a stored .npz', 'write', 'layers.npz'),
  ...KINDS.map((kind) =>
    row(`Write deflated ${kind}`, 'write', `${kind}.deflated.npz`, { compress: true }),
  ),

  row('`load` a 200-byte .npy', 'load', 'small.npy'),
  row('`load` a large .npy', 'load', 'large.npy'),
  row('`loadAll` 2,000 tiny members', 'load', 'tiny.npz'),
  row('`loadAll` a stored .npz', 'load', 'layers.npz'),
  row('`loadAll` a deflated .npz of 12 members', 'load', 'layers.deflated.npz'),
  row('`save` a stored .npz', 'save', 'layers.npz'),
  ...['float32', 'image', 'mask', 'tokens'].map((kind) =>
    row(`\`save\` deflated ${kind}`, 'save', `${kind}.deflated.npz`, { compress: true }),
  ),

  row('`loadAll` safetensors', 'load', 'layers.safetensors'),
  row('Write safetensors', 'write', 'layers.safetensors'),
  row('Slice every 7th row, and 800 columns', 'slice', 'large.npy'),
  row('`load` the same slice', 'loadSlice', 'large.npy'),
  row('`batches` of a deflated member', 'batches', 'float32.deflated.npz'),
  row('`createWriter`, 64 rows at a time', 'writer', 'float32.npy'),
  row('`stats` of float32', 'stats', 'float32.npy'),
  row('Read a sparse matrix, and `toDense`', 'dense', 'sparse.npz'),

  row('Cast float32 to float16', 'cast', 'float32.npy', { to: 'float16' }),
  row('Cast float32 to bfloat16', 'cast', 'float32.npy', { to: 'bfloat16' }),
  row('Cast float16 to float32', 'cast', 'float16.npy', { to: 'float32' }),
  row('Cast bfloat16 to float32', 'cast', 'bfloat16.npy', { to: 'float32' }),
  row('Cast float16 to bfloat16', 'cast', 'float16.npy', { to: 'bfloat16' }),
  row('Cast bfloat16 to float16', 'cast', 'bfloat16.npy', { to: 'float16' }),
  row('A million strings', 'values', 'strings.npy'),
  row('A column of a million records', 'column', 'records.npy'),
  row('A pickled dict of 88,000 words', 'values', 'dict.npy'),
];
