// Built from js/node.js by `make`. Do not edit.
import {
  isSelectedIn,
  listArrays
} from "./chunk-ABFAAXW3.js";
export {
  isSelectedIn,
  listArrays
};
