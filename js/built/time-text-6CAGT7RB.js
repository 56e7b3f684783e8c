// Built from js/node.js by `make`. Do not edit.
import {
  formatTimes
} from "./chunk-ABFAAXW3.js";
export {
  formatTimes
};
