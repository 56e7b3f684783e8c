// crash.js SCENARIO PATH N: runs a scenario's change, and is killed at its Nth step.
import { SCENARIOS, injectFault } from './faults.js';

const [name, path, n] = process.argv.slice(2);
// A write within one page is not torn by a kill. One of a whole directory is a case of its own.
const isTorn = (length) => length > (process.env.TEAR_DIRECTORY ? 4096 : 65536);
injectFault(Number(n), isTorn, () => process.kill(process.pid, 'SIGKILL'));
await SCENARIOS[name].change(path);
