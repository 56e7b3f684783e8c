import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { addMainJob, createProject } from '../package/project.js';
import { folderHandler, serve } from '../support/server.js';
import { BROWSERS } from './browsers.js';
import { BUNDLERS } from './bundlers.js';

const policy = (scripts) =>
  `default-src 'none'; connect-src 'self'; require-trusted-types-for 'script'; script-src ${scripts}`;

/** Serves the project, and at `/` each page in a frame. `outcomes` has a promise for each page. */
async function servePages(t, folder, pages) {
  const [outcomes, settle] = [{}, {}];
  for (const name in pages) outcomes[name] = new Promise((resolve) => (settle[name] = resolve));
  const frame = (name) => `<iframe src="/page?${new URLSearchParams({ name })}"></iframe>`;
  const { url, close } = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const name = searchParams.get('name');
    const html = (body) =>
      response.setHeader('Content-Type', 'text/html').end(`<!doctype html>${body}`);
    if (pathname === '/') return html(Object.keys(pages).map(frame).join(''));
    if (pathname === '/page') {
      if (pages[name].csp) response.setHeader('Content-Security-Policy', pages[name].csp);
      // By default webpack makes a classic script, which finds its chunks by its own address.
      const type = name.endsWith('webpack') ? '' : 'type="module"';
      return html(`<script ${type} src="/${pages[name].script}"></script>`);
    }
    if (pathname !== '/report') return folderHandler(folder)(request, response);
    settle[name](await json(request));
    response.end();
  });
  t.after(close);
  return { url, outcomes };
}

test('browsers', async (t) => {
  const folder = await createProject(t);
  const { expected } = await addMainJob(t, folder);
  const pages = {
    'a plain module script': { script: 'unbundled.js' },
    'a module worker': { script: 'start-worker.js' },
    'a strict CSP': { script: 'unbundled.js', csp: policy("'self' 'wasm-unsafe-eval'") },
    'a CSP that forbids wasm': { script: 'unbundled.js', csp: policy("'self'"), refuses: true },
  };
  for (const [name, bundle] of Object.entries(BUNDLERS))
    pages[`built by ${name}`] = { script: await bundle(folder, 'bundled.js', 'browser') };

  for (const [browser, visit] of Object.entries(BROWSERS)) {
    await t.test(browser, { timeout: 240_000 }, async (t) => {
      const { url, outcomes } = await servePages(t, folder, pages);
      t.diagnostic(await visit(t, url, mkdtempSync(path.join(folder, 'home-'))));
      for (const [name, { refuses }] of Object.entries(pages)) {
        await t.test(name, async () => {
          const outcome = await outcomes[name];
          if (!refuses) return assert.deepEqual(outcome, expected);
          assert.equal(outcome.failure?.code, 'unsupported');
          assert.match(outcome.failure.message, /'wasm-unsafe-eval'/);
        });
      }
    });
  }
});
