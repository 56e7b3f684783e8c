// Built from js/node.js by `make`. Do not edit.
import {
  Module
} from "./chunk-ABFAAXW3.js";

// js/wasm/chunks-module.js
import embedded from "../../wasm/chunks.js";
var chunksModule = new Module(embedded);

export {
  chunksModule
};
