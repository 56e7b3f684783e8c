import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { encode, open, parse, parseAll } from 'npy-wasm';
import { COMMANDS } from '../js/cli/commands.js';
import { workspace } from './support/cli.js';
import { objectNpy } from './support/object-npy.js';
import { folderHandler, serve } from './support/server.js';

const w = { data: new Float32Array([1, 2, 3, 4, 5, 6.1]), shape: [2, 3] };
const ids = new BigInt64Array([2n ** 62n + 1n, 0n]);
const FILES = {
  'w.npy': encode(w),
  'm.npz': encode({ w, ids }),
  'm.safetensors': encode({ w, ids }, { format: 'safetensors', metadata: { author: 'x' } }),
};

test('help and version', async (t) => {
  const { npy } = workspace(t);
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
  assert.equal((await npy('--version')).out, `${version}\n`);
  const overview = await npy('--help');
  for (const name of Object.keys(COMMANDS)) {
    assert.match(overview.out, new RegExp(`^  ${name} `, 'm'));
    const { status, out } = await npy([name, '--help']);
    assert.equal(status, 0);
    assert.ok(out.startsWith(`Usage: npy ${name} `));
    assert.doesNotMatch(out, /.{81}/);
  }
});

test('mistakes exit with 2, and failures with 1', async (t) => {
  const { npy, list } = workspace(t, FILES);
  for (const [args, expected, message] of [
    [[], 2, /Usage/],
    ['w.npy', 2, /npy info w\.npy/],
    ['info', 2, /missing FILE/],
    ['info w.npy --constructor', 2, /no option --constructor/],
    ['show w.npy --slice', 2, /needs a value/],
    ['diff w.npy w.npy --rtol -1', 2, /0 or more/],
    ['convert w.npy a.npy b.npy', 2, /unexpected argument/],
    ['convert w.npy a.safetensor', 2, /use --to/],
    ['convert w.npy a.npy --compress', 2, /--compress is for npz/],
    ['convert m.npz a.npy', 2, /--include/],
    ['info none.npy', 1, /^npy: "none.npy": no such file or directory\n$/],
    ['show m.npz q', 1, /no array "q"/],
    ['convert w.npy no/a.npy', 1, /"no\/a.npy": no such file/],
    ['diff w.npy none.npy', 2, /no such file/],
    ['convert w.npy w.npy/a.npy', 1, /^npy: "w.npy\/a.npy": not a directory\n$/],
    ['unpack m.npz w.npy', 1, /"w.npy" is not a (folder|directory)/],
    ['view none.npy', 1, /^npy: "none.npy": no such file or directory\n$/],
    ['view .', 2, /both hold an array named "ids"/],
    ['view -', 2, /needs the path of a file/],
  ]) {
    const { status, out, err } = await npy(args);
    assert.deepEqual([status, out], [expected, ''], err);
    assert.match(err, message);
  }
  assert.deepEqual(list(), Object.keys(FILES).sort());
});

test('info', async (t) => {
  const { npy } = workspace(t, FILES);
  assert.deepEqual((await npy('info m.safetensors')).out.split('\n'), [
    'm.safetensors: safetensors, 2 arrays',
    'name   dtype    shape   elements  size',
    'ids    int64    (2,)           2  16 B',
    'w      float32  (2, 3)         6  24 B',
    '--------------------------------------',
    'total                          8  40 B',
    'metadata author: x',
    '',
  ]);
  const { status, out } = await npy('info --json none.npy m.npz');
  const { arrays, total } = JSON.parse(out);
  assert.deepEqual([status, arrays[0].shape, total.bytes], [1, [2, 3], 40]);
});

test('show', async (t) => {
  const big = encode({ data: new Uint8Array(7e7).fill(9), shape: [7, 1e7] });
  const { npy } = workspace(t, { ...FILES, 'big.npy': big });
  assert.equal((await npy('show m.npz w --slice -1,:2')).out, 'array([4., 5.], dtype=float32)\n');
  assert.match(
    (await npy('show m.npz')).out,
    /^w:\narray[^]*\n\nids:\narray\(\[4611686018427387905/,
  );
  assert.match(
    (await npy('show big.npy --limit decodedBytes=1000')).out,
    /^# \[:6, :6\] of \(7, 10000000\).*\narray\(\[\[9, 9/,
  );
});

test('a word after the file names an array, unless it is another file', async (t) => {
  const names = ['images', 'w.npy/x', 'x'.repeat(300)];
  const archive = encode(new Map(names.map((name, i) => [name, [i]])));
  const { npy, path } = workspace(t, { ...FILES, 'a.npz': archive, other: encode([7]) });
  mkdirSync(path('images'));
  for (const [i, name] of names.entries())
    assert.equal((await npy(['show', 'a.npz', name])).out, `array([${i}.], dtype=float64)\n`);
  assert.match((await npy('show w.npy other')).out, /^other:\narray\(\[7\./m);
});

test('stats', async (t) => {
  const { npy } = workspace(t, { 'a.npz': encode({ x: [0, 2, NaN], ids, s: ['a'] }) });
  const rows = (await npy('stats a.npz')).out.split('\n').map((row) => row.replace(/ +/g, ' '));
  assert.equal(rows[1], 'x float64 3 0 2 1 1 1 1 0');
  assert.match(rows[2], /^ids int64 2 0 4611686018427387905 2.30584e\+18/);
  assert.equal(rows[3], 's U1 - - - - - - - -');
  const { min, max } = JSON.parse((await npy('stats a.npz ids --json')).out);
  assert.deepEqual([min, max], [0, '4611686018427387905']);
  assert.equal((await npy('stats a.npz s')).status, 1);
  assert.match((await npy('stats a.npz ids')).out, /zeros\n.*\nno NaN or infinity\n$/);
});

test('pipes and URLs', async (t) => {
  const { npy, path } = workspace(t, FILES);
  const twice = Buffer.concat([FILES['w.npy'], encode([7])]);
  assert.match((await npy('stats -', twice)).out, /arr_0 .*\narr_1 +float64 +1 +7/);
  const cut = await npy('stats -', twice.subarray(0, FILES['w.npy'].length + 20));
  assert.equal(cut.status, 1);
  assert.match(cut.out, /^arr_0 +float32 +6/m);
  assert.match(cut.err, /"arr_1": truncated/);
  // An archive on a pipe goes to disk, so a limit on memory does not stop it.
  const piped = await npy(
    'convert - - --to safetensors --metadata author=x --limit decodedBytes=1',
    FILES['m.npz'],
  );
  const metadata = { author: 'x', format: 'pt' };
  assert.deepEqual(
    new Uint8Array(piped.bytes),
    encode(parseAll(FILES['m.npz']), { format: 'safetensors', metadata }),
  );
  assert.match((await npy('info -', 'nonsense, and not an array')).err, /"stdin": this is not/);
  assert.equal((await npy('diff - -', twice)).status, 2);

  const server = await serve(folderHandler(path()));
  t.after(server.close);
  assert.equal((await npy(`diff ${server.url}/m.npz m.npz`)).status, 0);
  assert.match((await npy(`info ${server.url}/m.npz?token=secret`)).out, /m\.npz: npz, 2 arrays/);
  assert.match((await npy(`info ${server.url}/none`)).err, /404/);
});

test('convert', async (t) => {
  const { npy, read } = workspace(t, { ...FILES, 'w.bin': w.data, 'huge.npy': encode([1e9]) });
  const { status, err } = await npy('convert m.safetensors a.npz --dtype float16 --rename w=v -z');
  assert.deepEqual(
    [status, err],
    [0, 'npy: dropped metadata that only safetensors can hold: author\n'],
  );
  assert.deepEqual(
    Array.from(parseAll(read('a.npz')), ([name, { dtype }]) => `${name} ${dtype}`),
    ['ids int64', 'v float16'],
  );
  assert.equal((await (await open(read('a.npz'))).info('v')).compression, 'deflate');

  await npy('convert w.bin a.npy --stored-as float32 --shape -1,3');
  assert.deepEqual(read('a.npy'), FILES['w.npy']);
  assert.deepEqual(
    (await npy('convert m.npz - --exclude i* --to raw')).bytes,
    Buffer.from(w.data.buffer),
  );
  assert.match(
    (await npy('convert huge.npy h.npy --dtype float16')).err,
    /use --overflow saturate/,
  );
  assert.equal(
    parse((await npy('convert huge.npy - --dtype float16 --overflow saturate')).bytes).data[0],
    65504,
  );

  assert.match((await npy('convert w.npy w.npy --dtype float64')).err, /exists; use --force/);
  assert.deepEqual(read('w.npy'), FILES['w.npy']);
  await npy('convert w.npy w.npy --dtype float64 --force');
  assert.deepEqual(parse(read('w.npy')).data, Float64Array.from(w.data));
});

test('diff', async (t) => {
  const half = encode({ w: { ...w, dtype: 'float16' }, extra: [1] });
  const { npy } = workspace(t, {
    ...FILES,
    'half.npz': half,
    'w.bin': w.data,
    'flat.npy': encode(w.data),
  });
  const { status, out } = await npy('diff m.npz half.npz');
  assert.equal(status, 1);
  assert.deepEqual(out.split('\n'), [
    'w: 1 of 6 elements differs (float32 vs float16)',
    '  first    [1, 2]: 6.1 vs 6.1015625',
    '  off by up to 0.00156 (absolute), 0.000256 (relative)',
    'ids: only in m.npz',
    'extra: only in half.npz',
    '3 of 3 arrays differ',
    '',
  ]);
  assert.deepEqual(
    JSON.parse((await npy('diff m.npz half.npz --json')).out).arrays[0].first.index,
    [1, 2],
  );
  assert.match((await npy('diff w.npy flat.npy')).out, /shapes differ: \(2, 3\) vs \(6,\)/);
  for (const [args, expected] of [
    ['w.npy half.npz -n w --rtol 1e-3', 0],
    ['w.npy half.npz -n w --rtol 1e-3 --strict', 1],
    ['w.npy half.npz -n w --dtype float16', 0],
    ['m.npz m.safetensors', 0],
    ['m.npz m.safetensors --strict', 1],
    ['w.bin w.npy --stored-as float32 --shape 2,3', 0],
  ]) {
    const result = await npy(`diff -q ${args}`);
    assert.deepEqual([result.status, result.out, result.err], [expected, '', ''], args);
  }
});

test('a pickled dict is seen as the arrays inside it', async (t) => {
  const dict = (bias, more) =>
    objectNpy([{ conv: { w: w.data, bias: new Float32Array([bias]) }, ...more }], true);
  const { npy } = workspace(t, {
    'a.npy': dict(1),
    'b.npy': dict(2),
    'c.npy': dict(1, { empty: {} }),
    'd.npy': dict(1, { none: null }),
  });
  assert.match((await npy('info a.npy')).out, /a pickle of 2 arrays[^]*conv\.bias/);
  assert.match((await npy('info d.npy')).out, /conv\.bias[^]*metadata none: None/);
  assert.match((await npy('stats -', dict(7))).out, /conv\.bias +float32 +1 +7/);
  assert.match((await npy('diff a.npy b.npy')).out, /^conv\.bias: 1 of 1 element differs/);
  assert.equal((await npy('diff a.npy c.npy')).status, 1);
  await npy('convert a.npy a.safetensors');
  assert.equal((await npy('diff a.npy a.safetensors')).status, 0);
});

test('verify', async (t) => {
  const bad = encode({ x: new Float64Array(500), y: [1] });
  bad[2000] = 1;
  const { npy } = workspace(t, {
    ...FILES,
    'bad.npz': bad,
    'cut.npy': FILES['w.npy'].subarray(0, -1),
  });
  const { status, out, err } = await npy('verify bad.npz m.npz cut.npy w.npy');
  assert.equal(status, 1);
  assert.equal(
    out,
    'bad.npz: FAILED, 1 of 2 arrays\nm.npz: ok, 2 arrays\ncut.npy: FAILED\nw.npy: ok, 1 array (structure only)\n',
  );
  assert.match(err, /"bad.npz", array "x".*\n.*"cut.npy".*truncated/);
  assert.equal(JSON.parse((await npy('verify bad.npz --json')).out).errors[0].code, 'checksum');
  assert.equal((await npy('verify m.npz m.safetensors')).status, 0);
  assert.match((await npy('convert bad.npz out.npz')).err, /^npy: "bad.npz", array "x"/);
});

test('text from a file cannot reach the terminal as a control code', async (t) => {
  const evil = '\x1b]0;x\x07\x9b2J\u202e\r\nz';
  const { npy } = workspace(t, {
    ...FILES,
    'e.safetensors': encode(
      { [evil]: [1], b: [2] },
      { format: 'safetensors', metadata: { [evil]: evil } },
    ),
    's.npy': encode([evil]),
    't.npy': encode(['']),
  });
  const lines = [
    'info',
    'info --json',
    'show',
    'stats',
    'stats --json',
    'unpack',
    'diff m.npz',
    'diff --json m.npz',
  ].map((line) => `${line} e.safetensors`);
  for (const line of [...lines, 'convert e.safetensors e.npz', 'show s.npy', 'diff s.npy t.npy']) {
    const { out, err } = await npy(line);
    assert.match(out + err, /\\u001b/, line);
    assert.doesNotMatch(out + err, /[^\n -~]|\nz/, line);
  }
  assert.equal(JSON.parse((await npy('info --json e.safetensors')).out).metadata[evil], evil);

  const table = (...nodeArgs) =>
    npy('convert - - --from text --to text', 'a\x1bc,b\n1,2\n', nodeArgs);
  const onTerminal = await table('--import', 'data:text/javascript,process.stdout.isTTY = true');
  assert.equal(onTerminal.out, 'a\\u001bc b\n1 2\n');
  assert.equal((await table()).out, 'a\x1bc b\n1 2\n');
});

test('a closed pipe ends the command quietly', async (t) => {
  const { start } = workspace(t, { 'big.npy': encode(new Uint8Array(2e7)) });
  const child = start('convert big.npy -');
  await once(child.stdout, 'readable');
  child.stdout.destroy();
  const [err, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.deepEqual([status, err], [141, '']);
});

test('Ctrl-C leaves no partial file', { skip: process.platform === 'win32' }, async (t) => {
  const { start, list, read } = workspace(t, { 'out.npy': FILES['w.npy'] });
  const child = start('convert - out.npy --force');
  child.stdin.on('error', () => {}).write(encode(new Uint8Array(2e7)).subarray(0, 5e6));
  while (list().length < 2 && child.exitCode === null) await setTimeout(10);
  child.kill('SIGINT');
  const [err, [, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.deepEqual(
    [signal, err, list(), read('out.npy')],
    ['SIGINT', '', ['out.npy'], FILES['w.npy']],
  );
});

test('progress goes only to a terminal, and is erased', async (t) => {
  const { npy } = workspace(t, FILES);
  // Each look at the clock finds that a second has passed.
  const slow = 'let now = 0; performance.now = () => (now += 1000); process.env.TERM = "xterm";';
  const run = (line, setUp) => npy(line, undefined, ['--import', `data:text/javascript,${setUp}`]);
  const terminal = `${slow} Object.assign(process.stderr, { isTTY: true, columns: 40 });`;
  const { err } = await run('convert m.npz a.npz', terminal);
  const frames = err.replaceAll('\x1b[K', '').split('\r');
  assert.match(frames.at(-2), /^\[#{20}\] 100%/);
  assert.ok(frames.slice(0, -1).every((frame) => frame.length < 40));
  assert.match(frames.at(-1), /^wrote 2 arrays to a\.npz/);
  assert.equal((await run('convert m.npz b.npz --quiet', terminal)).err, '');
  assert.equal((await run('convert m.npz c.npz', slow)).err, '');
  assert.match((await run('convert m.npz -', 'process.stdout.isTTY = true')).err, /binary data/);
});
