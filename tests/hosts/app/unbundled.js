import * as npy from './node_modules/npy-wasm/js/index.js';
import { postReport } from './browser-job.js';

postReport(npy);
