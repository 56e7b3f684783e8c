// The other half of src/exports/shuffle.c.
import embedded from '../../wasm/shuffle.js';
import { Module } from './runtime.js';

const shuffleModule = new Module(embedded);

/**
 * The rows from place `start` to place `end` in a seed's order of `length` rows.
 * @type {(length: number, seed: number, start: number, end: number) => Float64Array}
 */
export function shuffledRows(length, seed, start, end) {
  const reply = shuffleModule
    .begin()
    .number(length)
    .number(seed)
    .number(start)
    .number(end)
    .call('shuffle');
  return new Float64Array(end - start).map(() => reply.number());
}
