// Every array of a pickle or checkpoint is listed or reported, at a cost in proportion to the file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { convert, load, loadAll, loadDiff, open, toList } from 'npy-wasm';
import { pack, safetensors, zip } from './support/build.js';
import {
  byteArray,
  call,
  ints,
  mapping,
  storage,
  tensor,
  text,
  torchLegacy,
  torchZip,
  tuple,
} from './support/checkpoints.js';
import { workspace } from './support/cli.js';
import { npyError } from './support/helpers.js';

const list = (items) => `(${items.join('')}l`;
const repeat = (count, opcodes) => list(new Array(count).fill(opcodes));
const createPickle = (opcodes) => pack('\x80\x02', opcodes, '.');
const toOpcodes = (bytes) => Buffer.from(bytes).toString('latin1');
const bytesValue = (bytes) => toOpcodes(pack('B', [bytes.length, 4], bytes));
const ndarray = (...values) => toOpcodes(byteArray(Uint8Array.from(values)));
const scalarTensor = (key) => tensor(storage(key, 1), [1], [1]);
/** Storage 0 holds 1, and storage 1 holds `value`. */
const createCheckpoint = (opcodes, value = 2) =>
  torchZip(opcodes, { 'data/0': Float32Array.of(1), 'data/1': Float32Array.of(value) });
const createParameter = (attributes) =>
  call('torch._utils', '_rebuild_parameter_with_state', scalarTensor('0'), '\x88', '}', attributes);
const isMatch = async (a, b) => (await loadDiff(a, b, { strict: true })).equal;

test('a list of strings that would be mostly padding is a value', async () => {
  const docs = list([...new Array(900).fill(text('doc')), text('x'.repeat(200_000))]);
  const labels = list([text('a'), text('x'.repeat(1000))]);
  const file = await open(createPickle(mapping({ emb: ndarray(1), docs, labels })));
  assert.deepEqual(file.names, ['emb', 'labels']);
  assert.equal(file.metadata.docs.length, 901);
});

test('a list whose integers float64 would round is a value', async () => {
  const createList = (integer) => createPickle(mapping({ v: list([`L${integer}\n`, 'F0.5\n']) }));
  const [exact, wide] = [createList(2n ** 60n), createList(2n ** 60n + 1n)];
  assert.deepEqual(toList(await load(exact)), [2 ** 60, 0.5]);
  assert.deepEqual((await open(wide)).metadata, { v: [2n ** 60n + 1n, 0.5] });
  assert.equal(await isMatch(exact, wide), false);
});

test('over 10,000 short lists in one value are not an array each', async () => {
  const ragged = (count) =>
    list(Array.from({ length: count }, (_, i) => repeat(1 + (i % 2), 'K\x01')));
  const record = mapping({ box: repeat(4, 'K\x01') });
  for (const many of [ragged(10_001), repeat(10_001, record), repeat(101, ragged(100))]) {
    const bytes = createPickle(mapping({ many, loss: repeat(2, 'F1\n') }));
    assert.deepEqual((await open(bytes)).names, ['loss']);
    const { arrays } = await convert(bytes, new WritableStream(), { format: 'safetensors' });
    assert.equal(arrays.length, 1);
  }
  assert.equal((await open(createPickle(ragged(10_000)))).names.length, 10_000);
  const mixed = list([repeat(1000, 'K\x01'), ndarray(1), ...new Array(10_000).fill(record)]);
  assert.deepEqual((await open(createPickle(mixed))).names, ['0', '1']);
});

test('a list in a dict costs no more of limits.values than a bare list', async () => {
  const values = repeat(100_000, 'K\x01');
  for (const opcodes of [values, mapping({ values })]) {
    const file = await open(createPickle(opcodes), { limits: { values: 155_000 } });
    assert.equal(file.names.length, 1);
  }
});

test('an array that is an attribute is listed and compared', async () => {
  const attributes = mapping({ scale: scalarTensor('1') });
  const rebuildArguments = tuple(storage('0', 1), 'K\0', ints(1), ints(1));
  const rebuild = 'ctorch._utils\n_rebuild_tensor_v2\n';
  const orderedDict = `${call('collections', 'OrderedDict')}${text('x')}${scalarTensor('0')}s`;
  for (const [opcodes, firstName] of [
    [createParameter(attributes), 'p'],
    [createParameter(tuple('N', attributes)), 'p'],
    [
      call(
        'torch._tensor',
        '_rebuild_from_type_v2',
        rebuild,
        'ctorch\nTensor\n',
        rebuildArguments,
        attributes,
      ),
      'p',
    ],
    [`${orderedDict}${attributes}b`, 'p.x'],
  ]) {
    const [a, b] = [2, 3].map((value) => createCheckpoint(mapping({ p: opcodes }), value));
    assert.deepEqual((await open(a)).names, [firstName, 'p.scale']);
    assert.deepEqual(toList(await load(b, { name: 'p.scale' })), [3]);
    assert.deepEqual([await isMatch(a, a), await isMatch(a, b)], [true, false]);
  }
});

test("a subclass's attributes are listed and compared, from dill or from its own state", async () => {
  const dtype = `${call('numpy', 'dtype', text('u1'))}(K\x03${text('|')}NNNK\0K\0K\0tb`;
  const state = ['K\x01', ints(1), dtype, '\x89', 'C\x01\x07'];
  const reconstruct = 'cnumpy._core.multiarray\n_reconstruct\n';
  const classArguments = tuple('cm\nSub\n');
  for (const createArray of [
    (attributes) =>
      call('dill._dill', '_create_array', reconstruct, classArguments, tuple(...state), attributes),
    (attributes) => `${reconstruct}${classArguments}R${tuple(...state, attributes)}b`,
    (attributes) => `${reconstruct}${classArguments}R${tuple(tuple(...state), attributes)}b`,
  ]) {
    const [a, b] = ['m', 'km'].map((unit) =>
      createPickle(mapping({ v: createArray(mapping({ unit: text(unit), error: ndarray(1) })) })),
    );
    const file = await open(a);
    assert.deepEqual([file.names, file.metadata], [['v', 'v.error'], { 'v.unit': 'm' }]);
    assert.deepEqual([await isMatch(a, a), await isMatch(a, b)], [true, false]);
  }
});

test("a parameter's attributes add no array to a module, and prevent a match", async () => {
  const parameter = createParameter(
    mapping({ scale: scalarTensor('1'), more: list([scalarTensor('1')]) }),
  );
  const state = mapping({ _parameters: mapping({ w: parameter }), _buffers: '}', _modules: '}' });
  const [a, b] = [2, 3].map((value) => createCheckpoint(`${call('m', 'Net')}${state}b`, value));
  const file = await open(a);
  assert.deepEqual(file.names, ['w']);
  assert.deepEqual(file.metadata, { 'w.scale': '<not in state_dict>', 'w.more': '<list of 1>' });
  assert.equal(await isMatch(a, b), false);
});

test('a zip of several unzipped checkpoints is an error', async () => {
  const records = ['actor', 'critic'].flatMap((directory) => [
    { name: `${directory}/data.pkl`, data: createPickle('}') },
    { name: `${directory}/version`, data: pack('3\n') },
  ]);
  await assert.rejects(open(zip(records)), npyError('unsupported', /several.*actor.*critic/));
});

const SAFETENSORS = safetensors({ k: { dtype: 'U8', shape: [1], data_offsets: [0, 1] } }, '\x01');

test('a model file inside a zip is recognised by its content', async (t) => {
  for (const [name, data] of [
    ['m.pth.tar', createCheckpoint(scalarTensor('0'))],
    ['model.bin', torchLegacy('N', {})],
    ['weights', SAFETENSORS],
    ['w.pkl', createPickle(ndarray(1))],
  ])
    await assert.rejects(loadAll(zip([{ name, data }])), npyError('unsupported', /inside a zip/));
  const notes = pack('\x80\x02 notes');
  assert.deepEqual([...(await load(zip([{ name: 'notes.pt', data: notes }]))).data], [...notes]);

  const { npy } = workspace(t, { 'agent.zip': zip([{ name: 'policy', data: SAFETENSORS }]) });
  assert.match((await npy('convert agent.zip a.npz')).err, /extract it with npy unpack$/m);
  assert.equal((await npy('unpack agent.zip out')).status, 0);
});

test('protocol 0 and 1 pickles and safetensors files inside bytes are found', async () => {
  const file = await open(
    createPickle(
      mapping({
        text: bytesValue(pack('(dp0\n', text('k'), repeat(2, 'F1\n'), 's.')),
        binary: bytesValue(pack('}q\0', text('k'), ndarray(1), 's.')),
        bare: bytesValue(pack(ndarray(1), '.')),
        blob: bytesValue(SAFETENSORS),
        prose: bytesValue(pack('(see step0\nfor more).')),
      }),
    ),
  );
  assert.deepEqual(file.names, ['text.k', 'binary.k', 'bare', 'blob']);
  assert.deepEqual(file.metadata, { prose: '<21 bytes>' });
  await assert.rejects(
    file.read({ name: 'blob' }),
    npyError('unsupported', /safetensors file inside/),
  );
});

test('the error for a zip with no directory at its end gives both causes', async () => {
  const legacy = torchLegacy(tensor(storage('0', 1e5), [1e5], [1]), {
    0: [1e5, new Float32Array(1e5)],
  });
  await assert.rejects(
    open(pack(createCheckpoint(scalarTensor('0')), legacy)),
    npyError('truncated', /truncated, or over 64 KiB of other data follows/),
  );
});
