// Built from js/node.js by `make`. Do not edit.
import {
  open,
  openPickleFile
} from "./chunk-TLEEGMJE.js";
import "./chunk-4BM5AILP.js";
import "./chunk-ABFAAXW3.js";
export {
  open,
  openPickleFile
};
