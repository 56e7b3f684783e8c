// Built from js/node.js by `make`. Do not edit.
import {
  unless
} from "./chunk-LWOBH4KO.js";
import "./chunk-ABFAAXW3.js";

// js/io/node/access.js
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs/promises";
import { text } from "node:stream/consumers";
var NEW_FILE = "/proc/self/fd/3";
async function run(handle, tool, ...args) {
  const child = spawn(tool, args, {
    stdio: ["ignore", "pipe", "ignore", handle.fd],
    env: { PATH: "/usr/bin:/bin:/run/current-system/sw/bin" }
  });
  const [[status], output] = await Promise.all([
    once(child, "close"),
    text(
      /** @type {NodeJS.ReadableStream} */
      child.stdout
    )
  ]);
  if (status !== 0) throw new Error(`${tool} failed`);
  return output;
}
var eitherHasAcl = async (handle, file) => /^.{10}\+/m.test(await run(handle, "ls", "-dLn", "--quoting-style=escape", file, NEW_FILE));
async function copyAcl(handle, file) {
  const entries = await run(handle, "getfacl", "-cEnp", file);
  return run(handle, "setfacl", "--set", entries.trim().replaceAll("\n", ","), NEW_FILE);
}
var hasSucceeded = (step) => step.then(
  () => true,
  () => false
);
async function copyAccess({ handle, file }, oldFile, old) {
  const target = process.permission ? { chmod: (mode2) => fs.chmod(file, mode2), chown: (uid2, gid2) => fs.lchown(file, uid2, gid2) } : handle;
  const [oldUid, oldGid, oldMode] = [old.uid, old.gid, old.mode].map(Number);
  const { uid, gid } = await handle.stat();
  const hasGroup = gid === oldGid || await hasSucceeded(target.chown(uid, oldGid));
  const hasOwner = uid === oldUid || await hasSucceeded(target.chown(oldUid, oldGid));
  const mayHaveAcl = process.platform === "linux" && !!(oldMode & 63);
  const hasAcl = mayHaveAcl && await eitherHasAcl(handle, oldFile).catch(() => void 0);
  const lacksAcl = hasAcl && !(hasGroup && await hasSucceeded(copyAcl(handle, oldFile)));
  let mode = oldMode & (hasOwner && hasGroup ? 4095 : 511);
  if (!hasGroup || lacksAcl) mode &= ~56 | (mode & 7) << 3;
  const hasMode = await hasSucceeded(target.chmod(mode).catch(unless("EPERM", "ENOTSUP")));
  return hasOwner && hasGroup && hasMode && hasAcl !== void 0 && !lacksAcl;
}
export {
  copyAccess
};
