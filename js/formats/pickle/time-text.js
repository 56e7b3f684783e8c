// Dates and durations as text. Few files need this, so it is loaded on demand.
import '../core.js';
export { formatTimes } from '../../wasm/values.js';
