// Compares the metadata of two inputs, and the values of their pickles other than arrays.
/** @import { MetadataValue, Tolerances } from '../../index.js' */
/** @import { Container, PickleGraph, Task } from '../../internal.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Side } from './side.js' */
import { NpyError } from '../../base/errors.js';
import { compare } from '../../engine/analysis/compare.js';
import { ObjectComparer } from '../../engine/analysis/objects.js';
import { inputOperand, memberOperand } from '../../engine/analysis/operand.js';
import { findChangedValues } from '../../engine/analysis/value-paths.js';
import { getPartsPrefix } from '../../engine/find-member.js';

/**
 * @typedef {object} PickleContents
 * @property {string} fileName in a set, or else the pickled member's name or empty
 * @property {string} setPrefix what a set puts before the names in `container`
 * @property {string} prefix with which the names in `container` start
 * @property {Container & { attributeKeys?: Set<string> }} container
 */

/**
 * @typedef {object} MetadataRules
 * @property {(name: string) => boolean} isSelected
 * @property {Tolerances & { strict?: boolean }} tolerances for the values of pickles
 */

/** @type {(container: Container, fileName?: string, setPrefix?: string) => PickleContents[]} */
function findPickleFiles(container, fileName = '', setPrefix = '') {
  const { children = [] } = container;
  if (container.readGraph) return [{ fileName, setPrefix, prefix: '', container }];
  return children.flatMap((child) =>
    findPickleFiles(child.container, fileName + child.fileName, setPrefix + child.prefix),
  );
}

/** @type {(side: Side) => PickleContents[]} */
function findPickles({ file, container, owner, expanded }) {
  const members = owner ? [/** @type {const} */ ([owner, container])] : [...expanded];
  return [
    ...(owner ? [] : findPickleFiles(container)),
    ...members.map(([member, parts]) => ({
      fileName: member.name,
      setPrefix: '',
      prefix: getPartsPrefix(file.container, member),
      container: parts,
    })),
  ];
}

/**
 * Pairs the pickles of two sides: the only one of each, or else those of one file name.
 * @param {Side[]} sides
 */
function pairPickles(sides) {
  const [inA, inB] = sides.map(findPickles);
  const byFileName = new Map(inB.map((pickle) => [pickle.fileName, pickle]));
  const pairs = inA.flatMap((a) => {
    const b = inA.length === 1 && inB.length === 1 ? inB[0] : byFileName.get(a.fileName);
    return b && a.prefix === b.prefix && a.setPrefix === b.setPrefix ? [[a, b]] : [];
  });
  const isComplete = pairs.length > 0 && pairs.length === Math.max(inA.length, inB.length);
  return { pairs, isComplete };
}

/** np.save wraps a value in a 0-d array. @param {any} root */
const unwrapRoot = (root) => (root?.dtype === 'object' && !root.shape.length ? root.data[0] : root);

/**
 * @param {Side[]} sides
 * @param {PickleContents[]} pickles
 * @param {MetadataRules} rules
 * @param {Inputs} inputs
 * @returns {Task<string[]>}
 */
function* diffPickles(sides, pickles, { isSelected, tolerances }, { job, onSide }) {
  const [{ prefix, setPrefix }] = pickles;
  const containers = pickles.map(({ container }) => container);
  const jobs = sides.map(({ file }) => file.job);
  /** @type {PickleGraph[]} */
  const graphs = [];
  for (const [index, container] of containers.entries())
    graphs.push(yield* onSide(index, /** @type {any} */ (container).readGraph(jobs[index])));

  const comparer = new ObjectComparer(tolerances, job.budget, {
    isTensor: (value) => graphs.some(({ tensors }) => tensors.has(value)),
    *compare(values, arrayTolerances) {
      const operands = [];
      for (const [index, value] of values.entries()) {
        const member = graphs[index].tensors.get(value);
        const task = member
          ? memberOperand(containers[index], member, jobs[index], true)
          : inputOperand(value, jobs[index]);
        operands.push(yield* onSide(index, task));
      }
      return yield* compare(operands, arrayTolerances, onSide);
    },
  });
  const listing = {
    rootName: sides[0].owner?.name ?? 'arr_0',
    arrayNames: new Set(containers.flatMap(({ members }) => [...members.keys()])),
    /** @param {string} name */
    isMetadataKey: (name) => containers.some(({ metadata }) => metadata?.has(name)),
    /** @param {string} name */
    isSelected: (name) => isSelected(setPrefix + name),
  };
  const roots = graphs.map(({ root }) => unwrapRoot(root));
  const names = yield* findChangedValues(roots, prefix, listing, comparer);
  return Array.from(names, (name) => setPrefix + name);
}

/** @type {(a: MetadataValue | undefined, b: MetadataValue | undefined) => boolean} */
const isSameValue = (a, b) =>
  Array.isArray(a) && Array.isArray(b)
    ? a.length === b.length && a.every((item, index) => isSameValue(item, b[index]))
    : Object.is(a, b);

/** A side's metadata, with that of its expanded members. @param {Side} side */
function getMetadata({ container, expanded }) {
  const containers = [container, ...expanded.values()];
  return {
    metadata: new Map(containers.flatMap(({ metadata }) => [...(metadata ?? [])])),
    valueKeys: new Set(containers.flatMap(({ valueKeys }) => [...(valueKeys ?? [])])),
    placeholders: new Set(containers.flatMap(({ placeholders }) => [...(placeholders ?? [])])),
  };
}

/**
 * A pickle's metadata only summarises some values and omits the classes, so two pickles are compared
 * by their whole values. `unknown` has the keys for which only summaries could be compared.
 * @param {Side[]} sides
 * @param {MetadataRules} rules
 * @param {Inputs} inputs
 * @returns {Task<{ changed: string[], unknown: string[] }>}
 */
export function* diffMetadata(sides, rules, inputs) {
  /** @type {Set<string>} */
  const changed = new Set();
  /** @type {string[]} */
  const unknown = [];
  let { pairs, isComplete } = pairPickles(sides);
  for (const pickles of pairs) {
    // The whole values omit the attributes of arrays, so those are compared as they are listed.
    const containers = pickles.map(({ container }) => container);
    for (const key of new Set(containers.flatMap(({ attributeKeys = [] }) => [...attributeKeys]))) {
      const name = pickles[0].setPrefix + key;
      if (!rules.isSelected(name)) continue;
      const [first, second] = containers.map(({ metadata }) => metadata?.get(key));
      if (!isSameValue(first, second)) changed.add(name);
      else if (containers.some(({ placeholders }) => placeholders?.has(key))) unknown.push(name);
    }
    try {
      for (const name of yield* diffPickles(sides, pickles, rules, inputs)) changed.add(name);
    } catch (error) {
      if (!(error instanceof NpyError) || !['limit', 'unsupported'].includes(error.code))
        throw error;
      unknown.push(pickles[0].fileName || 'arr_0');
      isComplete = false;
    }
  }

  const [a, b] = sides.map(getMetadata);
  for (const key of new Set([...a.metadata.keys(), ...b.metadata.keys()])) {
    const isValue = [a, b].every((side) => side.valueKeys.has(key) || !side.metadata.has(key));
    if ((isComplete && isValue) || changed.has(key) || !rules.isSelected(key)) continue;
    if (!isSameValue(a.metadata.get(key), b.metadata.get(key))) changed.add(key);
    else if (a.placeholders.has(key) || b.placeholders.has(key)) unknown.push(key);
  }
  return { changed: [...changed], unknown: [...new Set(unknown)] };
}
