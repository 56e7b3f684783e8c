// groupFiles: sorts a folder or a list into the sources that it holds, to be opened one by one.
/** @import { FileGroup, SetSource, SourceOptions } from '../index.js' */
import { explainFailure } from '../base/drivers.js';
import { Job } from '../base/job.js';
import { SOURCE_RULES } from '../formats/options.js';
import { copySource } from '../io/sources/file-list.js';
import { withSources } from '../io/sources/release.js';

/**
 * @param {SetSource | string | URL} set
 * @param {SourceOptions} [options]
 * @returns {Promise<FileGroup[]>}
 */
async function findGroups(set, options) {
  const job = new Job('groupFiles', options, SOURCE_RULES);
  try {
    return await (await import('../formats/file-set/open.js')).groupSet(set, job);
  } catch (error) {
    throw explainFailure(error, job);
  }
}

/** @type {typeof findGroups} */
export const groupFiles = (set, options) =>
  withSources([set], () => findGroups(copySource(set), options));
