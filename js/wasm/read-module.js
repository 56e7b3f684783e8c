// The module that every reading call needs: headers, directories, inflating, slicing and casts.
import embedded from '../../wasm/read.js';
import { Module } from './runtime.js';

export const readModule = new Module(embedded);
