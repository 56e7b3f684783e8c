// For pages and workers. The report goes to the server, under the `name` in the address.
import { filesJob, mainJob } from './main-job.js';

export async function postReport(npy) {
  const name = new URLSearchParams(location.search).get('name');
  const samples = `${location.origin}/samples`;
  const fileCalled = async (file) =>
    (await navigator.storage.getDirectory()).getFileHandle(`${name} ${file}`, { create: true });
  const outcome = {};
  addEventListener('securitypolicyviolation', ({ blockedURI, sample }) => {
    // A page cannot ask whether workers are allowed, so the library may be refused one.
    if (!/^Worker\b/.test(sample)) outcome.violation = `${blockedURI} ${sample}`.trim();
  });
  try {
    outcome.report = await mainJob(npy, samples);
    outcome.files = await filesJob(npy, samples, fileCalled);
  } catch (error) {
    outcome.failure = { code: error.code, message: error.message, stack: error.stack };
  }
  await fetch(`/report${location.search}`, { method: 'POST', body: JSON.stringify(outcome) });
}
