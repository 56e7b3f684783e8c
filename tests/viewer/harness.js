// Shows files in a real page under a strict Content Security Policy, and reads back what a user sees.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before } from 'node:test';
import { encode } from 'npy-wasm';
import { launchChromium } from '../support/browser.js';
import { ROOT, folderHandler, serve } from '../support/server.js';

const CSP =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src data:";

/** How long to wait for anything, in milliseconds. Only a failing test waits it out. */
const PATIENCE = 240_000;

export const VIRIDIS = { low: [68, 1, 84], high: [253, 231, 37] };

/** An array whose values come from their indices. */
export function tabulate(shape, valueAt, Class = Float32Array) {
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1));
  const data = new Class(strides[0] * shape[0]).map((_, flat) =>
    valueAt(...shape.map((length, axis) => Math.floor(flat / strides[axis]) % length)),
  );
  return { data, shape };
}

export const MAGENTA = [255, 0, 255];

export function assertColour(found, expected, tolerance = 3) {
  const isClose = expected.every((level, i) => Math.abs(found[i] - level) <= tolerance);
  assert.ok(isClose, `expected the colour ${expected}, found ${found}`);
}

/** Retries an assertion, for what follows an action by a moment. */
export async function eventually(assertion) {
  for (const deadline = Date.now() + PATIENCE; ;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** What a user can see of one viewer, and do with it. */
export class Viewer {
  constructor(page, index = 0) {
    this.page = page;
    this.root = page.locator('npy-viewer').nth(index);
    this.panel = this.root.locator('.panel:not(.covered)');
    this.frame = this.panel.locator('.frame');
  }

  /** Waits until it has drawn or failed, has counted its members, and has nothing under way. */
  async settled() {
    const isIdle = ({ shadowRoot }) =>
      !!shadowRoot?.querySelector('.note span, .overview, [role=alert]') &&
      !shadowRoot.querySelector('[aria-busy=true]') &&
      !/^$|still\sto\scount/.test(shadowRoot.querySelector('.totals')?.textContent);
    await eventually(async () =>
      assert.ok(await this.root.evaluate(isIdle), 'the viewer is still busy'),
    );
    return this;
  }

  texts(selector) {
    return this.root.locator(selector).allTextContents();
  }

  /** Waits for the first match to hold this text. */
  expect(selector, expected) {
    return eventually(async () => {
      const [text = ''] = await this.texts(selector);
      assert[typeof expected === 'string' ? 'equal' : 'match'](
        text.replaceAll('\u00a0', ' '),
        expected,
      );
    });
  }

  tab() {
    return this.panel.locator('[aria-pressed=true]').textContent();
  }

  async press(name) {
    await this.root.getByRole('button', { name, exact: true }).click();
    await this.settled();
  }

  async choose(name, label) {
    await this.panel.getByRole('combobox', { name, exact: true }).selectOption({ label });
    await this.settled();
  }

  async toggle(name) {
    await this.panel.getByRole('checkbox', { name }).click();
    await this.settled();
  }

  /** The plot's colour at a place, given as fractions of its width and height. */
  pixel(across, down) {
    return this.frame.evaluate(
      (canvas, [u, v]) => [
        ...canvas.getContext('2d').getImageData(u * canvas.width, v * canvas.height, 1, 1).data,
      ],
      [across, down],
    );
  }

  /** How many of the plot's pixels have a colour. */
  countPixels(colour) {
    return this.frame.evaluate((canvas, levels) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((_, i) => i % 4 === 0 && levels.every((v, j) => data[i + j] === v)).length;
    }, colour);
  }

  /** The top and bottom of the solid ink in a strip of the plot, as fractions of its height. */
  inkBetween(left, right) {
    return this.frame.evaluate(
      (canvas, [from, to]) => {
        const { width, height } = canvas;
        const image = canvas
          .getContext('2d')
          .getImageData(from * width, 0, Math.ceil((to - from) * width), height);
        const hasInk = (_, i) => i % 4 === 3 && image.data[i] > 100;
        return [image.data.findIndex(hasInk), image.data.findLastIndex(hasInk)].map(
          (i) => i / image.data.length,
        );
      },
      [left, right],
    );
  }

  async hover(across, down) {
    const { width, height } = await this.frame.boundingBox();
    await this.frame.hover({ position: { x: across * width, y: down * height } });
  }

  /** How many bytes the page asks for during an action. A server may hear of a request much later. */
  async bytesAskedFor(action) {
    await this.page.evaluate(() => (window.ranges = []));
    await action();
    await this.settled();
    const ranges = await this.page.evaluate(() => window.ranges);
    return ranges.reduce((bytes, range) => {
      const [start, end = Infinity] = range?.match(/\d+/g) ?? [0];
      return bytes + (end - start + 1);
    }, 0);
  }

  /** The file's bytes, with its `name`. */
  async download(type) {
    const started = this.page.waitForEvent('download');
    await this.panel.getByRole('button', { name: `as ${type}` }).click();
    const file = await started;
    return Object.assign(readFileSync(await file.path()), { name: file.suggestedFilename() });
  }
}

/** Starts a browser and a server for the tests of one file. */
export function useBrowser() {
  const site = { folder: mkdtempSync(path.join(tmpdir(), 'npy-viewer-')), intercept: undefined };
  let browser, server;
  let published = 0;
  before(async () => {
    const project = folderHandler(ROOT, { 'Content-Security-Policy': CSP });
    const files = folderHandler(site.folder);
    const data = (request, response) => {
      const stats = statSync(site.folder + request.url, { bigint: true, throwIfNoEntry: false });
      if (stats) response.setHeader('ETag', `"${stats.size}-${stats.mtimeNs}"`);
      files(request, response);
    };
    server = await serve((request, response) =>
      request.url.startsWith('/data-')
        ? (site.intercept ?? data)(request, response, data)
        : project(request, response),
    );
    site.url = server.url;
    browser = await launchChromium();
  });
  after(async () => {
    await browser.close();
    await server.close();
    rmSync(site.folder, { recursive: true });
  });

  /** A page, which fails test `t` if it throws or breaks its policy. */
  site.newPage = async (t, options) => {
    const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, ...options });
    page.setDefaultTimeout(PATIENCE);
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on(
      'console',
      (message) =>
        /Content.Security.Policy/.test(message.text()) &&
        // The library then inflates on the page's own thread.
        !/favicon|Creating a worker/.test(message.text()) &&
        problems.push(message.text()),
    );
    t.after(async () => {
      site.intercept = undefined;
      await page.close();
      assert.deepEqual(problems, []);
    });
    return page;
  };

  /** Serves bytes, or arrays as they would be saved, and returns the URL's path. */
  site.publish = (content, options) => {
    const name = `data-${published++}`;
    writeFileSync(
      path.join(site.folder, name),
      content instanceof Uint8Array ? content : encode(content, options),
    );
    return `/${name}`;
  };

  /** Leaves the requests for data that `matches` picks unanswered, until the result is called. */
  site.stall = (matches = () => true) => {
    const held = [];
    site.intercept = (request, response, next) =>
      matches(request) ? held.push(() => next(request, response)) : next(request, response);
    return () => {
      site.intercept = undefined;
      for (const answer of held) answer();
    };
  };

  /** An empty page that has `view` as a global, and logs the ranges that it fetches. */
  site.blank = async (t, options) => {
    const page = await site.newPage(t, options);
    await page.goto(site.url);
    await page.evaluate(async () => {
      const { fetch } = window;
      window.fetch = (url, init) => {
        window.ranges?.push(new Headers(init?.headers).get('Range'));
        return fetch(url, init);
      };
      ({ view: window.view } = await import('/js/viewer/built/viewer.js'));
    });
    return page;
  };

  /** With `isSlow`, the page's clock says that every read is slow, so a large array is sampled. */
  site.show = async (t, content, { write, page: pageOptions, isSlow, ...options } = {}) => {
    const url = typeof content === 'string' ? content : site.publish(content, write);
    const page = await site.blank(t, pageOptions);
    if (isSlow)
      await page.evaluate(() => {
        let now = 0;
        performance.now = () => (now += 1000);
      });
    await page.evaluate((args) => document.body.append(window.view(...args)), [url, options]);
    return new Viewer(page).settled();
  };
  return site;
}

/** Checks the first viewer of a page that shows examples/gallery.npz. */
export async function assertShowsGallery(page) {
  const viewer = await new Viewer(page).settled();
  await viewer.expect('.totals', /^7 arrays · 73,117 values/);
  // The crest at the centre of the right-hand ripples.
  await eventually(async () => assertColour(await viewer.pixel(0.643, 0.55), [110, 0, 32], 40));
  await viewer.root.getByText('learning_rate').click();
  await viewer.expect('.value', '0.0003');
  return viewer;
}
