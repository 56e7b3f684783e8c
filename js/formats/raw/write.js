// Writes raw bytes: the data alone.
import '../core.js';
export { RawWriter as Writer } from '../../engine/write/plain-writer.js';
