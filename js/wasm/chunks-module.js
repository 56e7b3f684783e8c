// The module that inflates independent chunks. It is small, so workers start it quickly.
import embedded from '../../wasm/chunks.js';
import { Module } from './runtime.js';

export const chunksModule = new Module(embedded);
