// formats: the table of formats, as users see it.
/** @import { FormatInfo } from '../index.js' */
import { FORMATS, FORMAT_NAMES } from '../formats/table.js';

/** @type {ReadonlyArray<FormatInfo>} */
export const formats = FORMAT_NAMES.map((name) => {
  const { extensions, named = false, holds, writeOptions = [] } = FORMATS[name];
  return {
    name,
    extensions: [...extensions],
    named,
    writable: !!holds,
    writeOptions: [...writeOptions],
  };
});
