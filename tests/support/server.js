import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
};

/** Starts a server on a free loopback port. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/**
 * Sets the status and headers that answer a request's Range, and returns the bytes to send. A
 * response that has no validator yet gets constant ones.
 */
export function answerRange(request, response, size) {
  if (!response.hasHeader('ETag') && !response.hasHeader('Last-Modified')) {
    response.setHeader('ETag', '"1"');
    response.setHeader('Last-Modified', new Date(0).toUTCString());
  }
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  let [start, end] = [Number(first ?? 0), Math.min(size, last ? Number(last) + 1 : size)];
  if (first && start >= size) {
    [response.statusCode, start, end] = [416, 0, 0];
  } else if (first) {
    response.statusCode = 206;
    response.setHeader('Content-Range', `bytes ${start}-${end - 1}/${size}`);
  }
  response.setHeader('Content-Length', end - start);
  return { start, end };
}

/** A handler that serves a folder with ranges. `/` is an empty page. */
export function folderHandler(folder = ROOT, headers = {}) {
  return (request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/')
      return response.setHeader('Content-Type', 'text/html').end('<!doctype html>');
    const file = path.join(folder, path.normalize(decodeURIComponent(pathname)));
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[path.extname(file)] ?? 'application/octet-stream');
    response.setHeader('ETag', `"${stats.ino}-${stats.size}-${stats.ctimeMs}"`);
    const { start, end } = answerRange(request, response, stats.size);
    if (request.method === 'HEAD' || start === end) return response.end();
    // It rejects if the client disconnects, or has already.
    pipeline(createReadStream(file, { start, end: end - 1 }), response).catch(() => {});
  };
}
