// Built from js/node.js by `make`. Do not edit.
import {
  StreamReader,
  createSequentialSource,
  streamSource
} from "./chunk-ZRDSBSVL.js";
import "./chunk-5NJFMCEU.js";
import "./chunk-ABFAAXW3.js";
export {
  StreamReader,
  createSequentialSource,
  streamSource
};
