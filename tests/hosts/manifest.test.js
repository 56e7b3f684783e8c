import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { pack, run } from '../package/project.js';
import { scratchFolder } from '../support/helpers.js';

const tool = (name) => fileURLToPath(new URL(`node_modules/.bin/${name}`, import.meta.url));

// Each tool exits with an error status when it has a finding, and `run` then throws.
test('the tarball passes', async (t) => {
  const folder = scratchFolder(t)();
  const tarball = await pack(folder);
  await t.test('publint', () => run(folder, tool('publint'), 'run', tarball, '--strict'));
  await t.test('are-the-types-wrong', () =>
    run(folder, tool('attw'), tarball, '--profile', 'esm-only', '--no-definitely-typed'),
  );
});
