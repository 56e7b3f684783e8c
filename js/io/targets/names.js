// Checks file names that come from an archive, before they are used as paths.
import { NpyError, quote } from '../../base/errors.js';

/** A drive letter, a backslash, or a character that a terminal would not display as itself. */
const UNSAFE = /^[A-Za-z]:|[\\\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/u;
/** Names that Windows takes for devices, streams or other files. Elsewhere they are ordinary. */
const SPECIAL_ON_WINDOWS =
  /[<>:"|?*]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;

/**
 * Whether a name is a relative path that stays inside its directory.
 * @param {string} name
 * @param {string} [platform]
 */
export function isSafeName(name, platform = globalThis.process?.platform) {
  /** @param {string} part */
  const isSafePart = (part) =>
    !/^\.{0,2}$/.test(part) && !(platform === 'win32' && SPECIAL_ON_WINDOWS.test(part));
  return !UNSAFE.test(name) && name.split('/').every(isSafePart);
}

/** @type {(name: string, problem: string) => NpyError} */
export const createNameError = (name, problem) =>
  new NpyError('unsupported', `the name ${quote(name)} ${problem}`, {
    hint: 'use `rename` or `exclude`',
  });

/**
 * The checks that need no file system.
 * @param {string[]} names
 */
export function checkNames(names) {
  const files = new Set();
  for (const name of names) {
    if (!isSafeName(name)) throw createNameError(name, 'is not safe as a path');
    if (files.has(name)) throw createNameError(name, 'occurs twice');
    files.add(name);
  }
  for (const name of names) {
    for (const { index } of name.matchAll(/\//g)) {
      const parent = name.slice(0, index);
      if (files.has(parent)) throw createNameError(name, `collides with the file ${quote(parent)}`);
    }
  }
}
