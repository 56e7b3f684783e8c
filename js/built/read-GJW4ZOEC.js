// Built from js/node.js by `make`. Do not edit.
import {
  JoinedContainer
} from "./chunk-SSRZJG2V.js";
import {
  FileSet,
  isFileError,
  normalizeName
} from "./chunk-TT4TS5U5.js";
import {
  FORMATS,
  Module,
  NpyError,
  VALUES_IN_AN_ARRAY,
  checkLimit,
  cursorOf,
  quote,
  readExactly,
  seekable
} from "./chunk-ABFAAXW3.js";

// js/formats/shards/read-index.js
import embedded from "../../wasm/shards.js";
var shardsModule = new Module(embedded);
function takePairs(reply, budget) {
  const count = reply.number();
  budget.charge(0, count * VALUES_IN_AN_ARRAY);
  const pairs = /* @__PURE__ */ new Map();
  for (let i = 0; i < count; i++) pairs.set(reply.text(), reply.text());
  return pairs;
}
function parseShardIndex(text, budget) {
  const { limits } = budget;
  const request = shardsModule.begin().bytes(text).number(limits.depth).number(limits.values);
  const reply = request.number(limits.members).call("shard_index");
  return { weightMap: takePairs(reply, budget), metadata: takePairs(reply, budget) };
}

// js/formats/shards/read.js
var SHARD_RULES = {
  getName: (_, ownName) => ownName,
  // transformers takes the later shard's tensor, and other loaders the one that the index names.
  createDuplicateError: (name, first, second) => new NpyError(
    "format",
    `the shards ${quote(first.name)} and ${quote(second.name)} both hold ${quote(name)}`,
    { hint: "open one of those shards by itself" }
  ),
  createAbsentError: ({ name }) => new NpyError("format", `the index puts it in ${quote(name)}, which does not hold it`),
  rejectsDuplicates: false
};
function* open(source, job, { openPart }) {
  const whole = yield* seekable(source, job);
  job.progress.isSettled = false;
  checkLimit("the index's size", whole.size, job.limits.directoryBytes, "directoryBytes");
  const text = yield* readExactly(cursorOf(whole, job), 0, whole.size);
  const { weightMap, metadata } = parseShardIndex(text, job.budget);
  function* readShard(shard, shardJob) {
    shard.sibling = void 0;
    const container = yield* openPart(shard, shardJob);
    if (FORMATS[container.format].sharded) return container;
    throw new NpyError("format", `the file is ${container.format}, which cannot be a shard`);
  }
  const fileSet = new FileSet(job, source);
  const shards = Map.groupBy(
    weightMap,
    ([, path]) => fileSet.getSibling("shard", normalizeName("shard", path), readShard)
  );
  const { files } = fileSet;
  const isOneTensor = job.operation !== "open" && job.options.name !== void 0;
  const isLazy = source.remote && source.sibling && (isOneTensor || job.operation === "open");
  fileSet.checksVersions = !(isLazy && isOneTensor);
  const model = new JoinedContainer(fileSet, SHARD_RULES);
  model.metadata = new Map(metadata);
  yield* fileSet.closeOnFailure(async () => {
    if (!isLazy) await fileSet.open(files, job, isFileError);
    for (const [file, rows] of shards)
      model.addFile(
        file,
        rows.map(([name]) => name),
        job
      );
  });
  model.format = files.find(({ content }) => content)?.content?.format ?? (/\.(bin|pth?)$/i.test(files[0]?.name) ? "torch" : "safetensors");
  return Object.assign(model, { files: files.map(({ name }) => name) });
}
export {
  open
};
