#!/usr/bin/env node
// The `npy` command as a process: signals, broken pipes and the exit status.
import { main } from './main.js';
import { warn } from './terminal.js';

/** What a shell reports for a program that SIGPIPE ended. */
const BROKEN_PIPE = 141;

const stop = new AbortController();
/** @type {NodeJS.Signals | undefined} */
let received;
// Once each, so that a second Ctrl-C does not wait for the cleaning up.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.once(signal, () => {
    received = signal;
    stop.abort();
  });
}

process.stderr.on('error', () => {});
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (stop.signal.aborted) return;
  // Some parents give a socket for a pipe, and closing one that holds unread data resets it.
  const isClosed = error.code === 'EPIPE' || error.code === 'ECONNRESET';
  if (!isClosed) warn(`cannot write to standard output: ${error.message}`);
  process.exitCode = isClosed ? BROKEN_PIPE : 2;
  stop.abort();
});

const status = await main(process.argv.slice(2), stop.signal);
process.exitCode ??= status;
// Dying of the signal, and not just exiting, tells a shell loop to stop too.
if (received) process.kill(process.pid, received);
