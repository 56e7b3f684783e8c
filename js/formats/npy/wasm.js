// The other half of src/exports/npy.c.
/** @import { Limits } from '../../index.js' */
/** @import { Layout } from '../../internal.js' */
import { takeLayout } from '../../wasm/dtype.js';
import { readModule } from '../../wasm/read-module.js';

/**
 * @param {Uint8Array} prefix
 * @param {number} available the bytes from there to the end of the file
 * @param {Limits} limits
 * @returns {Layout | number} the header's size if `prefix` is too short; 0 if it is not .npy
 */
export function parseNpyHeader(prefix, available, limits) {
  const request = readModule.begin().bytes(prefix).number(available);
  const reply = request.number(limits.headerBytes).number(limits.depth).call('npy_header');
  const size = reply.number();
  return reply.hasMore ? takeLayout(reply) : size;
}
