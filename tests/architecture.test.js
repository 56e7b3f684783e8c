// The rules of docs/architecture.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/server.js';

const filesIn = (folder, pattern) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .map((name) => path.posix.join(folder, ...name.split(path.sep)))
    .filter((name) => pattern.test(name) && !/\/(built|node_modules|python)\//.test(name));
const read = (name) => fs.readFileSync(path.join(ROOT, name), 'utf8');

/** Every import that exists at run time, as [importer, imported]. */
const IMPORTS = filesIn('js', /\.js$/).flatMap((file) =>
  Array.from(
    read(file)
      .replace(/\/\*\*.*?\*\//gs, '')
      .matchAll(/(?:from |import\(|import )'(\.[^']*)'/g),
    ([, target]) => [file, path.posix.join(path.posix.dirname(file), target)],
  ),
);
const folderOf = (file) => /^js\/(\w+)\//.exec(file)?.[1];

const RANKS = { api: 0, formats: 1, engine: 2, io: 3, arrays: 3, wasm: 4, base: 5 };

test('imports run from api down to base', () => {
  const inCore = IMPORTS.filter(([from, to]) => folderOf(from) in RANKS && to.startsWith('js/'));
  assert.ok(inCore.length > 100);
  const goesDown = (from, to) => from === to || RANKS[from] < RANKS[to];
  assert.deepEqual(
    inCore.filter(([from, to]) => !goesDown(folderOf(from), folderOf(to))),
    [],
  );
});

test('readers do not import writers', () => {
  const isWriting = (file) => /^js\/formats\/(.*\/)?(write|append|deflate)/.test(file);
  const isReading = (file) =>
    folderOf(file) === 'formats' && !isWriting(file) && file !== 'js/formats/loaders.js';
  assert.deepEqual(
    IMPORTS.filter(([from, to]) => isReading(from) && isWriting(to)),
    [],
  );
});

test('the command, the viewer and the converter use only the public API', () => {
  const isUser = (file) => ['cli', 'viewer', 'converter'].includes(folderOf(file));
  // The viewer has a wasm module of its own.
  const reaches = ([from, to]) =>
    isUser(from) && folderOf(to) in RANKS && from !== 'js/viewer/wasm.js';
  assert.deepEqual(IMPORTS.filter(reaches), []);
});

test('in C, only exports include formats, and base includes nothing else', () => {
  const includes = filesIn('src', /\.(c|h|cpp)$/).flatMap((file) =>
    Array.from(read(file).matchAll(/^#include "(.*)"/gm), ([, header]) => [file, header]),
  );
  const wrong = includes.filter(
    ([file, header]) =>
      (header.startsWith('formats/') && !/^src\/(formats|exports)\//.test(file)) ||
      (file.startsWith('src/base/') && !header.startsWith('base/')),
  );
  assert.deepEqual(wrong, []);
});

test('each source file starts by saying its job', () => {
  const silent = [...filesIn('js', /\.js$/), ...filesIn('src', /\.h$/)].filter(
    (file) => !/^(#!.*\n)?(\/\/|\/\*) \S/.test(read(file)),
  );
  assert.deepEqual(silent, []);
});
