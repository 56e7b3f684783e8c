// Calls that change one file through a handle, at the same time, in headless Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.js';
import { ROOT, folderHandler, serve } from '../support/server.js';

test('appends wait for a conversion onto itself, and pages keep their order', async (t) => {
  const [browser, site] = [await launchChromium(), await serve(folderHandler(ROOT))];
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  const { added, shape, isCounting } = await page.evaluate(async () => {
    const { append, convert, createWriter, load } = await import('/js/index.js');
    const root = await navigator.storage.getDirectory();
    const handle = await root.getFileHandle('a.npy', { create: true });
    const writer = await createWriter(handle);
    const part = new Int32Array(300_000);
    for (let first = 0; first < 9e6; first += part.length) {
      for (let i = 0; i < part.length; i++) part[i] = first + i;
      await writer.write(part);
    }
    await writer.close();
    const appends = [];
    const onProgress = () =>
      appends.length < 3 && appends.push(append(handle, Int32Array.of(9e6 + appends.length)));
    await convert(handle, handle, { onProgress });
    await Promise.all(appends);
    const { data, shape } = await load(handle);
    return { added: appends.length, shape, isCounting: data.every((value, i) => value === i) };
  });
  assert.deepEqual([added, shape, isCounting], [3, [9e6 + 3], true]);
});
