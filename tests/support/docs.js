import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './server.js';

/** The fenced code blocks of a page. */
export function codeBlocks(page) {
  const text = readFileSync(path.join(ROOT, page), 'utf8');
  return Array.from(
    text.matchAll(/^```(\w*)\n(.*?)^```$/gms),
    ({ 1: language, 2: code, index }) => ({
      language,
      code,
      line: text.slice(0, index).split('\n').length,
    }),
  );
}

const withoutSpace = (text) => text.replace(/\s/g, '');

/** A JS block must print what the comments after its `console.log` calls say. */
export function assertPrintsItsComments(code, printed) {
  const promised = Array.from(code.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, text]) => text);
  assert.ok(promised.length > 0, 'a block must show a result');
  assert.equal(withoutSpace(printed), withoutSpace(promised.join('')));
}
