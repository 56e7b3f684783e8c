// Built from js/node.js by `make`. Do not edit.
import {
  open
} from "./chunk-ABFAAXW3.js";
export {
  open
};
