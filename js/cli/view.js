// npy view: serves the viewer and one file or model, or else the converter page.
/** @import { Run } from './commands.js' */
/** @import { Route, Router } from './file-server.js' */
import { randomBytes } from 'node:crypto';
import { access, constants, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from './arguments.js';
import { Refusal } from './failures.js';
import { serveFiles } from './file-server.js';
import { withOpen } from './input.js';
import { isUrl, plainPath } from './operands.js';
import { print } from './terminal.js';

const PACKAGE = fileURLToPath(new URL('../../', import.meta.url));
const DATA = 'data/';

/** Some routes, and the one to open first. @typedef {{ start: string, route: Router }} Site */

/** @param {string} title */
const page = (title) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<script type="module" src="start.js"></script>
`;

/**
 * In a list, a URL's `name` keeps its folders, all but the top one.
 * @type {(label: string, names?: string[]) => string} `names` are the files of a folder
 */
const script = (label, names) => `import { view } from './viewer.js';
const [label, names] = ${JSON.stringify([label, names])};
const urlOf = (name) => new URL('${DATA}' + name.split('/').map(encodeURIComponent).join('/'), location);
const source = names?.map((name) => Object.assign(urlOf(name), { name: 'top/' + name }));
document.body.append(view(source ?? urlOf(label), { label }));
`;

/**
 * The files that the library reads for a source, as paths from its folder.
 * @param {string} source
 */
const filesOf = (source) => withOpen(plainPath(source), {}, async ({ files }) => files);

/**
 * @param {string} source
 * @returns {Promise<Site>}
 */
async function viewerSite(source) {
  if (source === '-' || isUrl(source))
    throw new UsageError('view needs the path of a file, and not a URL or standard input');
  await access(source, constants.R_OK);
  const stats = await stat(source);
  const isFolder = stats.isDirectory();
  if (!isFolder && !stats.isFile()) throw new Refusal(`"${source}" is not a regular file`);
  const { dir, base: label } = path.parse(path.resolve(source));
  const folder = isFolder ? path.resolve(source) : dir;
  // The viewer says what is wrong with a file, and opens it once it has been mended.
  const list = async () =>
    new Set(isFolder ? await filesOf(source) : [label, ...(await filesOf(source).catch(() => []))]);
  let names = await list();

  /** @type {(name: string) => Promise<Route | undefined>} */
  async function route(name) {
    if (name === '') return { text: page(label), extension: '.html' };
    if (name === 'page.css') return { file: path.join(PACKAGE, 'js/viewer/page.css') };
    if (name === 'viewer.js') return { file: path.join(PACKAGE, 'js/viewer/built/viewer.js') };
    const wanted = name.startsWith(DATA) ? name.slice(DATA.length) : undefined;
    // A model that was saved again may be made of other files.
    if (name === 'start.js' || (wanted && !names.has(wanted)))
      names = await list().catch(() => names);
    if (name === 'start.js')
      return { text: script(label, isFolder ? [...names] : undefined), extension: '.js' };
    return wanted && names.has(wanted)
      ? { file: path.join(folder, wanted), isData: true }
      : undefined;
  }
  return { start: '', route };
}

/**
 * The converter imports the package's own modules.
 * @returns {Promise<Site>}
 */
async function converterSite() {
  const names = new Set();
  for (const folder of ['js', 'wasm']) {
    for (const name of await readdir(path.join(PACKAGE, folder), { recursive: true })) {
      if (/\.(js|css|html)$/.test(name)) names.add([folder, ...name.split(path.sep)].join('/'));
    }
  }
  return {
    start: 'js/converter/index.html',
    route: async (name) => (names.has(name) ? { file: path.join(PACKAGE, name) } : undefined),
  };
}

/** Prints the URL of the page, and serves it until Ctrl-C. @type {Run} */
export async function run([source], { port }, { signal }) {
  const { start, route } = await (source === undefined ? converterSite() : viewerSite(source));
  // Other users of this machine can reach loopback too.
  const secret = `/${randomBytes(16).toString('hex')}/`;
  await serveFiles(
    async (pathname) =>
      pathname.startsWith(secret)
        ? route(decodeURIComponent(pathname.slice(secret.length)))
        : undefined,
    { port, signal },
    (origin) => print(origin + secret + start),
  );
}
