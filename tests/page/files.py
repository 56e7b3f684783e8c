"""files.py make FOLDER writes what users drop on the page. files.py read FILE... prints results.

Results are read as their users would: by plain NumPy, or by Python's safetensors.
"""

import json
import sys
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

# Every precision holds these exactly.
WEIGHT = [[0.5, -1.25, 3.0], [0.0, 448.0, -2.0]]


def make(folder):
    weight = torch.tensor(WEIGHT)
    weights = {"fc.weight": weight, "fc.bias": weight[0].bfloat16(), "steps": torch.tensor(2049)}
    optimizer = [{"state": {0: {"exp_avg": torch.ones(2)}}}]
    checkpoint = {"epoch": 3, "state_dict": weights, "optimizer_states": optimizer}
    torch.save(checkpoint, folder / "stranger.ckpt")

    for value, name in enumerate("abc"):
        np.save(folder / f"{name}.npy", np.int32([value]))
    np.savez(folder / "train.npz", x=[1.0], y=[2.0])
    np.savez(folder / "test.npz", x=[3.0], y=[4.0])
    np.savez(folder / "over.npz", **{"w*": np.float32([0.5, 1e6]), "wide": [1.0]})
    np.save(folder / "dict.npy", {"image": np.ones(2), "extra": {"mask": np.zeros(1, bool)}})
    (folder / "labels.csv").write_text("site;id;depth\nOslo;1;1,5\nRome;2;2,25\n")
    (folder / "ids.csv").write_text("9007199254740993,1\n,\n3,4\n")
    (folder / "page.npy").write_text("<!doctype html><title>Not found</title>")
    np.arange(4, dtype="<i2").tofile(folder / "samples.bin")

    model = folder / "tiny-model"
    model.mkdir()
    shards = {f"model.layers.{i}.w": f"model-0000{i}-of-00002.safetensors" for i in (1, 2)}
    for name, shard in shards.items():
        safetensors.torch.save_file({name: weight}, model / shard)
    index = {"metadata": {}, "weight_map": shards}
    (model / "model.safetensors.index.json").write_text(json.dumps(index))
    for name in ("config.json", "vocab.txt", "README.md"):
        (model / name).write_text("{}")


def read(path):
    if path.suffix == ".safetensors":
        return {
            name: [str(tensor.dtype).removeprefix("torch."), tensor.tolist()]
            for name, tensor in safetensors.torch.load_file(path).items()
        }
    if path.suffix == ".bin":
        # Raw bytes do not say what they are, so the file's name does.
        dtype = getattr(torch, path.stem)
        return torch.frombuffer(bytearray(path.read_bytes()), dtype=dtype).tolist()
    if path.suffix in (".csv", ".tsv", ".txt"):
        return np.loadtxt(path, delimiter={".csv": ",", ".tsv": "\t"}.get(path.suffix)).tolist()
    loaded = np.load(path)
    if path.suffix == ".npy":
        return [str(loaded.dtype), loaded.tolist()]
    return {name: [str(array.dtype), array.tolist()] for name, array in loaded.items()}


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[2:]]
    print(json.dumps(make(*paths) if sys.argv[1] == "make" else [read(path) for path in paths]))
