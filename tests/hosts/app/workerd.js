import { mainJob } from './main-job.js';

export default {
  // Frameworks import a route on its first request, so nothing may rely on running at start-up.
  async fetch(request, { SAMPLES }) {
    return Response.json(await mainJob(await import('npy-wasm'), SAMPLES));
  },
};
