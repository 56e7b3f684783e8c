import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';
import { checkTypes } from '../support/typescript.js';
import { createProject } from './project.js';

const STRICT = { strict: true, target: 'es2022', types: [], skipDefaultLibCheck: true };
const CONSUMERS = {
  'nodenext resolution and no @types/node': ['consumer.ts', { module: 'nodenext' }],
  'bundler resolution and the strictest options': [
    'consumer.ts',
    {
      module: 'esnext',
      moduleResolution: 'bundler',
      exactOptionalPropertyTypes: true,
      noUncheckedIndexedAccess: true,
      verbatimModuleSyntax: true,
    },
  ],
  '@types/node and no DOM': [
    'node-consumer.ts',
    {
      module: 'nodenext',
      lib: ['es2022'],
      types: ['node'],
      typeRoots: [path.join(ROOT, 'node_modules/@types')],
    },
  ],
};

test('TypeScript that uses the installed package compiles', async (t) => {
  const folder = await createProject(t);
  cpSync(new URL('types', import.meta.url), folder, { recursive: true });
  for (const [name, [file, settings]] of Object.entries(CONSUMERS)) {
    await t.test(`with ${name}`, async () => {
      assert.equal(await checkTypes(folder, [file], { ...STRICT, ...settings }), '');
    });
  }
});
