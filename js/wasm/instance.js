// Calls into a wasm instance, as src/base/message.h describes. No other file sees pointers.
/** @import { ErrorCode } from '../index.js' */
import { WINDOW } from '../base/bytes.js';
import { NpyError } from '../base/errors.js';

/** @type {ErrorCode[]} */
const CODES = ['format', 'truncated', 'checksum', 'unsupported', 'range', 'limit', 'argument'];

/** Wasm memory never shrinks, so an instance that has grown past this is left to the collector. */
const MAX_KEPT_MEMORY = 48 << 20;

/** A module's memory, seen as each kind of word. Growth replaces all the views. */
class Heap {
  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.units = new Uint16Array(buffer);
    this.pointers = new Uint32Array(buffer);
    this.words = new Float64Array(buffer);
  }
}

/** A call's results, to be taken in order before the next call into the same module. */
export class Reply {
  /** @type {string | undefined} */
  #pool;

  /**
   * @param {Heap} heap
   * @param {number} mailbox
   */
  constructor(heap, mailbox) {
    this.heap = heap;
    this.mailbox = mailbox;
    this.next = heap.pointers[mailbox + 1] / 8;
    this.end = this.next + heap.pointers[mailbox + 3];
  }

  get hasMore() {
    return this.next < this.end;
  }

  number() {
    const number = this.heap.words[this.next++];
    // Engines keep objects and lists of small integers in a faster form than those of doubles.
    return number > 0 && number === (number | 0) ? number | 0 : number;
  }

  /** A count, then that many numbers. */
  numbers() {
    /** @type {number[]} */
    const numbers = [];
    for (let count = this.number(); count > 0; count--) numbers.push(this.number());
    return numbers;
  }

  /** @param {number} words */
  skip(words) {
    this.next += words;
  }

  /** Wasm memory: copy it before the next call. */
  bytes() {
    return new Uint8Array(this.heap.buffer, this.number(), this.number());
  }

  text() {
    const start = this.number();
    return (this.#pool ??= this.#decodePool()).slice(start, start + this.number());
  }

  // TextDecoder would replace lone surrogates, which NumPy's strings may hold.
  #decodePool() {
    const { pointers, units } = this.heap;
    const start = pointers[this.mailbox + 2] / 2;
    const end = start + pointers[this.mailbox + 4];
    let pool = '';
    for (let at = start; at < end; at += 8192) {
      pool += Reflect.apply(
        String.fromCharCode,
        null,
        units.subarray(at, Math.min(end, at + 8192)),
      );
    }
    return pool;
  }
}

/** An instance of a module. `begin()` starts a request, and `call()` sends it. */
export class Instance {
  /** @type {Record<string, any>} */
  #exports;
  #heap;
  #mailbox = 0;
  #request = 0;
  #capacity = 0;
  #length = 0;
  #stack;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} retire called when new work should go to a fresh instance
   */
  constructor(module, retire) {
    const env = {
      emscripten_notify_memory_growth: () => {
        this.#heap = new Heap(this.#exports.memory.buffer);
        if (this.#heap.buffer.byteLength > MAX_KEPT_MEMORY) retire();
      },
      unwind: () => {
        this.#exports._emscripten_stack_restore(this.#stack);
        const reply = new Reply(this.#heap, this.#mailbox);
        throw new NpyError(CODES[reply.number()], reply.text(), { hint: reply.text() });
      },
    };
    this.#exports = new WebAssembly.Instance(module, { env }).exports;
    this.#exports._initialize();
    this.#heap = new Heap(this.#exports.memory.buffer);
    this.#stack = this.#exports.emscripten_stack_get_current();
    // A window and its arguments always fit, so a view of this memory can be passed back in.
    this.#reserve(2 * WINDOW);
  }

  /** @param {number} capacity */
  #reserve(capacity) {
    this.#mailbox = this.#exports.reserve_request(Math.min(capacity, 2 ** 31)) / 4;
    this.#request = this.#heap.pointers[this.#mailbox];
    this.#capacity = capacity;
  }

  /**
   * Adds room to the request, and returns its address.
   * @param {number} size
   */
  #extend(size) {
    const start = this.#length;
    this.#length += size + (-size & 7);
    if (this.#length > this.#capacity)
      this.#reserve(this.#length + Math.min(start, 1 << 26) + WINDOW);
    return this.#request + start;
  }

  begin() {
    this.#length = 0;
    return this;
  }

  /** @param {number | boolean} value */
  number(value) {
    const address = this.#extend(8);
    this.#heap.words[address >> 3] = +value;
    return this;
  }

  /** @param {ReadonlyArray<number>} values */
  numbers(values) {
    this.number(values.length);
    for (const value of values) this.number(value);
    return this;
  }

  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    const address = this.number(bytes.length).#extend(bytes.length);
    this.#heap.bytes.set(bytes, address);
    return this;
  }

  /**
   * Bytes that are gathered from runs of one size.
   * @param {Uint8Array} region
   * @param {number[]} offsets
   * @param {number} size
   */
  runs(region, offsets, size) {
    let address = this.number(offsets.length * size).#extend(offsets.length * size);
    for (const offset of offsets) {
      this.#heap.bytes.set(region.subarray(offset, offset + size), address);
      address += size;
    }
    return this;
  }

  /** @param {string} text */
  text(text) {
    const start = this.number(2 * text.length).#extend(2 * text.length) / 2;
    const { units } = this.#heap;
    for (let i = 0; i < text.length; i++) units[start + i] = text.charCodeAt(i);
    return this;
  }

  /** @param {string} entry */
  call(entry) {
    this.#exports[entry]();
    return new Reply(this.#heap, this.#mailbox);
  }
}
