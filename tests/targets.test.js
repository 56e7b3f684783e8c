// Replacing a file keeps who may use it, and streams of every kind are written to their end.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { createGzip } from 'node:zlib';
import { encode, load, save, toList } from 'npy-wasm';
import { counting } from './support/build.js';
import { scratchFolder } from './support/helpers.js';
import { ROOT, serve } from './support/server.js';

const ENTRY = new URL('../js/node.js', import.meta.url).href;
const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

/** Runs `body` with `save`, `append`, `fs` and `path` in scope. */
function runScript(body, path, { flags = [], ...options } = {}) {
  const script = `import fs from 'node:fs'; import { append, save } from '${ENTRY}';
    const path = process.argv[1]; ${body}`;
  const args = ['--no-warnings', ...flags, '--input-type=module', '-e', script, path];
  return execFileSync(process.execPath, args, options);
}
const confinedTo = (pattern) => ({
  flags: [PERMISSION, '--allow-fs-read=*', `--allow-fs-write=${pattern}`],
});

describe('access', { skip: process.platform !== 'linux' }, () => {
  const accessOf = (path) => `${execFileSync('getfacl', ['-np', path])}`;
  const needsAcl = { skip: !!spawnSync('setfacl', ['--version']).error };

  test("an ACL is kept, and a folder's default one is not gained", needsAcl, async (t) => {
    const inFolder = scratchFolder(t);
    const [withAcl, without] = [inFolder('a.npy'), inFolder('b.npy')];
    for (const path of [withAcl, without]) fs.writeFileSync(path, 'old', { mode: 0o640 });
    execFileSync('setfacl', ['-m', 'g::---,u:1234:rw', withAcl]);
    execFileSync('setfacl', ['-d', '-m', 'u:4321:rw', inFolder()]);
    for (const path of [withAcl, without]) {
      const [before, { ino }] = [accessOf(path), fs.statSync(path)];
      await save(path, [1]);
      assert.deepEqual([accessOf(path), toList(await load(path))], [before, [1]]);
      assert.notEqual(fs.statSync(path).ino, ino);
      // No tool can be run here, so the old file itself is filled again.
      runScript('await save(path, [2, 3])', path, confinedTo(inFolder('*')));
      assert.deepEqual([accessOf(path), toList(await load(path))], [before, [2, 3]]);
    }
    assert.deepEqual(fs.readdirSync(inFolder()), ['a.npy', 'b.npy']);
  });

  test("another user's file keeps its owner and group", { skip: !!process.getuid?.() }, (t) => {
    const inFolder = scratchFolder(t);
    const path = inFolder('a.npy');
    fs.chmodSync(inFolder(), 0o777);
    fs.writeFileSync(path, encode(counting(100, 100)));
    fs.chownSync(path, 1001, 2000);
    fs.chmodSync(path, 0o660);
    // The first calls load what the others need, which that user may be unable to read.
    const body = `await save(path, [0]); await append(path, [0]);
      process.setgroups([2000]); process.setgid(1002); process.setuid(1002);
      await save(path, [1]); await append(path, [2]);`;
    runScript(body, path);
    const { uid, gid, mode } = fs.statSync(path);
    assert.deepEqual([uid, gid, mode & 0o777], [1001, 2000, 0o660]);
    assert.ok(fs.readFileSync(path).equals(encode([1, 2])));
    assert.deepEqual(fs.readdirSync(inFolder()), ['a.npy']);
  });
});

test("Node's permission model needs only the folder to be writable", async (t) => {
  const inFolder = scratchFolder(t);
  const path = inFolder('a.npy');
  const body = 'await save(path, [0]); await save(path, [1]); await append(path, [2]);';
  runScript(body, path, confinedTo(inFolder('*')));
  assert.deepEqual(toList(await load(path)), [1, 2]);
  const refused = 'await save(path, [3]).catch(({ message }) => console.log(message))';
  assert.match(`${runScript(refused, path, confinedTo(path))}`, /the folder must be writable/);
});

describe('standard output', { skip: process.platform === 'win32' }, () => {
  test('is written where it is redirected to, by any of its names', (t) => {
    const path = scratchFolder(t)('log');
    fs.writeFileSync(path, 'before');
    const fd = fs.openSync(path, 'a');
    const names = ['/dev/stdout', '/dev/fd/1', '/dev/fd/3'];
    const body = `for (const name of ${JSON.stringify(names)}) await save(name, [1]);
      fs.writeSync(3, 'after');`;
    runScript(body, path, { stdio: ['ignore', fd, 'inherit', fd] });
    fs.closeSync(fd);
    const expected = [Buffer.from('before'), ...names.map(() => encode([1])), Buffer.from('after')];
    assert.deepEqual(fs.readFileSync(path), Buffer.concat(expected));
    assert.ok(runScript("await save('/dev/stdout', [1])", path).equals(encode([1])));
  });

  test('is left with the listeners that it had', () => {
    const body = `const count = () => process.stdout.eventNames().map((name) => process.stdout.listenerCount(name)).join();
      const before = count();
      for (let i = 0; i < 12; i++) await save(process.stdout, new Uint8Array(50_000));
      await save(process.stdout, [1], { typo: 1 }).catch(() => {});
      process.exitCode = count() === before ? 0 : 1;`;
    assert.equal(runScript(body, ROOT).length, 12 * 50_128);
  });
});

test('a response behind compressing middleware, which drops callbacks, is written whole', async (t) => {
  const array = counting(2000, 500);
  let saving;
  const server = await serve((request, response) => {
    const [write, end, on] = ['write', 'end', 'on'].map((name) => response[name].bind(response));
    const gzip = createGzip({ level: 1 });
    gzip.on('data', (chunk) => write(chunk) || gzip.pause()).on('end', end);
    on('drain', () => gzip.resume());
    response.setHeader('Content-Encoding', 'gzip');
    response.write = (chunk) => gzip.write(chunk);
    response.end = () => gzip.end();
    response.on = (type, listener) =>
      type === 'drain' ? gzip.on(type, listener) : on(type, listener);
    saving = save(response, array);
  });
  t.after(server.close);
  assert.deepEqual((await load(server.url)).data, array.data);
  await saving;
});
