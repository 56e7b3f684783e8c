"""NumPy's side of the live tests. Each function takes and returns JSON."""

import io
import os
import warnings
import zipfile

import ml_dtypes
import numpy as np
import safetensors
import safetensors.numpy
import scipy.ndimage
import scipy.sparse
from canonical import describe, describe_file, digest
from random_arrays import (
    UNITS,
    large_shape,
    pick,
    random_array,
    random_dtype,
    random_shape,
    random_slice,
)

warnings.simplefilter("ignore")


def describe_files(paths):
    answers = []
    for path in paths:
        try:
            answers.append({"arrays": describe_file(path)})
        except Exception as error:  # noqa: BLE001 - any refusal is an answer
            answers.append({"error": f"{type(error).__name__}: {error}"[:200]})
    return answers


def saved_digest(array):
    file = io.BytesIO()
    np.save(file, array)
    return digest(file.getvalue())


def random_files(folder, seed, count, elements):
    """Saves arrays as .npy, stored .npz and deflated .npz, and says what parts of them hold."""
    rng = np.random.default_rng(seed)
    cases = []
    for i in range(count):
        dtype = random_dtype(rng)
        shape = (
            large_shape(rng, elements / max(1, dtype.itemsize // 8))
            if elements
            else random_shape(rng)
        )
        array = random_array(rng, dtype, shape)
        stem = os.path.join(folder, str(i))
        np.save(stem, array)
        with open(f"{stem}.npy", "rb") as file:
            saved = file.read()
        for suffix, method in ("stored", 0), ("deflated", 8):
            with zipfile.ZipFile(f"{stem}.{suffix}", "w", method) as archive:
                archive.writestr("a.npy", saved)
        slices = [random_slice(rng, shape) for _ in range(3)]
        native = array if dtype.byteorder != ">" else array.byteswap().view(dtype.newbyteorder())
        cases.append(
            {
                "stem": stem,
                "about": ascii((dtype, shape, np.isfortran(array))),
                "descr": dtype.str,
                "whole": describe(array),
                "slices": [[text, describe(eval(f"array[{text}]"))] for text in slices],
                "fields": [[name, describe(array[name])] for name in dtype.names or ()],
                "native": saved_digest(native) if native is not array else digest(saved),
            }
        )
    return cases


def numeric_type(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def dates(seed):
    rng = np.random.default_rng(seed)
    cases = []
    milliseconds = rng.integers(-(10**12), 10**12, 40) // 10 ** rng.integers(12, size=40)
    for unit in UNITS + ["15m", "3M", "7D", "250ms"]:
        ticks = rng.integers(-(2**40), 2**40, 300) >> rng.integers(40, size=300)
        ticks[0] = -(2**63)
        array = ticks.view(f"M8[{unit}]")
        cases.append(
            {
                "unit": unit,
                "ticks": [str(tick) for tick in ticks],
                "dates": np.datetime_as_string(array).tolist(),
                "durations": [str(item) for item in ticks.view(f"m8[{unit}]")],
                "milliseconds": milliseconds.tolist(),
                "floored": None
                if unit in ("ps", "fs", "as")
                else [str(n) for n in milliseconds.view("M8[ms]").astype(array.dtype).view("i8")],
            }
        )
    return cases


def sparse_files(folder, seed, count):
    rng = np.random.default_rng(seed)
    cases = []
    for i in range(count):
        layout = ["csr", "csc", "bsr", "coo", "dia"][i % 5]
        rank = (
            rng.integers(1, 4) if layout == "coo" else rng.integers(1, 3) if layout == "csr" else 2
        )
        shape = tuple(6 * rng.integers(1, 4, rank))
        entries = rng.integers(40)
        data = (rng.normal(size=entries) * 90).astype(
            pick(rng, ["b1", "i1", "i2", "u4", "i8", "f4", "f8", "c8", "c16"])
        )
        coords = tuple(rng.integers(length, size=entries) for length in shape)
        matrix = scipy.sparse.coo_array((data, coords), shape)
        matrix = matrix.tobsr((2, 3)) if layout == "bsr" else matrix.asformat(layout)
        path = os.path.join(folder, f"{i}.npz")
        scipy.sparse.save_npz(path, matrix, compressed=i % 2)
        cases.append({"path": path, "format": layout, "dense": describe(matrix.toarray())})
    return cases


def safetensors_files(folder, seed, count):
    rng = np.random.default_rng(seed)
    names = [
        "bool",
        "int8",
        "uint8",
        "int16",
        "uint16",
        "int32",
        "uint32",
        "int64",
        "uint64",
        "float16",
        "bfloat16",
        "float32",
        "float64",
        "complex64",
        "float8_e4m3fn",
        "float8_e5m2",
    ]
    cases = []
    for i in range(count):
        tensors = {
            pick(rng, ["a", "Z", 'q"\\\n\x01', "é", "\uffff", "😀"]) + str(k): random_array(
                rng, numeric_type(pick(rng, names)), random_shape(rng)
            ).copy("C")
            for k in range(rng.integers(1, 9))
        }
        metadata = {"note": "a\tb é"} if i % 2 else None
        path = os.path.join(folder, f"{i}.safetensors")
        safetensors.numpy.save_file(tensors, path, metadata)
        cases.append(
            {
                "path": path,
                "metadata": metadata,
                "arrays": {name: describe(array) for name, array in tensors.items()},
            }
        )
    return cases


def load_plainly(paths):
    """With np.load and no help from us."""
    answers = []
    for path in paths:
        try:
            loaded = np.load(path)
            arrays = {"arr_0": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
            answers.append({"arrays": [[name, describe(array)] for name, array in arrays.items()]})
        except Exception as error:  # noqa: BLE001 - any refusal is an answer
            answers.append({"error": type(error).__name__})
    return answers


def compressed_sizes(folder, seed):
    """Saves data of several characters with np.savez_compressed."""
    rng = np.random.default_rng(seed)
    n = 600_000
    weights = rng.normal(size=n).astype("f4")
    land = scipy.ndimage.gaussian_filter(rng.normal(size=(700, 700)), 15)
    land /= land.std()
    ramp = np.tile(np.arange(256, dtype="u1"), 1024)
    tiles = np.tile(rng.integers(256, size=997, dtype="u1"), 400)
    arrays = {
        "weights": weights,
        "halves": weights.astype("f2"),
        "quantised": np.round(weights * 20) / 20,
        "smooth": np.sin(np.arange(n // 2) / 3000) * np.exp(-np.arange(n // 2) / 1e5),
        "tokens": rng.zipf(1.2, n // 2) % 50000,
        "mask": np.repeat(rng.random(n // 10) < 0.3, 30),
        "scattered mask": rng.random(2 * n) < 0.02,
        "mask with a margin": np.pad(land > 0.5, 400),
        "labels": (land * 2 + 8).astype("u1"),
        "wide labels": (land * 2 + 8).astype("i4"),
        "few labels": (land[:120, :120] * 2 + 8).astype("i4"),
        "classes": rng.integers(10, size=n // 4),
        "one-hot": np.eye(50, dtype="f4")[rng.integers(50, size=10000)],
        "image as floats": (land * 40 + 128).astype("u1").astype("f4") / 255,
        "rounded": np.round(rng.normal(size=n // 4), 2),
        "planes": np.stack([ramp, rng.random(ramp.shape) < 0.03, ramp]),
        "tiles around a mask": np.concatenate([tiles, rng.random(150_000) < 0.02, tiles]),
        "changes": np.concatenate(
            [weights[: n // 2], np.zeros(n // 4, "f4"), np.arange(n // 4, dtype="f4")]
        ),
        "repeats": np.tile(rng.integers(256, size=1001, dtype="u1"), 3000),
        "noise": rng.integers(256, size=n, dtype="u1"),
    }
    for name, array in arrays.items():
        np.savez_compressed(os.path.join(folder, name), array)
    return list(arrays)
