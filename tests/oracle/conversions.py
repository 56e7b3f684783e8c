"""The Python side of conversions.test.js: makes sources, and opens what they were converted to."""

import itertools
import json
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file


def network():
    net = torch.nn.ModuleDict(
        {
            "embed": torch.nn.Embedding(50, 8),
            "conv": torch.nn.Conv2d(3, 4, 2).to(memory_format=torch.channels_last),
            "norm": torch.nn.BatchNorm1d(8),
            "head": torch.nn.Linear(8, 50),
        }
    )
    net.head.weight = net.embed.weight
    net.norm.num_batches_tracked += 2049
    return net


def make_checkpoint(path):
    torch.manual_seed(1)
    torch.save(
        {"state_dict": network().state_dict(), "epoch": 3, "best": None, "tags": ["a", "b"]}, path
    )


def check_model(checkpoint, path):
    """Loads a file or an index strictly, compares it with torch's own cast, and returns its metadata."""
    path = Path(path)
    names = (
        set(json.loads(path.read_text())["weight_map"].values())
        if path.suffix == ".json"
        else [path.name]
    )
    tensors = {}
    for name in names:
        tensors |= load_file(path.parent / name)
    network().load_state_dict(tensors, strict=True)
    for name, tensor in torch.load(checkpoint)["state_dict"].items():
        expected = tensor.half() if tensor.is_floating_point() else tensor
        assert tensors[name].dtype == expected.dtype and torch.equal(tensors[name], expected), name
    with safe_open(path.parent / min(names), "pt") as file:
        return file.metadata()


SMALL_FLOATS = [
    "bfloat16",
    "float8_e4m3fn",
    "float8_e5m2",
    "float8_e4m3fnuz",
    "float8_e5m2fnuz",
    "float8_e8m0fnu",
]


def every_pattern(name):
    bits = (
        torch.arange(2**16).to(torch.int16)
        if name == "bfloat16"
        else torch.arange(256).to(torch.uint8)
    )
    return bits.view(getattr(torch, name))


def make_small_floats(path):
    torch.save({name: every_pattern(name) for name in SMALL_FLOATS}, path)


def check_widened(path):
    with np.load(path) as arrays:
        for name in SMALL_FLOATS:
            np.testing.assert_array_equal(arrays[name], every_pattern(name).float().numpy())
        return [arrays[name].dtype.name for name in SMALL_FLOATS]


def make_scalars(path):
    np.save(path, {"lr": np.float32(0.1), "n": np.uint8(3), "z": np.complex64(1j), "seed": None})


def describe(path):
    with np.load(path) as arrays:
        return {name: repr(array[()]) for name, array in arrays.items()}


def promotions():
    types = [
        np.dtype(code).name
        for code in [
            "?",
            "i1",
            "u1",
            "i2",
            "u2",
            "i4",
            "u4",
            "i8",
            "u8",
            "f2",
            "f4",
            "f8",
            "c8",
            "c16",
        ]
    ]
    return [
        [*group, np.result_type(*group).name]
        for size in (2, 3)
        for group in itertools.combinations(types, size)
    ]
