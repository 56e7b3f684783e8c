// Members of one file as entries of another.
/** @import { Container, Entry, Layout, Member } from '../../internal.js' */
/** @import { Job } from '../../base/job.js' */
import { isFortran } from '../../base/shape.js';
import { sliceView } from '../../wasm/items.js';
import { expectChecksum, selectView, storedDtype } from '../select.js';
import { slicedNames } from '../sliced-names.js';

/**
 * The member's array as it is stored, or a slice of it. All of the member is checked
 * even for a slice, since the output gets a new checksum that would hide the damage.
 * @param {Container} container
 * @param {Member} member
 * @param {Layout} layout with no objects
 * @param {Job} job the one that reads
 * @param {string} [slice]
 * @returns {Entry}
 */
export function storedEntry(container, member, layout, job, slice) {
  const { shape } = slice === undefined ? layout : sliceView(layout, slice);
  const names = member.table?.columns;
  return {
    name: member.name,
    dtype: storedDtype(layout, job, true),
    shape,
    fortran: isFortran(layout),
    columns: names && slicedNames(names, layout.shape[0], slice),
    *open() {
      const { options } = job;
      job.options = { ...options, slice, take: undefined };
      const selected = yield* selectView(container, member, job, true);
      job.options = options;
      selected.finish ??= expectChecksum(container, member, selected.cursor, job);
      return selected;
    },
  };
}
