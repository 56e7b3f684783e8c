// npy concat: several files to one, end to end.
/** @import { Run } from './commands.js' */
import { concat } from 'npy-wasm';
import { runConversion } from './conversion.js';

/** @type {Run} */
export const run = (operands, flags, task) => runConversion(operands, flags, task, concat);
