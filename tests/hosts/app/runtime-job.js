// For Node, Deno and Bun. The arguments are the samples' URL and a folder to write in.
import assert from 'node:assert/strict';
import { createReadStream, createWriteStream } from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { filesJob, mainJob } from './main-job.js';

export async function printReport(npy) {
  const [samples, folder] = process.argv.slice(2);
  const fileCalled = (name) => path.join(folder, name);
  const report = await mainJob(npy, samples);
  const files = await filesJob(npy, samples, fileCalled);

  const rows = await npy.load(fileCalled('rows.npy'));
  await npy.save(createWriteStream(fileCalled('streamed.npy')), rows);
  assert.deepEqual(await npy.load(createReadStream(fileCalled('streamed.npy'))), rows);
  console.log(JSON.stringify({ report, files }));
}
