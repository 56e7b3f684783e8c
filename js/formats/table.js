// The only list of formats. A format is a folder beside this file, a row here, and a line in
// loaders.js. Signatures are tested on a file's first bytes, read as Latin-1.
/* eslint-disable no-control-regex -- signatures are bytes */
/** @import { Format } from '../index.js' */
/** @import { FormatRow, Reader } from '../internal.js' */
import { openGzip } from './gzip/read.js';
import { openNpy } from './npy/read.js';
import { openNpz } from './npz/read.js';
import { openRaw } from './raw/read.js';
import { openSafetensors } from './safetensors/read.js';

/** @type {Record<Format, FormatRow>} */
export const FORMATS = {
  npy: {
    extensions: ['npy'],
    signature: /^\x93(NUMPY|N?U?M?P?$)/,
    holds: { fortran: true, bigEndian: true },
  },
  npz: {
    extensions: ['npz'],
    inZip: (names) => names.some((name) => name.endsWith('.npy')),
    named: true,
    holds: { fortran: true, bigEndian: true },
    writeOptions: ['compress'],
  },
  safetensors: {
    extensions: ['safetensors'],
    // A length that is far too small to be eight characters of text, then a JSON object.
    signature: /^.{5}\0\0\0[\x01- ]*\{(?!\0)/s,
    named: true,
    sharded: true,
    holds: { metadata: true },
    writeOptions: ['metadata'],
  },
  raw: { extensions: ['raw', 'bin'], holds: { bigEndian: true } },
  text: {
    extensions: ['txt', 'csv', 'tsv'],
    byExtension: true,
    holds: {},
    readOptions: ['delimiter', 'decimal', 'comment', 'header', 'emptyRows', 'skipRows', 'columns'],
    writeOptions: ['delimiter'],
  },
  torch: {
    extensions: ['pt', 'pth', 'ckpt'],
    // The legacy form's magic number, as each protocol pickles it, or the start of the tar form.
    signature:
      /^((\x80[\x02-\x05](\x95.{8})?\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19)|L119547037146038801333356L|(\.\/\.\/@PaxHeader|sys_info|storages)\0{40})/s,
    inZip: (names) =>
      names.some((name) =>
        /^[^/]+\/(data\.pkl|model\.json|archive_format|\.data\/extern_modules)$/.test(name),
      ) && names.some((name) => /^[^/]+\/(\.data\/)?(archive_)?version$/.test(name)),
    named: true,
    sharded: true,
  },
  pickle: {
    extensions: ['pkl', 'pickle', 'joblib'],
    byExtension: true,
    // A protocol's first opcodes, or what joblib wraps them in: zlib, its old form, and the
    // compressors that are refused by name.
    likeness:
      /^(\x80[\x02-\x05]|\([dl]p\d+\n|[}\]]q[\0\x01]|c[\w.]+\n\w+\n[pq(]|x[\x01^\x9c\xda]|ZF0x|BZh\d1AY|\xfd7zXZ|\]\0\0|\x04"M\x18)/,
    named: true,
  },
  gguf: { extensions: ['gguf'], signature: /^GGUF(.\0\0\0|\0\0\0.)/s, named: true },
  onnx: {
    extensions: ['onnx'],
    byExtension: true,
    // Protobuf has no magic. A model usually starts with its small IR version, then another field.
    likeness: /^\x08[\x01-\x1f][\x12\x1a"(2:B]/,
    named: true,
  },
};

/** Files that hold or list other files. What is inside them gives the format. */
export const WRAPPERS = {
  gzip: { signature: /^\x1f\x8b\x08/ },
  zip: { signature: /^P(K(\x03\x04|\x05\x06|\x06\x06|\x07\x08)|K?\x03?$)/ },
  shards: {
    signature: /^(\xef\xbb\xbf)?\s*\{\s*"(metadata|weight_map)"/,
    likeness: /^(\xef\xbb\xbf)?\s*\{/,
  },
};

/** The readers that every reading call has, the sync ones too. @type {Record<string, Reader>} */
export const BUILT_IN = {
  npy: { open: openNpy },
  npz: { open: openNpz },
  safetensors: { open: openSafetensors },
  raw: { open: openRaw },
  gzip: { open: openGzip },
};

export const FORMAT_NAMES = /** @type {Format[]} */ (Object.keys(FORMATS));

/**
 * The format that a file name's extension stands for, in any letter case.
 * @param {string} [fileName]
 */
export function formatOfName(fileName = '') {
  const extension = /\.(\w+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}
