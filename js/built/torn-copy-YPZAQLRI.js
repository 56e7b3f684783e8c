// Built from js/node.js by `make`. Do not edit.
import {
  PAGE2 as PAGE,
  beforeTornCopy,
  sizeBeforeTornCopy
} from "./chunk-ABFAAXW3.js";
export {
  PAGE,
  beforeTornCopy,
  sizeBeforeTornCopy
};
