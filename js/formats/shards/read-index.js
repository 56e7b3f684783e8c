// The other half of src/exports/shards.c.
/** @import { Budget } from '../../base/limits.js' */
/** @import { Reply } from '../../wasm/instance.js' */
import embedded from '../../../wasm/shards.js';
import { VALUES_IN_AN_ARRAY } from '../../base/limits.js';
import { Module } from '../../wasm/runtime.js';

const shardsModule = new Module(embedded);

/**
 * @param {Reply} reply
 * @param {Budget} budget
 */
function takePairs(reply, budget) {
  const count = reply.number();
  budget.charge(0, count * VALUES_IN_AN_ARRAY);
  /** @type {Map<string, string>} */
  const pairs = new Map();
  for (let i = 0; i < count; i++) pairs.set(reply.text(), reply.text());
  return pairs;
}

/**
 * @param {Uint8Array} text
 * @param {Budget} budget
 */
export function parseShardIndex(text, budget) {
  const { limits } = budget;
  const request = shardsModule.begin().bytes(text).number(limits.depth).number(limits.values);
  const reply = request.number(limits.members).call('shard_index');
  return { weightMap: takePairs(reply, budget), metadata: takePairs(reply, budget) };
}
