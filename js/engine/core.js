// The part of the engine that every read has. See js/formats/core.js.
export * from '../io/core.js';
export { InflatingCursor } from './inflating-cursor.js';
export { readMember } from './member.js';
export { PlainMember } from './plain-member.js';
export { nibbleCursor } from './values/nibbles.js';
