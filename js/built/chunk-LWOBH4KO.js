// Built from js/node.js by `make`. Do not edit.
import {
  io
} from "./chunk-ABFAAXW3.js";

// js/io/node/paths.js
import { lstatSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
var MAX_LINKS = 40;
var toPath = (location) => typeof location === "string" && !/^file:/i.test(location) ? location : fileURLToPath(location);
var unless = (...codes) => (error) => codes.includes(error.code ?? "") ? void 0 : Promise.reject(error);
var uniqueName = () => Math.random().toString(36).slice(2, 12).padEnd(10, "0");
var isSameFile = (a, b) => !!a && !!b && a.ino === b.ino && a.dev === b.dev;
var statOf = (file) => fs.stat(file, { bigint: true }).catch(unless("ENOENT"));
function statEntry(file) {
  try {
    return lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (
      /** @type {NodeJS.ErrnoException} */
      error.code !== "ENAMETOOLONG"
    ) throw error;
    return void 0;
  }
}
var resolveDirectory = async (directory) => await fs.realpath(directory).catch(unless(path.dirname(directory) === directory ? "" : "ENOENT")) ?? path.join(await resolveDirectory(path.dirname(directory)), path.basename(directory));
async function followLinks(file) {
  const steps = [];
  while (steps.length <= MAX_LINKS) {
    const folder = await fs.realpath(path.dirname(file));
    steps.push(file = path.join(folder, path.basename(file)));
    const link = await fs.readlink(file).catch(unless("ENOENT", "EINVAL", "UNKNOWN"));
    if (!link) return steps;
    file = path.isAbsolute(link) ? link : folder + path.sep + link;
  }
  throw new Error("ELOOP: too many symbolic links");
}
var resolveLinks = async (file) => (
  /** @type {string} */
  (await followLinks(file)).pop()
);
var writeAll = (handle, bytes, position) => io(async () => {
  for (let done = 0; done < bytes.length; )
    done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
});

export {
  toPath,
  unless,
  uniqueName,
  isSameFile,
  statOf,
  statEntry,
  resolveDirectory,
  followLinks,
  resolveLinks,
  writeAll
};
