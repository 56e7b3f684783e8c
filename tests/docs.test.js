import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import * as api from 'npy-wasm';
import { DEFAULT_LIMITS } from '../js/base/limits.js';
import { assertPrintsItsComments, codeBlocks } from './support/docs.js';
import { scratchFolder } from './support/helpers.js';
import { ROOT } from './support/server.js';

const read = (name) => fs.readFileSync(path.join(ROOT, name), 'utf8');
const PAGES = [
  'README.md',
  ...fs
    .readdirSync(path.join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** Their examples need a browser or another library, and other tests run them. */
const ELSEWHERE = /(cli|hosts|migrating|notebooks|recipes|viewer|converter)\.md/;

for (const page of PAGES.filter((name) => !ELSEWHERE.test(name))) {
  for (const { code, line } of codeBlocks(page).filter(({ language }) => language === 'js')) {
    test(`the example at ${page}:${line} does what it says`, (t) => {
      const inFolder = scratchFolder(t);
      fs.mkdirSync(inFolder('node_modules'));
      fs.symlinkSync(ROOT, inFolder('node_modules/npy-wasm'), 'junction');
      fs.copyFileSync(path.join(ROOT, 'examples/sample.npz'), inFolder('sample.npz'));
      assertPrintsItsComments(
        code,
        execFileSync(process.execPath, ['--input-type=module', '-e', code], {
          cwd: inFolder(),
          encoding: 'utf8',
          env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined },
        }),
      );
    });
  }
}

test('every link leads to a file, and to a heading in it', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(
      /\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g,
    )) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(ROOT, target)), `${page}: ${link}`);
      if (anchor)
        assert.ok(
          Array.from(read(target).matchAll(/^#+ (.*)/gm), ([, heading]) =>
            anchorOf(heading),
          ).includes(anchor),
          `${page}: ${link}`,
        );
    }
  }
});

test('the exports are these, and each is typed and documented', () => {
  const names =
    'NpyError append astype concat convert createWriter diff encode encodeText field format formats fromColumns groupFiles kindOf load loadAll loadBlob loadDiff loadStats open pack parse parseAll parseText reshape save stats toDense toList toSparse toStrings transpose unpack verify'.split(
      ' ',
    );
  assert.deepEqual(Object.keys(api), names);
  const types = fs
    .readdirSync(path.join(ROOT, 'js/types'))
    .map((name) => read(`js/types/${name}`))
    .join('');
  assert.deepEqual(
    [
      ...new Set(
        Array.from(types.matchAll(/^export (?:function|class|const) (\w+)/gm), ([, name]) => name),
      ),
    ].sort(),
    names,
  );
  const manual = PAGES.map(read).join('');
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\`(await )?${name}[\`(]`).test(manual)),
    [],
  );
});

test('every limit is in the table', () => {
  for (const name of Object.keys(DEFAULT_LIMITS))
    assert.match(read('docs/security.md'), new RegExp(`^\\| \`${name}\``, 'm'));
});
