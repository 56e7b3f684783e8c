// Built from js/node.js by `make`. Do not edit.
import {
  RawWriter
} from "./chunk-ABFAAXW3.js";
export {
  RawWriter as Writer
};
