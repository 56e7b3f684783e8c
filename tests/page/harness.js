// Opens the converter in Chromium or Firefox, as `npy view` serves it, and acts as a user does.
// Puppeteer drives both, since Playwright needs a Firefox of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import puppeteer from 'puppeteer-core';
import { firefoxPreferences } from '../hosts/browsers.js';
import { NPY } from '../support/cli.js';
import { ROOT } from '../support/server.js';
import { eventually } from '../viewer/harness.js';

/** Runs files.py. */
export function python(...args) {
  const script = path.join(ROOT, 'tests/page/files.py');
  return JSON.parse(execFileSync(path.join(ROOT, 'tests/oracle/python'), [script, ...args]));
}

export async function serveConverter() {
  const server = spawn(process.execPath, [NPY, 'view'], { stdio: ['pipe', 'pipe', 'inherit'] });
  for await (const url of createInterface(server.stdout)) return { url, stop: () => server.kill() };
  assert.fail('npy view printed nothing');
}

const OPTIONS = {
  Chromium: (url, downloadPath) => ({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: [
      '--no-sandbox',
      '--disable-gpu',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
    downloadBehavior: { policy: 'allow', downloadPath },
  }),
  Firefox: (url, downloadPath) => ({
    browser: 'firefox',
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    extraPrefsFirefox: {
      ...firefoxPreferences(new URL(url)),
      'browser.download.folderList': 2,
      'browser.download.dir': downloadPath,
      'browser.download.alwaysOpenPanel': false,
    },
  }),
};

export const BROWSERS = Object.keys(OPTIONS);

/** Starts a browser that downloads into `folder`/downloads. */
export function launch(name, url, folder) {
  const downloads = path.join(folder, 'downloads');
  mkdirSync(downloads, { recursive: true });
  const defaultViewport = { width: 1280, height: 800 };
  return puppeteer.launch({ ...OPTIONS[name](url, downloads), defaultViewport, timeout: 240_000 });
}

/** In the page: the visible control or button with this label. */
function findControl(wanted) {
  const nameOf = (control) =>
    control.ariaLabel ??
    [...(control.labels?.[0] ?? control).childNodes]
      .filter((node) => node !== control && node.nodeName !== 'DATALIST')
      .map((node) => node.textContent)
      .join('')
      .trim();
  const controls = [...document.querySelectorAll('input, select, button, summary')];
  return controls.find((control) => control.checkVisibility() && nameOf(control) === wanted);
}

export class Converter {
  /** `folder` has the files to drop, and the browser's downloads. */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  async add(...names) {
    const picker = await this.page.$('#file-picker');
    await picker.uploadFile(...names.map((name) => path.resolve(this.folder, name)));
    await this.settled();
  }

  settled() {
    return this.expect('#notice:not([hidden]), #plan[aria-busy=true]', /^$/);
  }

  async control(label) {
    return (await this.page.waitForFunction(findControl, { timeout: 240_000 }, label)).asElement();
  }

  async press(label) {
    await (await this.control(label)).click();
  }

  /** Sets controls by their labels. */
  async set(values) {
    for (const [label, value] of Object.entries(values)) {
      const control = await this.control(label);
      const [type, isChecked] = await control.evaluate((node) => [node.type, node.checked]);
      if (type === 'select-one') assert.deepEqual(await control.select(value), [value]);
      else if (type !== 'checkbox') {
        await control.evaluate((node) => (node.focus(), node.select()));
        await this.page.keyboard.press('Backspace');
        await this.page.keyboard.type(value);
        await control.evaluate((node) => node.blur());
      } else if (isChecked !== value) await control.click();
    }
    await this.settled();
  }

  text(selector) {
    const visibleText = (nodes) =>
      nodes.filter((node) => node.checkVisibility()).map((node) => node.innerText);
    return this.page.$$eval(selector, visibleText).then((texts) => texts.join('\n'));
  }

  expect(selector, pattern) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  /** The output names of the ticked arrays. */
  expectNames(expected) {
    const values = (fields) => fields.map(({ value }) => value);
    return eventually(async () =>
      assert.deepEqual(await this.page.$$eval('.row:has(:checked) .name', values), expected),
    );
  }

  /** Presses Save, or "Download instead" if that is offered. Returns what the page then says. */
  async save({ isDownload = true } = {}) {
    const hasChoice = isDownload && (await this.text('#download'));
    await this.page.$eval('#status', (status) => (status.value = ''));
    await this.page.click(hasChoice ? '#download' : '#save');
    await this.expect('#status', /^(?!Saving)./);
    return this.text('#status');
  }

  /** Returns the paths of the downloads, which keep their names, in alphabetical order. */
  async download(count = 1) {
    assert.match(await this.save(), /^Saved/);
    const downloads = path.join(this.folder, 'downloads');
    const isWhole = (name) =>
      !/\.(part|crdownload)$|^\./.test(name) && statSync(path.join(downloads, name)).size;
    const names = await eventually(() => {
      const found = readdirSync(downloads).sort();
      assert.ok(found.length === count && found.every(isWhole), `the downloads are ${found}`);
      return found;
    });
    const kept = mkdtempSync(path.join(this.folder, 'saved-'));
    for (const name of names) renameSync(path.join(downloads, name), path.join(kept, name));
    return names.map((name) => path.join(kept, name));
  }
}
