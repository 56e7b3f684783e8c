// Built from js/node.js by `make`. Do not edit.
import {
  Writer5 as Writer
} from "./chunk-ABFAAXW3.js";
export {
  Writer
};
