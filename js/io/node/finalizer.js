// Releases what a program never closed. Node treats the garbage collection of an open FileHandle as
// an uncaught exception.

/** @typedef {{ close(): Promise<unknown> }} Resource */

/** @type {FinalizationRegistry<Resource>} */
const registry = new FinalizationRegistry((resource) => void resource.close().catch(() => {}));

/**
 * Returns the function by which the owner of `resource` closes it. If that function is garbage
 * collected without having been called, `resource` is closed then.
 * @param {Resource} resource must not reference the result, even through a closure's scope
 * @returns {() => Promise<void>}
 */
export function closeWhenCollected(resource) {
  async function close() {
    registry.unregister(close);
    await resource.close();
  }
  registry.register(close, resource, close);
  return close;
}
