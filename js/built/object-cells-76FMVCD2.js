// Built from js/node.js by `make`. Do not edit.
import {
  withObjectsAsCells
} from "./chunk-ABFAAXW3.js";
export {
  withObjectsAsCells
};
