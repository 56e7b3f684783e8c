// Built from js/node.js by `make`. Do not edit.
import {
  BlockCursor
} from "./chunk-XMQRGI7N.js";
import {
  FileSet
} from "./chunk-TT4TS5U5.js";
import {
  Module,
  NpyError,
  checkLimit,
  cursorOf,
  getFileName,
  quote,
  readExactly,
  seekable,
  takeLayout
} from "./chunk-ABFAAXW3.js";

// js/formats/gguf/wasm.js
import embedded from "../../wasm/gguf.js";
var ggufModule = new Module(embedded);
var FLOAT32_BYTES = 4;
var READERS = [
  (reply) => reply.number(),
  (reply) => !!reply.number(),
  (reply) => reply.text(),
  (reply) => {
    const read = READERS[reply.number()];
    return Array.from({ length: reply.number() }, () => read(reply));
  },
  (reply) => {
    const [high, low] = [reply.number(), reply.number()];
    const value = high * 2 ** 32 + low;
    return Number.isSafeInteger(value) ? value : (BigInt(high) << 32n) + BigInt(low);
  }
];
function takeTensor(reply) {
  return {
    name: reply.text(),
    typeId: reply.number(),
    typeName: reply.text(),
    storedSize: reply.number(),
    layout: reply.number() ? takeLayout(reply) : void 0,
    blocks: reply.number() ? {
      layout: takeLayout(reply),
      storedBytes: reply.number(),
      decodedBytes: reply.number(),
      hasScale: !!reply.number()
    } : void 0
  };
}
function dequantizeBlocks(typeId, blocks, position, size, scales) {
  const request = ggufModule.begin().number(typeId).bytes(blocks);
  if (!scales) return request.number(0).call("gguf_dequantize").bytes();
  const valuesPerScale = size / scales.length;
  const firstValue = position / FLOAT32_BYTES;
  const firstScale = Math.floor(firstValue / valuesPerScale);
  const scaleCount = Math.ceil(2 * blocks.length / valuesPerScale) + 1;
  return request.number(valuesPerScale).number(firstValue % valuesPerScale).bytes(scales.subarray(FLOAT32_BYTES * firstScale, FLOAT32_BYTES * (firstScale + scaleCount))).call("gguf_dequantize").bytes();
}
function parseGgufHeader(prefix, fileSize, budget) {
  const { directoryBytes, members, depth, values } = budget.limits;
  const request = ggufModule.begin().bytes(prefix).number(fileSize).number(directoryBytes);
  const reply = request.number(members).number(depth).number(values).call("gguf_header");
  const needed = reply.number();
  if (needed) return needed;
  budget.charge(0, reply.number());
  const metadata = /* @__PURE__ */ new Map();
  for (let count = reply.number(); count > 0; count--) {
    const [offset, key] = [reply.number(), reply.text()];
    metadata.set(metadata.has(key) ? `${key}_${offset}` : key, READERS[reply.number()](reply));
  }
  const tensors = [];
  while (reply.hasMore) tensors.push(takeTensor(reply));
  return { metadata, tensors };
}

// js/formats/gguf/member.js
var GgufMember = class {
  #tensor;
  #source;
  /** Why it cannot be read. @type {ConstructorParameters<typeof NpyError> | undefined} */
  #error;
  /** @type {GgufMember | undefined} */
  #scaleMember;
  /** The float32 values of `#scaleMember`, once they have been read. @type {Uint8Array | undefined} */
  #scales;
  /**
   * @param {Tensor} tensor
   * @param {ByteSource} source
   * @param {Member['compression']} compression
   */
  constructor(tensor, source, compression) {
    this.#tensor = tensor;
    this.#source = source;
    this.name = tensor.name;
    this.storedSize = tensor.storedSize;
    this.compression = compression;
  }
  /** The blocks to decode, or undefined if the stored items are the values. */
  get #blocks() {
    return this.#tensor.layout && !this.#scaleMember ? void 0 : this.#tensor.blocks;
  }
  get size() {
    return (this.#blocks ?? this.#tensor).layout?.size ?? 0;
  }
  get quantization() {
    return this.#blocks && this.#tensor.typeName;
  }
  /** @param {Job} job */
  *#loadScales(job) {
    if (!this.#scaleMember || this.#scales) return;
    const { cursor, layout } = yield* this.#scaleMember.locate(job, "whole");
    this.#scales = new Uint8Array(yield* readExactly(cursor, layout.offset, layout.size));
  }
  /** @type {Member['locate']} */
  *locate(job) {
    if (this.#error) throw new NpyError(...this.#error);
    const { typeId, typeName, layout } = this.#tensor;
    const blocks = this.#blocks;
    const cursor = cursorOf(this.#source, job);
    if (!blocks) {
      if (layout) return { cursor, layout };
      const type = typeName ? `${typeName} (id ${typeId})` : `id ${typeId}`;
      throw new NpyError("unsupported", `the ggml type ${type} is not supported`);
    }
    const { offset, size, dtype } = blocks.layout;
    if (dtype.bigEndian) {
      throw new NpyError(
        "unsupported",
        `writers disagree on the byte order of ${typeName} in a big-endian file`
      );
    }
    const codec = {
      stored: blocks.storedBytes,
      decoded: blocks.decodedBytes,
      prepare: () => this.#loadScales(job),
      decode: (bytes, position) => dequantizeBlocks(typeId, bytes, position, size, this.#scales)
    };
    return {
      cursor: new BlockCursor(cursor, offset, size, codec),
      layout: { ...blocks.layout, offset: 0 }
    };
  }
  /**
   * Multiplies each `X.weight` of a scaled type by `X.scale`, as llama.cpp does. That scale is
   * renamed `X.applied_scale`, so that no reader of the arrays or of a conversion applies it again.
   * @param {Map<string, GgufMember>} members
   * @param {boolean} isComplete false for a later file of a split model, opened by itself
   * @returns the members under their new names
   */
  static applyScales(members, isComplete) {
    for (const [name, weight] of members) {
      const { typeName, blocks } = weight.#tensor;
      if (!blocks?.hasScale || !name.endsWith(".weight")) continue;
      const stem = name.slice(0, -"weight".length);
      const [scaleName, appliedName] = [`${stem}scale`, `${stem}applied_scale`];
      const scale = members.get(scaleName);
      const problem = scale && (members.has(appliedName) ? `cannot be renamed, because ${quote(appliedName)} exists` : checkScale(scale.#tensor, blocks.layout));
      if (problem) {
        weight.#error = ["format", `the scale ${quote(scaleName)} ${problem}`];
      } else if (scale) {
        weight.#scaleMember = scale;
        scale.name = appliedName;
      } else if (!isComplete) {
        weight.#error = [
          "argument",
          `this ${typeName} tensor may have its scale ${quote(scaleName)} in another file of the split model`,
          { hint: "open the model by its first file" }
        ];
      }
    }
    return new Map(members.values().map((member) => [member.name, member]));
  }
};
function checkScale({ typeId, typeName, layout }, { shape }) {
  if (layout?.dtype.name !== "float32") return `has type ${typeName || typeId}; expected F32`;
  if (layout.dtype.bigEndian) return "is big-endian, which is not supported";
  const count = layout.size / layout.dtype.itemSize;
  const allowedCounts = shape.length > 1 ? [1, shape[0]] : [1];
  if (allowedCounts.includes(count)) return void 0;
  return `has ${count} values; expected ${allowedCounts.join(" or ")}`;
}

// js/formats/gguf/read.js
var FIRST_GUESS = 32 << 10;
function* readOneFile(source, job) {
  const whole = yield* seekable(source, job);
  const cursor = cursorOf(whole, job);
  for (let length = FIRST_GUESS; ; ) {
    const prefix = yield* readExactly(cursor, 0, Math.min(length, whole.size));
    const header = parseGgufHeader(prefix, whole.size, job.budget);
    if (typeof header === "number") {
      length = Math.max(header, Math.min(2 * header, job.limits.directoryBytes));
      continue;
    }
    const compression = source.compression ?? "stored";
    const members = new Map(
      header.tensors.map((tensor) => [tensor.name, new GgufMember(tensor, whole, compression)])
    );
    return { format: "gguf", members, metadata: header.metadata };
  }
}
function laterNames(first, count) {
  const suffix = (number) => `-${[number, count].map((n) => `${n}`.padStart(5, "0")).join("-of-")}.gguf`;
  if (!first.endsWith(suffix(1)) || count > 99999) {
    throw new NpyError(
      "argument",
      `this is the first of ${count} files, and the others cannot be found unless its name ends in ${suffix(1)}`
    );
  }
  const stem = first.slice(0, -suffix(1).length);
  return Array.from({ length: count - 1 }, (_, i) => stem + suffix(i + 2));
}
async function joinParts({ members, metadata }, fileSet, job) {
  const parts = fileSet.files;
  await fileSet.open(parts, job);
  for (const [i, part] of parts.entries()) {
    const content = (
      /** @type {GgufFile} */
      part.content
    );
    const file = quote(part.name);
    const count = parts.length + 1;
    if (content.metadata.get("split.no") !== i + 1 || content.metadata.get("split.count") !== count)
      throw new NpyError("format", `${file} does not say that it is file ${i + 2} of ${count}`);
    for (const [name, member] of content.members) {
      if (members.has(name)) throw new NpyError("format", `${file} repeats tensor ${quote(name)}`);
      members.set(name, member);
    }
    checkLimit("the number of tensors", members.size, job.limits.members, "members");
  }
  const stated = Number(metadata.get("split.tensors.count") ?? members.size);
  if (stated !== members.size)
    throw new NpyError(
      "format",
      `the files hold ${members.size} tensors, and should hold ${stated}`
    );
}
function* open(source, job) {
  const model = yield* readOneFile(source, job);
  const count = model.metadata.get("split.count");
  const isLaterFile = !!model.metadata.get("split.no");
  if (typeof count !== "number" || count < 2 || isLaterFile)
    return { ...model, members: GgufMember.applyScales(model.members, !isLaterFile) };
  const files = laterNames(getFileName(job.label ?? "", source.remote), count);
  const fileSet = new FileSet(job, source);
  for (const name of files) fileSet.getSibling("part", name, readOneFile);
  yield* fileSet.closeOnFailure(() => joinParts(model, fileSet, job));
  return {
    ...model,
    members: GgufMember.applyScales(model.members, true),
    files,
    resources: [fileSet]
  };
}
export {
  open
};
