// The script that JupyterLab loads. It is a Module Federation container: `init` is given the
// packages that the application shares, and `get` returns the extension. So nothing needs bundling.
{
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  /** By package, then by version. @type {Record<string, Record<string, { get(): Promise<() => any> }>>} */
  let shared;

  /** JupyterLab shares just one version of each of its own packages. @param {string} name */
  const packageOf = async (name) => (await Object.values(shared[name])[0].get())();

  const container = {
    /** @param {typeof shared} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const [{ createPlugin }, viewer, ...packages] = await Promise.all([
        import(new URL('plugin.js', src).href),
        import(new URL('viewer.js', src).href),
        ...['@jupyterlab/application', '@jupyterlab/apputils'].map(packageOf),
        ...['@jupyterlab/docregistry', '@lumino/widgets'].map(packageOf),
      ]);
      return () => ({ __esModule: true, default: createPlugin(viewer, ...packages) });
    },
  };
  const host = /** @type {{ _JUPYTERLAB?: Record<string, object> }} */ (window);
  (host._JUPYTERLAB ??= {})['npy-wasm'] = container;
}
