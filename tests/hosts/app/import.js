import * as npy from 'npy-wasm';
import { printReport } from './runtime-job.js';

printReport(npy);
