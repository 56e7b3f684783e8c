"""What gguf, onnx and safetensors read from a file, and seeded files that gguf and onnx write."""

import collections
import itertools
import json
import math
import pathlib
import re

import gguf
import ml_dtypes
import numpy as np
import onnx
import safetensors
from canonical import describe
from gguf import GGMLQuantizationType as Ggml
from onnx import TensorProto, helper, numpy_helper

WIDENED = {"int4": "i1", "uint4": "u1", "int2": "i1", "uint2": "u1"}
SAFETENSORS_TYPES = {
    "BOOL": bool,
    "BF16": ml_dtypes.bfloat16,
    "C64": np.complex64,
    "F8_E4M3": ml_dtypes.float8_e4m3fn,
    "F8_E5M2": ml_dtypes.float8_e5m2,
    "F8_E8M0": ml_dtypes.float8_e8m0fnu,
    "F8_E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "F8_E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
}


def gguf_values(tensor, byte_order):
    shape = tensor.shape[::-1].tolist()
    if tensor.tensor_type == Ggml.BF16:
        bits = np.frombuffer(tensor.data.tobytes(), np.dtype("u2").newbyteorder(byte_order))
        return bits.astype("u2").view(ml_dtypes.bfloat16).reshape(shape)
    if tensor.data.dtype == np.uint8:
        return gguf.dequantize(tensor.data, tensor.tensor_type).reshape(shape)
    return np.array(tensor.data).reshape(shape)


def read_gguf(path):
    reader = gguf.GGUFReader(path)
    metadata = {
        name: field.contents()
        for name, field in reader.fields.items()
        if not name.startswith("GGUF.")
    }
    # The gguf package accepts tensors that overlap, and ggml does not.
    spans = sorted((t.data_offset, t.data_offset + t.n_bytes) for t in reader.tensors if t.n_bytes)
    if any(after[0] < before[1] for before, after in itertools.pairwise(spans)):
        raise ValueError("tensors overlap")
    arrays = {t.name: gguf_values(t, reader.byte_order) for t in reader.tensors}
    if metadata.get("split.no") == 0:
        for number in range(2, metadata["split.count"] + 1):
            arrays |= read_gguf(re.sub(r"00001(?=-of-\d+\.gguf$)", f"{number:05}", path))[0]
    return arrays, metadata


def dense(sparse):
    values, indices = (numpy_helper.to_array(part) for part in (sparse.values, sparse.indices))
    array = np.zeros(tuple(sparse.dims), values.dtype)
    flat = indices if indices.ndim == 1 else np.ravel_multi_index(indices.T, array.shape)
    array.flat[flat] = values
    return array


def constant_value(attribute):
    value = helper.get_attribute_value(attribute)
    if attribute.name == "value":
        return numpy_helper.to_array(value)
    if attribute.name == "sparse_value":
        return dense(value)
    if "string" in attribute.name:
        return np.char.decode(value).astype(object)
    return np.array(value, "f4" if "float" in attribute.name else "i8")


def onnx_tensors(graph, is_inner):
    """In the order that the onnx package writes them."""
    for node in graph.node:
        if node.op_type == "Constant" and not node.attribute[0].ref_attr_name:
            yield is_inner, node.output[0], constant_value(node.attribute[0])
        for attribute in node.attribute:
            for inner in [attribute.g, *attribute.graphs]:
                yield from onnx_tensors(inner, True)
    for tensor in getattr(graph, "initializer", []):
        yield is_inner, tensor.name, numpy_helper.to_array(tensor)
    for sparse in getattr(graph, "sparse_initializer", []):
        yield is_inner, sparse.values.name, dense(sparse)


def read_onnx(path):
    model = onnx.load(path)
    found = list(onnx_tensors(model.graph, False))
    for function in model.functions:
        found += onnx_tensors(function, True)
    arrays, counts = {}, collections.Counter()
    for _, name, array in sorted(found, key=lambda item: item[0]):
        counts[name] += 1
        unique = name if counts[name] == 1 else f"{name}#{counts[name]}"
        arrays[unique] = array.astype(WIDENED.get(array.dtype.name, array.dtype))
    return arrays, {entry.key: entry.value for entry in model.metadata_props}


def safetensors_values(tensor):
    name, data = tensor["dtype"], np.frombuffer(tensor["data"], "u1")
    if name == "F4":
        data = np.stack([data & 15, data >> 4], -1).view(ml_dtypes.float4_e2m1fn)
    else:
        data = data.view(SAFETENSORS_TYPES.get(name) or f"{name[0].lower()}{int(name[1:]) // 8}")
    return data.reshape(tensor["shape"])


def read_safetensors(path):
    tensors = safetensors.deserialize(pathlib.Path(path).read_bytes())
    with safetensors.safe_open(path, "np") as file:
        metadata = file.metadata() or {}
    return {name: safetensors_values(tensor) for name, tensor in tensors}, metadata


def read_shards(path):
    arrays = {}
    for shard in set(json.loads(pathlib.Path(path).read_text())["weight_map"].values()):
        arrays |= read_safetensors(pathlib.Path(path).parent / shard)[0]
    return arrays, None


READERS = {
    ".gguf": read_gguf,
    ".onnx": read_onnx,
    ".safetensors": read_safetensors,
    ".json": read_shards,
}


def describe_files(paths):
    answers = []
    for path in paths:
        try:
            arrays, metadata = READERS[pathlib.Path(path).suffix.lower()](path)
        except Exception as error:  # noqa: BLE001 - any refusal is an answer
            answers.append({"error": f"{type(error).__name__}: {error}"[:200]})
            continue
        answers.append(
            {
                "arrays": [[name, describe(array)] for name, array in arrays.items()],
                "metadata": metadata and describe(metadata),
            }
        )
    return answers


def random_blocks(rng, kind, count):
    """Any bytes are a block, but the bits of a NaN are not worth comparing."""
    blocks = rng.integers(0, 256, (count, gguf.GGML_QUANT_SIZES[kind][1]), "u1")
    while (bad := ~np.isfinite(gguf.dequantize(blocks, kind)).all(axis=1)).any():
        blocks[bad] = rng.integers(0, 256, blocks[bad].shape, "u1")
    return blocks


def write_gguf(path, rng, **options):
    writer = gguf.GGUFWriter(path, "llama", **options)
    for kind in ("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"):
        limits = np.iinfo(kind)
        value = rng.integers(limits.min, limits.max, dtype=kind, endpoint=True)
        getattr(writer, f"add_{kind}")(kind, int(value))
    writer.add_float32("float32", rng.normal())
    writer.add_float64("float64", rng.normal())
    writer.add_bool("bool", True)
    writer.add_token_list([f"é{i}😀" for i in range(rng.integers(1, 5000))])
    writer.add_token_scores(rng.normal(size=50).tolist())
    if rng.integers(2) and "split_max_tensors" not in options:
        writer.add_custom_alignment(128)
    for dtype in ("f2", "f4", "f8", "i1", "i2", "i4", "i8"):
        shape = rng.integers(1, 6, rng.integers(1, 5))
        writer.add_tensor(dtype, (100 * rng.normal(size=shape)).astype(dtype))
    for kind in gguf.quants._type_traits if "endianess" not in options else []:
        shape = rng.integers(1, 30, rng.integers(1, 3)).tolist()
        blocks = random_blocks(rng, kind, math.prod(shape))
        writer.add_tensor(kind.name, blocks.reshape(*shape[:-1], -1), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def random_tensor(rng, name, kind, is_raw):
    dtype = helper.tensor_dtype_to_np_dtype(kind)
    # The onnx package cannot read back a scalar that is narrower than a byte.
    rank = rng.integers(dtype.name in WIDENED or kind == TensorProto.FLOAT4E2M1, 4)
    shape = rng.integers(rng.integers(20) > 0, 30, rank).tolist()
    if kind == TensorProto.STRING:
        words = [f"é{i}" for i in range(math.prod(shape))]
        return numpy_helper.from_array(np.array(words, object).reshape(shape), name)
    if "int" in dtype.name:
        limits = ml_dtypes.iinfo(dtype)
        wide = "u8" if limits.min == 0 else "i8"
        array = rng.integers(limits.min, limits.max, shape, wide, endpoint=True)
    else:
        array = rng.normal(size=shape) + (1j * rng.normal(size=shape) if dtype.kind == "c" else 0)
    if kind in (TensorProto.BOOL, TensorProto.FLOAT8E8M0):
        array = array > 0 if kind == TensorProto.BOOL else 2.0 ** np.round(9 * array)
    array = np.asarray(array).astype(dtype)
    if is_raw:
        return numpy_helper.from_array(array, name)
    return helper.make_tensor(name, kind, shape, array.ravel())


def write_onnx(path, rng, **options):
    kinds = [kind for kind in TensorProto.DataType.values() if kind]

    def graph(nodes, tensors, **more):
        return helper.make_graph(nodes, "graph", [], [], tensors, **more)

    def branch():
        return graph([], [random_tensor(rng, "raw 1", rng.choice(kinds), rng.integers(2))])

    def sparse(name):
        flat = np.sort(rng.choice(60, 9, replace=False))
        indices = np.stack(np.unravel_index(flat, (3, 4, 5)), 1) if rng.integers(2) else flat
        values = helper.make_tensor(name, TensorProto.FLOAT16, [9], rng.normal(size=9))
        return helper.make_sparse_tensor(
            values, helper.make_tensor("", TensorProto.INT64, indices.shape, indices), (3, 4, 5)
        )

    constants = {
        "value": random_tensor(rng, "", rng.choice(kinds), rng.integers(2)),
        "sparse_value": sparse(""),
        "value_float": rng.normal(),
        "value_floats": rng.normal(size=5).tolist(),
        "value_int": -7,
        "value_ints": rng.integers(-(2**62), 2**62, 9000).tolist(),
        "value_string": "é",
        "value_strings": ["a", "bc"],
    }
    nodes = [helper.make_node("Constant", [], [key], **{key: constants[key]}) for key in constants]
    nodes.append(helper.make_node("If", ["c"], ["y"], then_branch=branch(), else_branch=branch()))
    tensors = [
        random_tensor(rng, f"{'raw' if is_raw else 'typed'} {kind}", kind, is_raw)
        for kind in kinds
        for is_raw in (False, True)
    ]
    model = helper.make_model(graph(nodes, tensors, sparse_initializer=[sparse("sparse")]))
    helper.set_model_props(model, {"licence": "none"})
    onnx.save(model, path, **options)


def write_seeded(folder, seeds):
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        stem = f"{folder}/{seed}"
        write_gguf(f"{stem}.gguf", rng)
        write_gguf(f"{stem}-big.gguf", rng, endianess=gguf.GGUFEndian.BIG)
        write_gguf(f"{stem}-split.gguf", rng, split_max_tensors=12)
        write_onnx(f"{stem}.onnx", rng)
        outside = {"save_as_external_data": True, "size_threshold": 50, "convert_attribute": True}
        write_onnx(f"{stem}-data.onnx", rng, location=f"{seed}.data", **outside)
        pathlib.Path(stem).mkdir()
        write_onnx(f"{stem}/files.onnx", rng, all_tensors_to_one_file=False, **outside)
