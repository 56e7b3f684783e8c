// A web server for local files, which only this machine can reach.
/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';

/** A file on disk, or text whose type goes by an extension. @typedef {{ file: string, isData?: boolean } | { text: string, extension: string }} Route */
/** What a URL's path leads to. @typedef {(pathname: string) => Promise<Route | undefined>} Router */

const HOST = '127.0.0.1';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; worker-src blob:; img-src data:; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/**
 * The bytes that a Range header asks for (RFC 9110, section 14.1.2). A server may ignore one that
 * is invalid or has several ranges.
 * @param {string | undefined} header
 * @param {number} size
 */
function parseRange(header, size) {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? '') ?? [];
  if (!first) return last ? { start: Math.max(0, size - Number(last)), end: size } : undefined;
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Number(first), end: last ? Math.min(size, Number(last) + 1) : size };
}

/** @type {(request: IncomingMessage, response: ServerResponse, file: string, type: string) => Promise<unknown>} */
async function sendFile(request, response, file, type) {
  const handle = await open(file);
  try {
    const stats = await handle.stat({ bigint: true });
    const size = Number(stats.size);
    if (!stats.isFile()) return response.writeHead(404).end();
    const range = parseRange(request.headers.range, size);
    const { start, end } = range ?? { start: 0, end: size };
    if (range && start >= end)
      return response.writeHead(416, { 'Content-Range': `bytes */${size}` }).end();
    response.writeHead(range ? 206 : 200, {
      'Content-Type': type,
      'Content-Length': end - start,
      'Accept-Ranges': 'bytes',
      // Lets a reader notice that the file was saved again.
      ETag: `"${stats.ino}-${size}-${stats.mtimeNs}-${stats.ctimeNs}"`,
      ...(range && { 'Content-Range': `bytes ${start}-${end - 1}/${size}` }),
    });
    if (request.method === 'HEAD' || start === end) return response.end();
    await pipeline(
      handle.createReadStream({ start, end: end - 1, highWaterMark: 1 << 20 }),
      response,
    );
  } finally {
    await handle.close();
  }
}

/** @type {(request: IncomingMessage, response: ServerResponse, route: Router) => Promise<unknown>} */
async function respond(request, response, route) {
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
  // A site whose name has been pointed at loopback sends that name. A tunnel may change the port.
  if (!/^(127\.0\.0\.1|localhost|\[::1])(:\d+)?$/i.test(request.headers.host ?? ''))
    return response.writeHead(403).end();
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  const found = await route(new URL(request.url ?? '', `http://${HOST}`).pathname);
  if (!found) return response.writeHead(404).end();
  if ('text' in found)
    return response.setHeader('Content-Type', TYPES[found.extension]).end(found.text);
  const type = found.isData ? undefined : TYPES[path.extname(found.file)];
  return sendFile(request, response, found.file, type ?? 'application/octet-stream');
}

/**
 * Serves until `signal` aborts.
 * @param {Router} route
 * @param {{ port?: number, signal?: AbortSignal }} options by default, any free port
 * @param {(origin: string) => void} onListening
 */
export async function serveFiles(route, { port = 0, signal }, onListening) {
  const server = createServer((request, response) =>
    respond(request, response, route).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(404).end(),
    ),
  );
  await once(server.listen(port, HOST), 'listening');
  const closed = once(server, 'close');
  const stop = () => server.close().closeAllConnections();
  if (signal?.aborted) stop();
  else onListening(`http://${HOST}:${/** @type {AddressInfo} */ (server.address()).port}`);
  signal?.addEventListener('abort', stop, { once: true });
  await closed;
}
