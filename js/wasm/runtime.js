// Compiles and starts a wasm module when it is first used.
import { NpyError } from '../base/errors.js';
import { Instance } from './instance.js';

/** By name, for a host that forbids compiling bytes. @type {Record<string, WebAssembly.Module>} */
export const precompiled = {};

export class Module {
  /** @type {WebAssembly.Module | undefined} */
  compiled;
  /** @type {Instance | undefined} */
  #instance;
  #name;
  #embedded;

  /** @param {{ name: string, text: string }} embedded as wasm/toolchain/embed.js writes it */
  constructor({ name, text: embedded }) {
    this.#name = name;
    this.#embedded = embedded;
  }

  /** Starts a request. */
  begin() {
    if (!this.#instance) {
      try {
        this.#instance = new Instance(this.compile(), () => (this.#instance = undefined));
      } catch (cause) {
        throw new NpyError(
          'unsupported',
          "cannot start WebAssembly with SIMD; a Content Security Policy needs 'wasm-unsafe-eval'",
          { cause },
        );
      }
    }
    return this.#instance.begin();
  }

  compile() {
    return (this.compiled ??= precompiled[this.#name] ?? this.#decode());
  }

  #decode() {
    const [FIRST, BASE, RANKS] = [35, 88, 256];
    const text = this.#embedded;
    const bytes = new Uint8Array(text.length);
    let length = 0;
    for (let i = 0; i < text.length; length++) {
      let number = text.charCodeAt(i++) - FIRST;
      if (number >= BASE) number = (number - BASE + 1) * BASE + text.charCodeAt(i++) - FIRST;
      bytes[length] = length < RANKS ? number : bytes[number];
    }
    return new WebAssembly.Module(bytes.subarray(RANKS, length));
  }
}
