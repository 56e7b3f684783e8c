// Makes writes durable. Node's permission model denies fdatasync, so there each write is synchronous.
/** @import { FileHandle } from 'node:fs/promises' */
import { constants } from 'node:fs';

/** libuv's O_DSYNC on Windows, which `constants` lacks. */
const WINDOWS_O_DSYNC = 0x04000000;

/** Add this to the open flags of a file that is passed to `syncData`. */
export const SYNC_FLAG = process.permission ? (constants.O_DSYNC ?? WINDOWS_O_DSYNC) : 0;

/**
 * Resolves once all completed writes are durable.
 * @param {FileHandle} handle opened with `SYNC_FLAG`
 */
export async function syncData(handle) {
  if (!SYNC_FLAG) await handle.datasync();
}

/**
 * Truncates a file in such a way that `syncData` covers its new size.
 * @param {FileHandle} handle opened for reading and writing, with `SYNC_FLAG`
 * @param {number} size at least 1
 */
export async function truncateFile(handle, size) {
  await handle.truncate(size);
  if (!SYNC_FLAG) return;
  // O_DSYNC applies only to writes, so the last byte is written again.
  const { buffer } = await handle.read(new Uint8Array(1), 0, 1, size - 1);
  await handle.write(buffer, 0, 1, size - 1);
}
