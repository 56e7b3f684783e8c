// The other half of src/exports/safetensors.c.
/** @import { Layout } from '../../internal.js' */
/** @import { Budget } from '../../base/limits.js' */
import { VALUES_IN_AN_ARRAY } from '../../base/limits.js';
import { takeLayout } from '../../wasm/dtype.js';
import { readModule } from '../../wasm/read-module.js';

/**
 * @param {Uint8Array} prefix
 * @param {number} fileSize
 * @param {Budget} budget
 */
export function parseSafetensorsHeader(prefix, fileSize, budget) {
  const { limits } = budget;
  const request = readModule.begin().bytes(prefix).number(fileSize).number(limits.directoryBytes);
  const reply = request
    .number(limits.depth)
    .number(limits.values)
    .number(limits.members)
    .call('safetensors_header');
  const size = reply.number();
  if (!reply.hasMore) return size;
  const [tensorCount, keyCount] = [reply.number(), reply.number()];
  budget.charge(0, (tensorCount + keyCount) * VALUES_IN_AN_ARRAY);
  /** @type {Map<string, string>} */
  const metadata = new Map();
  for (let i = 0; i < keyCount; i++) metadata.set(reply.text(), reply.text());
  /** @type {Map<string, Layout>} */
  const layouts = new Map();
  while (reply.hasMore) layouts.set(reply.text(), takeLayout(reply));
  return { metadata, layouts };
}
