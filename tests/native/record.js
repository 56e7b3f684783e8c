// Preloaded into the JS tests, this records their calls into wasm for replay.c to make natively.
import { appendFileSync, readFileSync, readdirSync } from 'node:fs';
import { Module } from '../../js/wasm/runtime.js';
import { Instance } from '../../js/wasm/instance.js';

/** A call with no state is recorded only so many times for each entry, and only if it is small. */
const [MAX_CALLS, MAX_BYTES] = [3000, 1 << 20];

const wasm = new URL('../../wasm/', import.meta.url);
const signature = (module) =>
  WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .join();
const nameBySignature = new Map(
  readdirSync(wasm)
    .filter((file) => file.endsWith('.wasm'))
    .map((file) => [
      signature(new WebAssembly.Module(readFileSync(new URL(file, wasm)))),
      file.slice(0, -5),
    ]),
);

const moduleNames = new WeakMap();
const requests = new WeakMap();
const counts = new Map();
const logs = new Map();
const resumed = new Set();

function after(Class, method, action) {
  const original = Class.prototype[method];
  Class.prototype[method] = function (...args) {
    const result = original.apply(this, args);
    action(result, ...args, this);
    return result;
  };
}

const padded = (bytes) => Buffer.concat([bytes], bytes.length + (-bytes.length & 7));
const words = (...numbers) => Buffer.from(Float64Array.from(numbers).buffer);
const add = (instance, bytes) => requests.get(instance).push(padded(bytes));

after(
  Module,
  'begin',
  (instance, module) =>
    moduleNames.has(instance) ||
    moduleNames.set(instance, nameBySignature.get(signature(module.compiled))),
);
after(Instance, 'begin', (instance) => requests.set(instance, []));
after(Instance, 'number', (instance, value) => add(instance, words(value)));
after(Instance, 'bytes', add);
after(Instance, 'text', (instance, text) => add(instance, Buffer.from(text, 'utf16le')));
after(Instance, 'runs', (instance, { buffer, byteOffset }, offsets, size) =>
  add(
    instance,
    Buffer.concat(offsets.map((offset) => new Uint8Array(buffer, byteOffset + offset, size))),
  ),
);

const { call } = Instance.prototype;
Instance.prototype.call = function (entry) {
  let reply;
  try {
    return (reply = call.call(this, entry));
  } finally {
    const request = Buffer.concat(requests.get(this));
    const name = moduleNames.get(this);
    counts.set(entry, (counts.get(entry) ?? 0) + 1);
    const hasState = entry.startsWith('inflater_');
    // A mark's bytes are laid out for wasm, so a resumed inflater is left to fuzz_inflate.c.
    const handle = hasState && `${name} ${request.readDoubleLE(0)}`;
    if (entry === 'inflater_resume') resumed.add(handle);
    if (entry === 'inflater_close') resumed.delete(handle);
    if (
      hasState
        ? !resumed.has(handle)
        : counts.get(entry) <= MAX_CALLS && request.length <= MAX_BYTES
    ) {
      const outcome = reply ? [reply.end - reply.next, reply.heap.words[reply.next]] : [-1, 0];
      if (!logs.has(name)) logs.set(name, []);
      logs
        .get(name)
        .push(
          Buffer.concat([Buffer.from(`${entry}_entry`)], 48),
          words(request.length, ...outcome),
          request,
        );
    }
  }
};

process.on('exit', () =>
  logs.forEach((parts, name) =>
    appendFileSync(`${process.env.RECORD}/${name}-${process.pid}.calls`, Buffer.concat(parts)),
  ),
);
