/** What js/workerd.js gets from its imports. */
declare module '*.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
