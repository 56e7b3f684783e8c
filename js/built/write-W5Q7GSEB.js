// Built from js/node.js by `make`. Do not edit.
import {
  Writer
} from "./chunk-ABFAAXW3.js";
export {
  Writer
};
