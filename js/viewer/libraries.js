// What the viewer uses of d3. `make` bundles it as built/libraries.js, which is what the viewer imports.
export { bisectRight } from 'd3-array';
export { rgb } from 'd3-color';
export { format } from 'd3-format';
export { scaleLinear, scaleLog, scaleSymlog } from 'd3-scale';
export {
  interpolateCividis,
  interpolateMagma,
  interpolateRdBu,
  interpolateViridis,
  schemeObservable10,
} from 'd3-scale-chromatic';
