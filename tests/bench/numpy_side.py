"""numpy_side.py FOLDER ROW: NumPy's time for one row, and the checksum that every result must have."""

import io
import json
import os
import statistics
import sys
import timeit
import zlib

import ml_dtypes
import numpy as np
import safetensors.numpy
import scipy.sparse

folder, row = sys.argv[1], json.loads(sys.argv[2])
path = os.path.join(folder, row["file"])
with open(path, "rb") as file:
    content = file.read()


def load(source):
    if path.endswith(".safetensors"):
        return dict(sorted(safetensors.numpy.load_file(path).items()))
    loaded = np.load(source, allow_pickle=True)
    return {"arr_0": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)


def usable(arrays):
    """As our reader gives them: row-major, native, and float16 widened."""
    return [
        a.astype("f4" if a.dtype == "f2" else a.dtype.newbyteorder("="), "C", copy=False)
        for a in arrays.values()
    ]


def write(target):
    if path.endswith(".safetensors"):
        safetensors.numpy.save(stored)
    elif path.endswith(".npy"):
        np.save(target, stored["arr_0"])
    else:
        (np.savez_compressed if row.get("compress") else np.savez)(target, **stored)
    return stored.values()


def save():
    target = os.path.join(folder, "out.npz")
    if os.path.exists(target):
        os.remove(target)
    return write(target)


def sliced(array):
    return [np.array(array[::7, 100:900])]


def write_rows():
    array, target = stored["arr_0"], os.path.join(folder, "out.npz")
    mapped = np.lib.format.open_memmap(target, "w+", array.dtype, array.shape)
    for start in range(0, len(array), 64):
        mapped[start : start + 64] = array[start : start + 64]
    mapped.flush()
    return [array]


def stats():
    a = stored["arr_0"]
    return [np.array([a.min(), a.max(), a.mean(dtype="f8"), a.std(dtype="f8")], "f4")]


def cast():
    array = stored["arr_0"]
    array = array.view(ml_dtypes.bfloat16) if array.dtype == "V2" else array
    return [array.astype(getattr(ml_dtypes, row["to"], row["to"]))]


def as_bytes(result):
    if isinstance(result, dict):
        result = [str(part) for pair in result.items() for part in pair]
    if isinstance(result, list):
        return (
            "\n".join(result).encode() if isinstance(result[0], str) else np.array(result).tobytes()
        )
    return result.tobytes()


stored = load(path)
work = {
    "read": lambda: usable(load(io.BytesIO(content))),
    "load": lambda: usable(load(path)),
    "write": lambda: write(io.BytesIO()),
    "save": save,
    "slice": lambda: sliced(stored["arr_0"]),
    "loadSlice": lambda: sliced(np.load(path, mmap_mode="r")),
    "batches": lambda: usable(load(path)),
    "writer": write_rows,
    "stats": stats,
    "dense": lambda: [scipy.sparse.load_npz(io.BytesIO(content)).toarray()],
    "cast": cast,
    "values": lambda: [load(io.BytesIO(content))["arr_0"].tolist()],
    "column": lambda: [load(io.BytesIO(content))["arr_0"]["y"].tolist()],
}[row["work"]]

result = b"".join(as_bytes(part) for part in work())
repeats = max(1, int(0.03 / timeit.timeit(work, number=1)))
seconds = statistics.median(timeit.repeat(work, number=repeats, repeat=5)) / repeats
print(
    json.dumps(
        {"numpy": seconds * 1000, "checksum": zlib.adler32(result), "resultBytes": len(result)}
    )
)
