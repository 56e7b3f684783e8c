// Built from js/node.js by `make`. Do not edit.
import {
  Writer2 as Writer,
  maxMemberSize
} from "./chunk-ABFAAXW3.js";
export {
  Writer,
  maxMemberSize
};
