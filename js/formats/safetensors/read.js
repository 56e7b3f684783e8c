// Reads safetensors: a JSON header, then each tensor's bytes.
/** @import { ByteSource, Container, Member, Reader } from '../../internal.js' */
import { NpyError } from '../../base/errors.js';
import { PlainMember } from '../../engine/plain-member.js';
import { nibbleMember } from '../../engine/values/nibbles.js';
import { cursorOf, parseAt } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { parseSafetensorsHeader } from './wasm.js';

/**
 * The size of a stream is known only once it has been read, when the next array is looked for.
 * @param {ByteSource} source
 * @param {number} end of the last tensor
 * @returns {Container['discover']}
 */
const refuseTrailing = (source, end) =>
  function* (job) {
    if (!(yield* cursorOf(source, job).read(end, 1)).length) return false;
    throw new NpyError('format', 'trailing bytes follow the last tensor');
  };

/** @type {Reader['open']} */
export function* openSafetensors(source, job) {
  // Only a job that takes every tensor in order can use a stream as it comes.
  if (!job.readsAll || source.compression) source = yield* seekable(source, job);
  const header = yield* parseAt(cursorOf(source, job), 0, (prefix) =>
    parseSafetensorsHeader(prefix, source.size, job.budget),
  );
  /** @type {Map<string, Member>} */
  const members = new Map();
  let end = 0;
  header?.layouts.forEach((layout, name) => {
    const member = new PlainMember(name, source, layout);
    members.set(name, layout.dtype.name === 'float4_e2m1fn' ? nibbleMember(member) : member);
    end = layout.offset + layout.size;
  });
  const discover = end && source.size === Infinity ? refuseTrailing(source, end) : undefined;
  return { format: 'safetensors', members, metadata: header?.metadata, discover };
}
