// What a worker runs. `make` bundles it into the text in wasm/worker.js, so that a user's bundler
// neither has to know of it nor can rewrite it.
import { Instance } from '../../wasm/instance.js';

/** By the name of the entry that they serve. @type {Map<string, Instance>} */
const instances = new Map();

/**
 * Calls an entry that takes bytes and then numbers, and puts numbers and then bytes.
 * @param {{ module: WebAssembly.Module, entry: string, bytes: Uint8Array<ArrayBuffer>, numbers: number[] }} call
 */
function answer({ module, entry, bytes, numbers }) {
  const instance = instances.get(entry) ?? new Instance(module, () => {});
  instances.set(entry, instance);
  const request = instance.begin().bytes(bytes);
  for (const number of numbers) request.number(number);
  const reply = request.call(entry);
  if (!reply.hasMore) return null;
  const results = [];
  while (reply.end - reply.next > 2) results.push(reply.number());
  const output = reply.bytes();
  // A caller that leaves room after its bytes gets the result in the same buffer.
  const { buffer } = bytes;
  const hasRoom = buffer.byteLength > bytes.length && buffer.byteLength >= output.length;
  const result = new Uint8Array(
    hasRoom ? buffer : new ArrayBuffer(output.length),
    0,
    output.length,
  );
  result.set(output);
  return { numbers: results, bytes: result };
}

/**
 * Answers each message with its result, or null if the call failed. A first null says that the
 * worker has started.
 * @param {Pick<MessagePort, 'onmessage' | 'postMessage'>} port
 */
export function serve(port) {
  port.onmessage = ({ data }) => {
    try {
      const result = answer(data);
      port.postMessage(result, result ? [result.bytes.buffer] : []);
    } catch {
      instances.delete(data.entry);
      port.postMessage(null);
    }
  };
  port.postMessage(null);
}
