const npy = require('npy-wasm');

import('./runtime-job.js').then(({ printReport }) => printReport(npy));
