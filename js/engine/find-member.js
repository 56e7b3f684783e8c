// Iterates over a container's members, and finds one by name, also inside a pickle.
/** @import { ByteSource, Container, Member, Task } from '../internal.js' */
/** @import { Job } from '../base/job.js' */
import { NpyError, quote } from '../base/errors.js';

const MAX_LISTED = 8;

/**
 * An iterator over all members, including those that are found only after the previous one. In a
 * stream, a member can be read only until the next is requested.
 * @param {Container} container
 * @param {Job} job
 * @returns {() => Task<Member | undefined>}
 */
export function listMembers(container, job) {
  const { members } = container;
  // A Map's iterator also visits the entries that are appended before it ends.
  const iterator = members.values();
  let count = 0;
  return function* () {
    while (count === members.size && container.discover && (yield* container.discover(job)));
    count++;
    return iterator.next().value;
  };
}

/**
 * Finds the arrays that follow one another in a .npy, as far as that takes only their headers.
 * @type {(container: Container, source: ByteSource, job: Job) => Task<void>}
 */
export function* scanHeaders(container, source, job) {
  if (source.size === Infinity || container.resources) return;
  while (container.discover && (yield* container.discover(job, true))) yield;
}

/**
 * The member called `name`, or without one the only member. As in NumPy, that is also the first
 * of several arrays in a .npy.
 * @param {Container} container
 * @param {string | undefined} name
 */
export function lookUp({ members, firstIsDefault }, name) {
  if (name === undefined)
    return members.size === 1 || firstIsDefault ? members.values().next().value : undefined;
  const byFileName = members.get(name.replace(/\.npy$/, ''));
  return byFileName?.fileName === name ? byFileName : members.get(name);
}

/** @type {WeakMap<Member, Container>} */
const knownParts = new WeakMap();

/**
 * What the names inside a pickled 0-d member start with. The arr_0 of a .npy is no name.
 * @type {(container: Container, member: Member) => string}
 */
export const getPartsPrefix = ({ firstIsDefault }, { name }) =>
  firstIsDefault && name === 'arr_0' ? '' : name;

/** @type {typeof partsOf} */
function* walkMember(container, member, job) {
  if (knownParts.has(member)) return knownParts.get(member);
  job.member = member.name;
  const { pickle, layout } = yield* member.locate(job, 'header');
  const prefix = layout.shape.length ? member.name : getPartsPrefix(container, member);
  const parts = pickle?.parts && (yield* pickle.parts(member, prefix));
  if (parts) knownParts.set(member, parts);
  return parts;
}

/**
 * The one thing that the walk of a plain object array finds: that array.
 * @type {(parts: Container | undefined, member: Member) => Member | undefined}
 */
const itselfIn = (parts, { name }) =>
  parts?.members.size === 1 && !parts.metadata?.size ? parts.members.get(name) : undefined;

/**
 * The arrays inside a member that is a pickle, by dotted name, and its other values as metadata.
 * Their names start with the member's, unless that is only the arr_0 of a .npy.
 * @param {Container} container
 * @param {Member} member
 * @param {Job} job
 * @returns {Task<Container | undefined>} undefined if the member is not a pickle with parts
 */
export function* partsOf(container, member, job) {
  const parts = yield* walkMember(container, member, job);
  const itself = itselfIn(parts, member);
  return itself && (yield* itself.locate(job, 'header')).pickle ? undefined : parts;
}

/**
 * An object array that has no parts, as the array of numbers or strings that NumPy would make of it.
 * @param {Container} container
 * @param {Member} member
 * @param {Job} job
 * @returns {Task<Member | undefined>} undefined unless its values are all of one kind
 */
export function* typedMember(container, member, job) {
  const listed = itselfIn(yield* walkMember(container, member, job), member) ?? member;
  return (yield* listed.locate(job, 'header')).pickle?.typed?.();
}

/**
 * @param {Container} container
 * @param {string} name
 * @param {Job} job
 * @returns {Task<Member | undefined>}
 */
function* lookInside(container, name, job) {
  const owners = Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));
  for (const owner of [...owners.reverse(), ...(container.firstIsDefault ? ['arr_0'] : [])]) {
    const member = container.members.get(owner);
    const found = member && (yield* partsOf(container, member, job))?.members.get(name);
    if (found) return found;
  }
  job.member = undefined;
  return undefined;
}

/**
 * @param {Container} container
 * @param {string | undefined} name
 */
function notFound({ members, firstIsDefault }, name) {
  const first = firstIsDefault && members.size === 1 ? members.get('arr_0') : undefined;
  const names = [...((first && knownParts.get(first))?.members ?? members).keys()];
  const listed = names.slice(0, MAX_LISTED).map(quote).join(', ');
  const holds = names.length
    ? `it holds ${names.length}: ${listed}${names.length > MAX_LISTED ? ', ...' : ''}`
    : 'it holds no arrays';
  if (name !== undefined)
    return new NpyError('not-found', `there is no array ${quote(name)}; ${holds}`);
  if (!names.length) return new NpyError('not-found', holds);
  return new NpyError('argument', holds, { hint: 'choose an array with `name`' });
}

/**
 * @param {Container} container
 * @param {string | undefined} name
 * @param {Job} job
 * @returns {Task<Member>}
 */
export function* findMember(container, name, job) {
  let member = lookUp(container, name);
  // A stream cannot come back to a pickle once it has gone on to look for the next array.
  if (!member && name !== undefined && job.isAsync)
    member = yield* lookInside(container, name, job);
  while (!member && container.discover && (yield* container.discover(job)))
    member = lookUp(container, name);
  if (!member && name !== undefined) member = yield* lookInside(container, name, job);
  if (!member) throw notFound(container, name);
  job.member = member.name;
  return member;
}
