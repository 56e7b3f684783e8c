// What the viewer needs to know of a type of value.
/** @import { Kind } from '../../index.js' */
/** @import { ValueType } from '../internal.js' */

/** @typedef {(type: { kind: Kind }) => boolean} Test */

/** @type {Test} */
export const isWhole = ({ kind }) => kind === 'bool' || kind === 'integer';

/** @type {Test} */
export const isComplex = ({ kind }) => kind === 'complex';

/** @type {Test} */
export const isNumeric = (type) => isWhole(type) || isComplex(type) || type.kind === 'float';

/** The dtype that holds the values in a Float64Array. @param {{ kind: Kind }} type */
export const asDoubles = (type) => (isComplex(type) ? 'complex128' : 'float64');

/** What to cast to, if JS cannot hold the values. @param {ValueType} type */
export const roundedTo = (type) =>
  isNumeric(type) && type.itemSize > (isComplex(type) ? 16 : 8) ? asDoubles(type) : undefined;
