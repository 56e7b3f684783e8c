// The JupyterLab plugin that opens a file in the viewer, which reads it by ranges from the server.

const FACTORY = 'Array Viewer';
const MODEL = 'npy-wasm';

/** Names that the library knows by their content, and so are in no format's list. */
const WRAPPED = ['.npy.gz', '.pkl.gz', '.safetensors.index.json', '.bin.index.json'];

/**
 * The document has no content, so saving it would empty the file. JupyterLab also makes a
 * checkpoint of each file that it opens, which is a whole copy.
 * @param {any} context
 */
function forbidWriting(context) {
  context.model.readOnly = true;
  for (const method of ['save', 'saveAs', 'createCheckpoint']) context[method] = async () => {};
}

/**
 * @param {typeof import('../../viewer/widget.js')} viewer
 * @param {any[]} packages JupyterLab's application, apputils and docregistry, and Lumino's widgets
 */
export function createPlugin({ view, formats }, ...packages) {
  const [{ ILayoutRestorer }, { WidgetTracker }, registry, { Widget }] = packages;

  /** With no file format, JupyterLab does not download the file. */
  class ModelFactory extends registry.TextModelFactory {
    get name() {
      return MODEL;
    }

    get fileFormat() {
      return null;
    }
  }

  /** @param {any} app @param {any} context */
  function createDocument(app, context) {
    forbidWriting(context);
    const content = new Widget();
    async function show() {
      const element = view(await app.serviceManager.contents.getDownloadUrl(context.path));
      element.style.height = '100%';
      content.node.replaceChildren(element);
    }
    context.ready.then(() => {
      context.pathChanged.connect(show, content);
      context.fileChanged.connect(show, content);
      return show();
    });
    return new registry.DocumentWidget({ content, context });
  }

  /** @param {any} app @param {any} restorer */
  function activate(app, restorer) {
    const tracker = new WidgetTracker({ namespace: MODEL });
    class WidgetFactory extends registry.ABCWidgetFactory {
      /** @param {any} context */
      createNewWidget(context) {
        const widget = createDocument(app, context);
        tracker.add(widget);
        context.pathChanged.connect(() => tracker.save(widget), widget);
        return widget;
      }
    }

    const extensions = formats
      .filter(({ name }) => name !== 'text')
      .flatMap((format) => format.extensions.map((extension) => `.${extension}`));
    app.docRegistry.addFileType({
      name: MODEL,
      displayName: 'Arrays',
      extensions: [...extensions, ...WRAPPED],
      mimeTypes: ['application/octet-stream'],
      fileFormat: 'base64',
      icon: app.docRegistry.getFileType('csv')?.icon,
    });
    app.docRegistry.addModelFactory(new ModelFactory());
    const Factory = /** @type {new (options: object) => unknown} */ (WidgetFactory);
    app.docRegistry.addWidgetFactory(
      new Factory({
        name: FACTORY,
        modelName: MODEL,
        // Tables keep JupyterLab's own viewer, and have this one under Open With.
        fileTypes: [MODEL, 'csv', 'tsv'],
        defaultFor: [MODEL],
        readOnly: true,
      }),
    );
    restorer?.restore(tracker, {
      command: 'docmanager:open',
      args: (/** @type {any} */ { context }) => ({ path: context.path, factory: FACTORY }),
      name: (/** @type {any} */ { context }) => context.path,
    });
  }

  return { id: 'npy-wasm:viewer', autoStart: true, optional: [ILayoutRestorer], activate };
}
