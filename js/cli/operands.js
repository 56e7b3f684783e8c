// What the words on a command line say about the files that they name.
/** @import { Flags } from './arguments.js' */
import fs from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { formats } from 'npy-wasm';

/** The format that a name's extension stands for. @param {string} operand */
export function formatOf(operand) {
  const extension = path.extname(operand).slice(1).toLowerCase();
  return formats.find(({ extensions }) => extensions.includes(extension));
}

/** The library would take a path such as data:1.npy for a URL. @param {string} operand */
export const plainPath = (operand) => (/^(data|blob):/i.test(operand) ? `./${operand}` : operand);

/** @param {string} operand */
export const isUrl = (operand) => /^(https?|file):/i.test(operand);

/** A URL loses its query, which often holds a secret. @param {string} operand */
export const labelOf = (operand) =>
  operand === '-'
    ? 'stdin'
    : isUrl(operand)
      ? operand.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//')
      : operand;

/** The last part of a path or URL. @param {string} operand */
export function baseNameOf(operand) {
  const name = path.basename(labelOf(operand));
  return isUrl(operand) ? path.basename(unescape(name)) : name;
}

/** @param {string} operand */
export const isFolder = (operand) => fs.existsSync(operand) && fs.statSync(operand).isDirectory();

/**
 * A folder often shares its name with an array, so it counts only after another folder.
 * @type {(operand: string, first: string) => boolean}
 */
const couldBeInput = (operand, first) =>
  operand === '-' ||
  isUrl(operand) ||
  !!formatOf(operand) ||
  (fs.existsSync(operand) && (!isFolder(operand) || isFolder(first)));

/**
 * Takes `FILE NAME...` to mean `FILE --name NAME...`, unless a name could be a file.
 * @type {(operands: string[], flags: Flags) => [string[], Flags]}
 */
export function withTrailingNames([file, ...rest], flags) {
  if (!rest.length || rest.some((word) => couldBeInput(word, file)))
    return [[file, ...rest], flags];
  return [[file], { ...flags, name: [...(flags.name ?? []), ...rest] }];
}
