// How the async calls get a format's code on first need. This stands apart from table.js, so that a
// bundle of the sync calls has none of it.
/** @import { WriteOptions } from '../index.js' */
/** @import { Reader, WriterModule } from '../internal.js' */

/**
 * A reader that is missing here is built in.
 * @type {Record<string, { read?(): Promise<Reader>, write?(options: Pick<WriteOptions, 'compress'>): Promise<WriterModule> }>}
 */
export const LOADERS = {
  npy: { write: () => import('./npy/write.js') },
  npz: {
    write: ({ compress }) =>
      compress ? import('./npz/write-deflated.js') : import('./npz/write.js'),
  },
  safetensors: { write: () => import('./safetensors/write.js') },
  raw: { write: () => import('./raw/write.js') },
  text: { read: () => import('./text/read.js'), write: () => import('./text/write.js') },
  torch: { read: () => import('./torch/read.js') },
  pickle: { read: () => import('./pickle/read.js') },
  gguf: { read: () => import('./gguf/read.js') },
  onnx: { read: () => import('./onnx/read.js') },
  shards: { read: () => import('./shards/read.js') },
};
