"""The inputs of convert.js, and its Python side: runs each task named on a line of stdin, and prints the seconds."""

import os
import sys
import time

import numpy as np
import torch
from safetensors.torch import save_file

os.chdir(sys.argv[1])
rng = np.random.default_rng(1)


def make():
    shapes = {"embed.weight": (16_000, 1024)}
    for layer in range(6):
        for name, shape in {"qkv": (3072, 1024), "up": (4096, 1024), "down": (1024, 2048)}.items():
            shapes[f"layers.{layer}.{name}.weight"] = shape
            shapes[f"layers.{layer}.{name}.bias"] = shape[:1]
    arrays = {name: rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    np.savez("model.npz", **arrays)
    torch.save({name: torch.from_numpy(array) for name, array in arrays.items()}, "model.pt")
    np.save("fortran.npy", rng.random((6000, 8000), np.float32).T)
    for part in range(4):
        np.save(f"part{part}.npy", rng.random((12_000, 1000), np.float32))


def from_torch():
    save_file(
        {name: tensor.half() for name, tensor in torch.load("model.pt").items()}, "out.safetensors"
    )


def from_npz():
    with np.load("model.npz") as arrays:
        save_file(
            {name: torch.from_numpy(arrays[name]).half() for name in arrays}, "out.safetensors"
        )


def to_row_major():
    np.save("out.npy", np.ascontiguousarray(np.load("fortran.npy")))


def concat():
    np.save("out.npy", np.concatenate([np.load(f"part{part}.npy") for part in range(4)]))


for line in sys.stdin:
    start = time.perf_counter()
    globals()[line.strip()]()
    print(time.perf_counter() - start, flush=True)
