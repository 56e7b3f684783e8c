// Reads a model that is split over several files, with a JSON index of which has each tensor.
/** @import { Container, Reader } from '../../internal.js' */
/** @import { JoinRules } from '../file-set/joined-container.js' */
import '../core.js';
import { NpyError, quote } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { cursorOf, readExactly } from '../../io/cursor.js';
import { seekable } from '../../io/spool.js';
import { FileSet, isFileError, normalizeName } from '../file-set/file-set.js';
import { JoinedContainer } from '../file-set/joined-container.js';
import { FORMATS } from '../table.js';
import { parseShardIndex } from './read-index.js';

/** @type {JoinRules} */
const SHARD_RULES = {
  getName: (_, ownName) => ownName,
  // transformers takes the later shard's tensor, and other loaders the one that the index names.
  createDuplicateError: (name, first, second) =>
    new NpyError(
      'format',
      `the shards ${quote(first.name)} and ${quote(second.name)} both hold ${quote(name)}`,
      { hint: 'open one of those shards by itself' },
    ),
  createAbsentError: ({ name }) =>
    new NpyError('format', `the index puts it in ${quote(name)}, which does not hold it`),
  rejectsDuplicates: false,
};

/** @type {Reader['open']} */
export function* open(source, job, { openPart }) {
  const whole = yield* seekable(source, job);
  job.progress.isSettled = false;
  checkLimit("the index's size", whole.size, job.limits.directoryBytes, 'directoryBytes');
  const text = yield* readExactly(cursorOf(whole, job), 0, whole.size);
  const { weightMap, metadata } = parseShardIndex(text, job.budget);

  /** @type {typeof openPart} */
  function* readShard(shard, shardJob) {
    // An index that is its own shard must not find further shards.
    shard.sibling = undefined;
    const container = yield* openPart(shard, shardJob);
    if (FORMATS[container.format].sharded) return container;
    throw new NpyError('format', `the file is ${container.format}, which cannot be a shard`);
  }
  /** @type {FileSet<Container>} */
  const fileSet = new FileSet(job, source);
  const shards = Map.groupBy(weightMap, ([, path]) =>
    fileSet.getSibling('shard', normalizeName('shard', path), readShard),
  );
  const { files } = fileSet;

  const isOneTensor = job.operation !== 'open' && job.options.name !== undefined;
  const isLazy = source.remote && source.sibling && (isOneTensor || job.operation === 'open');
  fileSet.checksVersions = !(isLazy && isOneTensor);
  const model = new JoinedContainer(fileSet, SHARD_RULES);
  model.metadata = new Map(metadata);
  yield* fileSet.closeOnFailure(async () => {
    if (!isLazy) await fileSet.open(files, job, isFileError);
    for (const [file, rows] of shards)
      model.addFile(
        file,
        rows.map(([name]) => name),
        job,
      );
  });
  model.format =
    files.find(({ content }) => content)?.content?.format ??
    (/\.(bin|pth?)$/i.test(files[0]?.name) ? 'torch' : 'safetensors');
  return Object.assign(model, { files: files.map(({ name }) => name) });
}
