// Parts of the built-in readers that only the async calls have. file.js fills these in. If the
// readers imported them, a bundler that makes one file would put them in with the sync calls.

/**
 * @typedef {object} OnDemand
 * @property {() => Promise<typeof import('./pickle/parts.js')>} pickleParts
 * @property {() => Promise<typeof import('./zip/seeking.js')>} zipSeeking
 * @property {() => Promise<typeof import('./zip/torn-copy.js')>} tornCopy
 */

export const onDemand = /** @type {OnDemand} */ ({});
