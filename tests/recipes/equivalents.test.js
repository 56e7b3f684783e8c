// The rows of the tables in docs/migrating.md that its code blocks do not run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Npyjs, { dump, parse as npyjsParse } from 'npyjs';
import * as np from 'numpy-ts';
import { encode, load, loadAll, parse, parseAll, save, toList } from '../../js/node.js';
import { scratchFolder } from '../support/helpers.js';

const list = [
  [1, 2, 3],
  [4, 5, 6],
];
const x = parse(encode(list));
const matrix = np.array(list);

test('npyjs calls have the equivalents that are listed', async () => {
  const bytes = encode(x);
  assert.deepEqual((await new Npyjs().load(bytes)).data, (await load(bytes)).data);
  assert.deepEqual(npyjsParse(bytes.slice().buffer).data, parse(bytes).data);
  assert.ok(dump(x.data, x.shape) instanceof ArrayBuffer);
  assert.deepEqual(parse(dump(x.data, x.shape)), x);
  for (const [code, name] of Object.entries({ f4: 'float32', i8: 'int64', c8: 'complex64' })) {
    const cast = encode(x, { dtype: code });
    assert.deepEqual([(await new Npyjs().load(cast)).dtype, parse(cast).dtype], [code, name]);
  }
});

test('numpy-ts reads what the listed equivalents write', async (t) => {
  const file = scratchFolder(t);
  await save(file('x.npy'), x);
  await save(file('x.npz'), { x }, { compress: true });
  const arrays = [
    np.parseNpy(encode(x)),
    (await np.parseNpz(encode({ x }, { compress: true }))).arrays.get('x'),
    await np.loadNpy(file('x.npy')),
    (await np.loadNpzFile(file('x.npz'))).arrays.get('x'),
  ];
  for (const array of arrays) assert.deepEqual(array.toArray(), toList(x));
});

test('the listed equivalents read what numpy-ts writes', async (t) => {
  const file = scratchFolder(t);
  await np.save(file('x.npy'), matrix);
  await np.savez(file('stored.npz'), { x: matrix });
  await np.savez_compressed(file('deflated.npz'), { x: matrix });
  const arrays = [
    parse(np.serializeNpy(matrix)),
    parseAll(await np.serializeNpz({ x: matrix }, { compress: true })).get('x'),
    await load(file('x.npy')),
    await load(file('stored.npz'), { name: 'x' }),
    (await loadAll(file('deflated.npz'))).get('x'),
  ];
  for (const array of arrays) assert.deepEqual(array, x);
});
