// What every host must do. It reports what it saw, and samples.py says what NumPy sees.

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const summary = async ({ dtype, shape, data }) => ({ dtype, shape, data: await sha256(data) });

const rounded = ({ count, min, max, mean, std }) => ({
  count,
  min,
  max,
  mean: mean.toFixed(6),
  std: std.toFixed(6),
});

async function byName(names, valueOf) {
  const values = {};
  for (const name of names) values[name] = await valueOf(name);
  return values;
}

const summaries = (arrays) => byName(arrays.keys(), (name) => summary(arrays.get(name)));

function failureOf(npy, action) {
  try {
    action();
  } catch (error) {
    return { name: error.name, code: error.code, isNpyError: error instanceof npy.NpyError };
  }
}

async function throughStreams(npy, arrays) {
  const { readable, writable } = new TransformStream();
  const [loaded] = await Promise.all([npy.loadAll(readable), npy.save(writable, arrays)]);
  return loaded;
}

/** As esbuild and Babel compile `await using`, for a host that lacks the syntax and the symbol. */
async function readAfterDisposal(npy, bytes) {
  const file = await npy.open(bytes);
  await file[Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]();
  return file.info('half').catch(({ reason }) => reason);
}

/** Needs only what all hosts have. `samples` is the URL of a folder. */
export async function mainJob(npy, samples) {
  const bytesOf = async (name) => (await fetch(`${samples}/${name}`)).arrayBuffer();
  const parse = async (name, options) => npy.parse(await bytesOf(`${name}.npy`), options);
  const url = `${samples}/model.npz`;
  const archive = await bytesOf('model.npz');
  const model = npy.parseAll(archive);
  const table = npy.parseText(await bytesOf('table.csv'));
  return {
    parse: await byName(model.keys(), async (name) => summary(await parse(name))),
    parseAll: await summaries(model),
    strings: npy.toList(await parse('labels')),
    encode: await byName(['weights', 'half', 'fortran', 'labels'], async (name) =>
      sha256(npy.encode(await parse(name, { order: 'keep' }))),
    ),
    error: failureOf(npy, () => npy.parse(npy.encode(model.get('tokens')).subarray(0, -1))),
    roundTrip: await summaries(npy.parseAll(npy.encode(model, { compress: true }))),
    url: await summaries(await npy.loadAll(url)),
    ranges: await summary(await npy.load(url, { name: 'weights', slice: '600:610, ::2' })),
    response: await summaries(await npy.loadAll(await fetch(url))),
    blob: await summaries(await npy.loadAll(new Blob([archive]))),
    streams: await summaries(await throughStreams(npy, model)),
    parseText: await summary(table),
    loadText: await summary(await npy.load(`${samples}/table.csv`, { slice: '600:610' })),
    encodeText: new TextDecoder().decode(npy.encodeText(model.get('tokens').data.subarray(0, 5))),
    textRoundTrip: await summary(npy.parseText(npy.encodeText(table))),
    zoned: npy.toStrings((await parse('zoned')).data[0]),
    disposed: await readAfterDisposal(npy, archive),
    stats: rounded(npy.stats(model.get('half'))),
    loadStats: rounded(await npy.loadStats(url, { name: 'swapped' })),
  };
}

/** For hosts with files. `fileCalled` gives the path or handle of a new file. */
export async function filesJob(npy, samples, fileCalled) {
  const model = await npy.loadAll(`${samples}/model.npz`);
  const [archive, rows] = [await fileCalled('saved.npz'), await fileCalled('rows.npy')];
  await npy.save(archive, model, { compress: true });
  await npy.save(rows, model.get('weights'));
  await npy.append(rows, model.get('weights'));
  return {
    saved: await summaries(await npy.loadAll(archive)),
    appended: await summary(await npy.load(rows)),
  };
}
