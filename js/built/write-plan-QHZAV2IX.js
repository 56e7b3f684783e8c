// Built from js/node.js by `make`. Do not edit.
import {
  ModelPlan,
  encodeJson
} from "./chunk-ABFAAXW3.js";
export {
  ModelPlan,
  encodeJson
};
