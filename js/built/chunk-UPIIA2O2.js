// Built from js/node.js by `make`. Do not edit.

// js/io/node/finalizer.js
var registry = new FinalizationRegistry((resource) => void resource.close().catch(() => {
}));
function closeWhenCollected(resource) {
  async function close() {
    registry.unregister(close);
    await resource.close();
  }
  registry.register(close, resource, close);
  return close;
}

export {
  closeWhenCollected
};
