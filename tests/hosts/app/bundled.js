import * as npy from 'npy-wasm';
import { postReport } from './browser-job.js';

postReport(npy);
