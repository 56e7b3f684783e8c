// convert: any source to any format that is written, by rules, in fixed memory.
/** @import { ConvertOptions, FolderTarget, Source, Target } from '../index.js' */
import { copySource } from '../io/sources/file-list.js';
import { copyTarget } from '../io/targets/target.js';
import { Conversion, converting } from './conversion/run.js';

/**
 * @param {Source} source
 * @param {Target | FolderTarget} target
 * @param {ConvertOptions} [options]
 */
export function convert(source, target, options = {}) {
  const input = copySource(source);
  target = copyTarget(target);
  return converting([input], target, options, (options) => {
    const conversion = new Conversion('convert', target, options);
    return conversion.run(async () => (await conversion.open(input)).list());
  });
}
