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
  EXTENSION,
  FORMATS,
  INDEX,
  MemoryCursor,
  NpyError,
  PREFIX,
  WEIGHTS,
  WRAPPERS,
  checkLimit,
  cursorOf,
  describe,
  drive,
  formatOfName,
  getBaseName,
  getDirectory,
  getExpectedFormat,
  getFileName,
  getStem,
  host,
  io,
  isPath,
  isSet,
  labelOf,
  openAnyFormat,
  openFile,
  openSource,
  partsOf,
  quote,
  readExactly,
  scanHeaders,
  seekable
} from "./chunk-ABFAAXW3.js";

// js/formats/file-set/list-files.js
var { compare } = new Intl.Collator("en", { numeric: true });
var TRANSIENT_FILE = /(^|\/)(\.npy-[^/]*\.tmp\/?|\.[^/]*\.npy-(lock|wait|journal|tmp))$/;
var HIDDEN_DIRECTORY = /^([^/]*\/)*?(\.[^/]*|__MACOSX)\//;
var isLocation = (input) => typeof input === "string" || input instanceof URL;
var isLocalPath = (input) => isLocation(input) && isPath(input);
async function readDirectory(input) {
  if (host.files && isLocalPath(input)) return (await host.files()).listFolder(input);
  if (input?.kind !== "directory") return void 0;
  const handles = await io(() => Array.fromAsync(input.values()));
  return handles.map((handle) => ({ name: handle.name, input: handle, kind: handle.kind }));
}
function getItemName(item) {
  const location = isLocation(item) ? item : item?.url;
  const name = item?.webkitRelativePath || item?.name;
  if (typeof name === "string" && name) return name.replace(/^(\.?\/)+/, "");
  if (location) return getFileName(labelOf(location), !isPath(location));
  throw new NpyError(
    "argument",
    `each file in a list needs a name, as a path, a URL or a File has, and ${describe(item)} has none`
  );
}
function collapseHiddenFiles(files) {
  const directories = /* @__PURE__ */ new Set();
  return files.flatMap((file) => {
    if (!file.isInDirectory) return file;
    const [name] = HIDDEN_DIRECTORY.exec(file.name) ?? [];
    if (TRANSIENT_FILE.test(name ?? file.name) || directories.has(name)) return [];
    if (!name) return file;
    directories.add(name);
    return (
      /** @type {ListedFile} */
      { ...file, name, kind: "special" }
    );
  });
}
async function listFiles(input, job) {
  const files = [];
  const addFile = (file) => checkLimit("the number of files", files.push(file), job.limits.members, "members");
  async function addDirectory(directory, entries = []) {
    job.options.signal?.throwIfAborted();
    for (const entry of entries.sort((a, b) => compare(a.name, b.name))) {
      const name = directory + entry.name;
      if (entry.name.startsWith(".") && (entry.kind === "directory" || entry.kind === "link"))
        addFile({ ...entry, name: `${name}/`, isInDirectory: true });
      else if (entry.kind !== "directory") addFile({ ...entry, name, isInDirectory: true });
      else await addDirectory(`${name}/`, await readDirectory(entry.input));
    }
  }
  if (!Array.isArray(input)) {
    await addDirectory("", await readDirectory(input));
    return collapseHiddenFiles(files);
  }
  for (const item of input) {
    const { source, prefix = "" } = item ?? {};
    if (source === void 0) {
      const name = getItemName(item);
      const entries = !(isLocation(item) && formatOfName(name)) && await readDirectory(item);
      if (entries) await addDirectory(`${name}/`, entries);
      else addFile({ name, input: item, isInDirectory: name.includes("/") });
    } else if (typeof prefix === "string") {
      const name = isLocation(source) || source?.name ? getItemName(source) : prefix;
      const kind = isSet(source) || await readDirectory(source) ? "directory" : "file";
      addFile({ name, input: source, isInDirectory: false, prefix, kind });
    } else throw new NpyError("argument", `a prefix must be a string, not ${describe(prefix)}`);
  }
  const top = /^[^/]*\//.exec(files[0]?.name ?? "")?.[0] ?? "";
  if (files.every(({ name }) => name.startsWith(top)))
    for (const file of files) file.name = file.name.slice(top.length);
  return collapseHiddenFiles(files);
}

// js/formats/file-set/entry.js
var LFS_POINTER = /^(\xef\xbb\xbf)?\s*version https:\/\/git-lfs/;
var HTML_PAGE = /^\s*<(!doctype html|html)/i;
var isArrayFile = ({ name, head = "" }) => [...Object.values(FORMATS), WRAPPERS.zip].some(({ signature }) => signature?.test(head)) || LFS_POINTER.test(head) || /\.bin$/i.test(name) && HTML_PAGE.test(head);
var isUntyped = ({ name, isInDirectory }) => isInDirectory && !EXTENSION.test(name);
async function openInput({ input, kind }, job) {
  if (kind === "directory") return new MemoryCursor(new Uint8Array());
  const { label } = job;
  const snapshot = input?.getFile && await io(() => input.getFile(), job.options.signal);
  const source = await openSource(snapshot ?? input, job).finally(() => job.label = label);
  if (snapshot) source.checkUnchanged = () => io(() => snapshot.slice(0, 1).arrayBuffer());
  return source.once ? drive(seekable(source, job), job).finally(() => source.close?.()) : source;
}
var createSetFile = (file, read) => ({
  ...file,
  noun: file.kind === "directory" ? "set" : "file",
  isLocal: file.kind !== "directory" && isLocalPath(file.input),
  open: (job) => openInput(file, job),
  read
});
function createEntry(file, filesByName) {
  const { name, input, prefix, kind } = file;
  const entry = { ...createSetFile(file, read), companions: [] };
  function* read(source, job) {
    if (kind === "directory") return (yield openFile(input, job)).container;
    const { sibling } = source;
    source.sibling = async (path, siblingJob, isConfined) => {
      const listed = filesByName.get(getDirectory(name) + path);
      if (listed && !(entry.isLocal && isConfined)) return openInput(listed, siblingJob);
      if (sibling) return sibling(path, siblingJob, isConfined);
      throw new NpyError("io", "it is not among the files that were given");
    };
    if (prefix === void 0 && !getExpectedFormat(name) && !INDEX.test(name))
      entry.head = String.fromCharCode(...yield* cursorOf(source, job).read(0, PREFIX));
    if (isUntyped(file) && !/[^\t-\r -~]/.test(entry.head ?? "") && !isArrayFile(entry))
      throw new NpyError("format", "this is text");
    const container = yield* openAnyFormat(source, job);
    yield* scanHeaders(container, source, job);
    if (prefix === void 0 || !container.firstIsDefault || container.members.size > 1)
      return container;
    const [member] = container.members.values();
    const parts = yield* partsOf(container, member, job);
    return parts ? { ...parts, resources: container.resources } : container;
  }
  return entry;
}
async function readWeightsName(config, job) {
  const fileSet = new FileSet(job);
  const file = createSetFile(config, function* (source, job2) {
    const whole = yield* seekable(source, job2);
    checkLimit("its size", whole.size, job2.limits.directoryBytes, "directoryBytes");
    const text = new TextDecoder().decode(yield* readExactly(cursorOf(whole, job2), 0, whole.size));
    if (!text.includes('"transformers_weights"')) return {};
    try {
      const json = text.replace(/("(?:[^"\\]|\\.)*")|NaN|Infinity/g, (_, string) => string ?? "0");
      return { name: JSON.parse(json).transformers_weights?.toString() };
    } catch (cause) {
      throw new NpyError("format", "this is not valid JSON", { cause });
    }
  });
  await fileSet.open([file], job).finally(() => fileSet.close());
  return file.content?.name;
}

// js/formats/file-set/select-files.js
var PRECEDENCE = [
  "model.safetensors",
  "model.safetensors.index.json",
  "pytorch_model.bin",
  "pytorch_model.bin.index.json",
  "diffusion_pytorch_model.safetensors.index.json",
  "diffusion_pytorch_model.safetensors",
  "diffusion_pytorch_model.bin",
  "diffusion_pytorch_model.bin.index.json",
  "adapter_model.safetensors",
  "adapter_model.bin"
];
var TRAINING_STATE = /^(training_args|optimizer|scheduler|scaler|rng_state(_\d+)?)\.(bin|pth?)$/;
var HIDDEN = /(^|\/)\.[^/]*$|\/$/;
var MODULE = /^\d+_[A-Z]\w*\//;
var SHARDED = /^(.+)(?:-\d+-of-\d+(?:\.old)?\.safetensors|(\.safetensors\.index\.json))$/;
var NUMBERED = /^(.*-)(\d{5})(-of-(\d{5})\.(?:safetensors|bin|gguf))$/;
function getRank(name) {
  const parts = WEIGHTS.exec(getBaseName(name))?.groups;
  if (!parts) return Infinity;
  const { stem, variant, lateVariant, indexVariant, extension, shard, index } = parts;
  const row = PRECEDENCE.indexOf(stem + extension + (index ? ".index.json" : ""));
  const penalties = [stem === "adapter_model", variant ?? lateVariant ?? indexVariant, shard];
  const tier = penalties.reduce((sum, penalty) => 2 * sum + Number(!!penalty), 0);
  const lastRow = PRECEDENCE.length + 2 * Number(extension === ".bin") + Number(!!index);
  return 100 * tier + (row < 0 ? lastRow : row);
}
function rejectUnreadableDirectory(directory, all, names) {
  const subject = directory ? quote(directory) : "this";
  const has = (name) => all.has(directory + name);
  if (names.some((name) => name.endsWith(".distcp")))
    throw new NpyError(
      "unsupported",
      `${subject} is a checkpoint of torch.distributed.checkpoint, whose tensors are split between .distcp files`,
      {
        hint: "join it with python -m torch.distributed.checkpoint.format_utils dcp_to_torch DIRECTORY model.pt"
      }
    );
  const hasStorages = () => has("constants.pkl") || all.keys().some((name) => name.replace(/\d+$/, "") === `${directory}data/`);
  if (has("data.pkl") && (has("byteorder") || has("version") && hasStorages()))
    throw new NpyError("unsupported", `${subject} is a PyTorch checkpoint that was unzipped`, {
      hint: "open the original file, or run zip -r0 model.pt DIRECTORY in its parent directory"
    });
}
async function findSkippedFiles(files, format, readWeightsName2) {
  const all = new Map(files.map((file) => [file.name, file]));
  const skipped = /* @__PURE__ */ new Map();
  function skip(list, reason, test = () => true) {
    for (const file of list) if (!skipped.has(file) && test(file)) skipped.set(file, reason);
  }
  skip(files, "hidden", ({ name, isInDirectory }) => isInDirectory && HIDDEN.test(name));
  skip(files, "link", ({ kind }) => kind === "link");
  skip(files, "format", ({ name }) => format && (getExpectedFormat(name) ?? format) !== format);
  const roots = [];
  const named = /* @__PURE__ */ new Set();
  const directories = Map.groupBy(files, ({ name }) => getDirectory(name));
  for (const [directory, siblings] of [...directories].sort(([a], [b]) => a.length - b.length)) {
    const root = roots.findLast((it) => directory.startsWith(it));
    if (root !== void 0) {
      const path2 = directory.slice(root.length);
      const isCheckpoint = /^checkpoint-\d+\//.test(path2);
      if (isCheckpoint || !(MODULE.test(path2) || all.has(`${root}model_index.json`))) {
        skip(siblings, isCheckpoint ? "checkpoint" : "outside-model", (file) => !named.has(file));
        continue;
      }
    }
    const names = siblings.filter((file) => !skipped.has(file)).map(({ name }) => name);
    rejectUnreadableDirectory(directory, all, names);
    const config = all.get(`${directory}config.json`);
    const hasConfig2 = !!config || all.has(`${directory}adapter_config.json`);
    const weights = names.filter((name) => getRank(name) < Infinity);
    const hasCopies = hasConfig2 || weights.some((name) => INDEX.test(name)) || new Set(weights.map(getExpectedFormat)).size > 1;
    const bestRank = weights.reduce((best, name) => Math.min(best, getRank(name)), Infinity);
    let selected = new Set(weights.filter((name) => !hasCopies || getRank(name) === bestRank));
    const path = config && (format ?? "safetensors") === "safetensors" && await readWeightsName2(config);
    if (path) {
      const file = all.get(directory + normalizeName("transformers_weights", path));
      if (!file)
        throw new NpyError(
          "io",
          `transformers_weights in ${quote(config.name)} is ${quote(path)}, and there is no such file`
        );
      named.add(file);
      selected = /* @__PURE__ */ new Set([file.name]);
    }
    skip(siblings, "copy", (file) => {
      const [, stem, index] = SHARDED.exec(file.name) ?? [];
      if (!stem || named.has(file) || index && selected.has(file.name)) return false;
      return all.has(`${stem}.safetensors`) || !index && all.has(`${stem}.safetensors.index.json`);
    });
    const isModel = hasConfig2 && selected.size > 0;
    if (isModel || all.has(`${directory}model_index.json`)) roots.push(directory);
    const others = siblings.filter(({ name }) => !selected.has(name));
    if (isModel && ![...selected].some((name) => getBaseName(name).startsWith("adapter_")))
      skip(others, "outside-model", ({ name }) => getBaseName(name).startsWith("adapter_"));
    skip(others, "copy", ({ name }) => getRank(name) < Infinity);
    if (hasConfig2 || weights.length)
      skip(others, "training-state", ({ name }) => TRAINING_STATE.test(getBaseName(name)));
    if (isModel) skip(others, "outside-model");
  }
  skip(files, "unrecognized", ({ name, kind, isInDirectory }) => {
    if (!isInDirectory || getExpectedFormat(name) || INDEX.test(name)) return false;
    return kind === "special" || EXTENSION.test(name) && !/\.(bin|raw)$/i.test(name);
  });
  const remaining = files.filter((file) => !skipped.has(file));
  const tables = remaining.filter(({ name }) => getExpectedFormat(name) === "text");
  const isNote = ({ name }) => /\.txt(\.gz)?$/i.test(name);
  const hasArrays = remaining.some(({ name }) => (getExpectedFormat(name) ?? "text") !== "text");
  const hasTables = !tables.every(isNote);
  const hasConfig = files.some(({ name }) => /(^|\/)(adapter_)?config\.json$/.test(name));
  skip(
    tables.filter(({ isInDirectory }) => isInDirectory || hasConfig),
    "table",
    (file) => hasArrays || hasTables && isNote(file)
  );
  return skipped;
}
function checkNumbering(files) {
  const names = new Set(files.map(({ name }) => name));
  for (const { name, isInDirectory } of files) {
    const [, before, number, after, count] = isInDirectory && NUMBERED.exec(name) || [];
    if (!number) continue;
    const last = Number(count) - Number(names.has(`${before}00000${after}`));
    for (const neighbour of [Number(number) - 1, Number(number) + 1]) {
      const other = before + `${neighbour}`.padStart(5, "0") + after;
      if (neighbour >= 1 && neighbour <= last && !names.has(other))
        throw new NpyError("io", `the folder has ${quote(name)}, and lacks ${quote(other)}`);
    }
  }
}

// js/formats/file-set/open.js
var OTHER_ARRAYS = /\.(bin|raw|dat|data(-\d+-of-\d+)?|h5|hdf5?|keras|msgpack|ot|pb|tflite|mlmodel|pdparams|onnx_data|nemo|pt2|distcp|mat|nc|parquet|arrow|feather|zip|tar|tgz)(\.gz)?$/i;
var TOOL_FILE = /(^|\/)((\.git|\.cache|\.ipynb_checkpoints|__MACOSX)\/|\._[^/]*)$/;
function mayContainArrays({ name, kind }, reason, head = "") {
  if (TOOL_FILE.test(name)) return false;
  const isReadable = getExpectedFormat(name) && (reason === "table" || !/\.txt$/i.test(name));
  const isDirectory = kind === "link" || name.endsWith("/");
  return !!isReadable || isDirectory || OTHER_ARRAYS.test(name) || head.includes("\0");
}
var mayHaveCompanions = ({ name, prefix }) => prefix === void 0 && (INDEX.test(name) || ["gguf", "onnx"].includes(getExpectedFormat(name) ?? "") && !(Number(NUMBERED.exec(name)?.[2]) > 1));
async function scanSet(input, fileSet, job, isTolerated) {
  const files = await listFiles(input, job);
  const plain = files.filter(({ prefix }) => prefix === void 0);
  const all = new Map(plain.map((file) => [file.name, file]));
  const skipped = await findSkippedFiles(
    plain,
    job.options.format,
    (config) => readWeightsName(config, job)
  );
  const selected = files.filter((file) => !skipped.has(file));
  const entries = new Map(selected.map((file) => [file, fileSet.add(createEntry(file, all))]));
  const primaries = [...entries.values()].filter(mayHaveCompanions);
  await fileSet.open(primaries, job, isTolerated);
  for (const primary of primaries) {
    for (const path of primary.content?.files ?? []) {
      const companion = all.get(getDirectory(primary.name) + path);
      if (!companion || companion.name === primary.name) continue;
      primary.companions.push(companion);
      entries.delete(companion);
      skipped.delete(companion);
    }
  }
  return { files, entries, skipped };
}
var isNpy = ({ name, prefix }) => prefix === void 0 && /\.npy$/i.test(name);
async function openEntries({ files, entries, skipped }, fileSet, job) {
  const { name, format } = job.options;
  const isRemote = files.some(({ input }) => isLocation(input) && !isLocalPath(input));
  const isLazy = name !== void 0 || isRemote && job.operation === "open";
  let firstError;
  await fileSet.open(
    [...entries.values()].filter((entry) => !(isLazy && isNpy(entry))),
    job,
    (error, entry) => {
      if (!isFileError(error)) return false;
      if (isUntyped(entry)) return !isArrayFile(entry) || !!format && error.code === "format";
      if (entry.head === void 0 || format) return isNpy(entry);
      firstError ??= error;
      return error.code !== "io" && !isArrayFile(entry);
    }
  );
  for (const [file, entry] of entries)
    if (!entry.content && !isNpy(entry)) skipped.set(file, "unrecognized");
  const used = [...entries].filter(([file]) => !skipped.has(file)).map(([, entry]) => entry);
  if (used.length) return used;
  if (firstError) throw firstError;
  const reason = `none of the ${files.length} files holds arrays`;
  const unopened = files.find((file) => skipped.get(file) === "unrecognized" && !entries.has(file));
  if (!unopened) throw new NpyError("not-found", reason);
  throw new NpyError(
    "not-found",
    `${reason}, but those such as ${quote(unopened.name)} were skipped for their extensions`,
    { hint: "list the files themselves, and each is identified by its content" }
  );
}
var ARCHIVE_RULES = {
  getName(file, ownName) {
    const { name, prefix, content } = (
      /** @type {Entry} */
      file
    );
    const { format, members } = (
      /** @type {Container} */
      content
    );
    const isBare = members.size === 1 && members.has("arr_0") && format !== "npz";
    if (prefix !== void 0 || FORMATS[format].named && !isBare)
      return (prefix ?? getDirectory(name)) + ownName;
    return ownName === "arr_0" ? getStem(name) : `${getStem(name)}.${ownName}`;
  },
  createDuplicateError: (name, first, second) => new NpyError(
    "argument",
    `${quote(first.name)} and ${quote(second.name)} both hold an array named ${quote(name)}`,
    { hint: "open them separately, or list each as { source, prefix }" }
  ),
  createAbsentError: ({ name, content }) => new NpyError("format", `${quote(name)} is ${content?.format}, despite its name`),
  rejectsDuplicates: true
};
function joinEntries(entries, fileSet, job) {
  const [{ content, prefix }] = entries;
  const formats = new Set(entries.map((entry) => entry.content?.format));
  const format = formats.size === 1 && content && FORMATS[content.format].named && content.format;
  if (format && entries.length === 1 && !prefix && (prefix === "" || !content.members.has("arr_0")))
    return content;
  const joined = new JoinedContainer(fileSet, ARCHIVE_RULES);
  joined.format = format || "npz";
  for (const entry of entries)
    joined.addFile(entry, entry.content ? [] : [getStem(entry.name)], job);
  return joined;
}
async function readSet(input, fileSet, job) {
  const scan = await scanSet(input, fileSet, job);
  checkNumbering([...scan.entries.values()].filter(({ content }) => !content));
  const entries = await openEntries(scan, fileSet, job);
  const [skipped, unread, skippedInputs] = [
    /** @type {string[]} */
    [],
    /* @__PURE__ */ new Map(),
    /* @__PURE__ */ new Map()
  ];
  for (const file of scan.files) {
    const { name, prefix = `${name}:`, kind = "file" } = file;
    const { head, content: nested } = scan.entries.get(file) ?? {};
    for (const path of nested?.skipped ?? []) skipped.push(prefix + path);
    for (const [path, reason2] of nested?.unread ?? []) unread.set(prefix + path, reason2);
    for (const [path, input2] of nested?.skippedInputs ?? [])
      skippedInputs.set(prefix + path, input2);
    const reason = scan.skipped.get(file);
    if (!reason) continue;
    skipped.push(name);
    if (kind === "file") skippedInputs.set(name, file.input);
    if (mayContainArrays(file, reason, head)) unread.set(name, reason);
  }
  const files = entries.flatMap((entry) => [entry, ...entry.companions]).map(({ name }) => name);
  const summary = { files, skipped, unread, skippedInputs, resources: [fileSet] };
  return Object.assign(joinEntries(entries, fileSet, job), summary);
}
async function openSet(input, job) {
  const fileSet = new FileSet(job);
  const container = await drive(
    fileSet.closeOnFailure(() => readSet(input, fileSet, job)),
    job
  );
  const cursor = () => {
    throw new NpyError("argument", "a set of files has no bytes of its own; give one file");
  };
  return { source: { size: Infinity, cursor }, container };
}
async function groupSet(input, job) {
  const fileSet = new FileSet(job);
  try {
    const entries = [...(await scanSet(input, fileSet, job, () => true)).entries.values()];
    await fileSet.open(entries.filter(isUntyped), job, () => true);
    return entries.filter((entry) => !isUntyped(entry) || entry.content || isArrayFile(entry)).map(({ name, input: input2, companions }) => ({
      name,
      source: companions.length ? [input2, ...companions.map((file) => file.input)] : input2
    }));
  } finally {
    await fileSet.close();
  }
}
export {
  groupSet,
  openSet
};
