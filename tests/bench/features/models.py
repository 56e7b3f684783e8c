"""Writes the inputs of models.js into a folder, and prints the best seconds of each task as JSON."""

import json
import os
import pathlib
import sys
import timeit

import gguf
import numpy as np
import onnx
from onnx import helper, numpy_helper
from safetensors.numpy import save_file

os.chdir(sys.argv[1])
rng = np.random.default_rng(1)


def make_gguf():
    writer = gguf.GGUFWriter("model.gguf", "llama")
    writer.add_token_list([f"token {i}" for i in range(1000)])
    for layer in range(24):
        blocks = rng.integers(0, 256, (4096, 8, 144), "u1")
        blocks[..., :4] = (rng.random((4096, 8, 2)) / 1000).astype("f2").view("u1")
        kind = gguf.GGMLQuantizationType.Q4_K
        writer.add_tensor(f"blk.{layer}.weight", blocks.reshape(4096, -1), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def make_onnx():
    arrays = {f"w{i}": rng.standard_normal((2048, 1024), np.float32) for i in range(24)}
    tensors = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    onnx.save(helper.make_model(helper.make_graph([], "graph", [], [], tensors)), "model.onnx")


def save_half(pairs):
    save_file({name: array.astype("f2") for name, array in pairs}, "theirs.safetensors")


def remove_output():
    pathlib.Path("theirs.safetensors").unlink(missing_ok=True)


def from_gguf():
    tensors = gguf.GGUFReader("model.gguf").tensors
    save_half((t.name, gguf.dequantize(t.data, t.tensor_type)) for t in tensors)


def from_onnx():
    tensors = onnx.load("model.onnx").graph.initializer
    save_half((t.name, numpy_helper.to_array(t)) for t in tensors)


make_gguf()
make_onnx()
tasks = {"model.gguf": from_gguf, "model.onnx": from_onnx}
seconds = {
    name: min(timeit.repeat(task, remove_output, number=1, repeat=3))
    for name, task in tasks.items()
}
print(json.dumps(seconds))
