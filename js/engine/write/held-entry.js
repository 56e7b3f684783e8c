// Arrays in memory as entries.
/** @import { Entry } from '../../internal.js' */
/** @import { Held } from '../../arrays/input.js' */
import { conversionOf, storedForm } from '../../arrays/item-form.js';
import { checkLength } from '../../base/bytes.js';
import { countOf, orderMatters } from '../../base/shape.js';
import { MemoryCursor } from '../../io/cursor.js';

/** @type {Entry['open']} */
function* openHeld() {
  const { region, view, form } = /** @type {Held} */ (this.held);
  checkLength(region, countOf(view.shape) * form.size);
  return { cursor: new MemoryCursor(region), view, from: form };
}

/**
 * The array in its own order. A cast that does not exist is refused now.
 * @type {(name: string, held: Held) => Entry}
 */
export function heldEntry(name, held) {
  const { form, view, dtype, fortran, columns } = held;
  conversionOf(form, storedForm(dtype), {});
  const { shape } = view;
  return {
    name,
    dtype,
    shape,
    fortran: fortran && orderMatters(shape),
    columns,
    held,
    open: openHeld,
  };
}
