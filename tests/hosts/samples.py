"""samples.py FOLDER: writes the main job's files there, and prints the report that it must give."""

import hashlib
import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

folder = Path(sys.argv[1])
random = np.random.default_rng(0)

# Large enough to take several windows and several range requests.
weights = random.standard_normal((700, 301), dtype=np.float32)
arrays = {
    "weights": weights,
    "half": weights.astype(np.float16),
    "fortran": np.asfortranarray(weights),
    "swapped": weights.astype(">f8"),
    "tokens": random.integers(0, 50_000, 40_000),
}
labels = np.array(["cat", "naïve", "🐍"])
for name, array in {**arrays, "labels": labels}.items():
    np.save(folder / name, array)
np.savez_compressed(folder / "model", **arrays)
zoned = datetime(2024, 10, 27, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Oslo"))
np.save(folder / "zoned", np.array([zoned]))
table = weights[:, :20].astype(np.float64) / 3
np.savetxt(folder / "table.csv", table, delimiter=",")


def summary(array):
    held_as = np.float32 if array.dtype == np.float16 else array.dtype.newbyteorder("=")
    return {
        "dtype": array.dtype.name,
        "shape": array.shape,
        "data": hashlib.sha256(array.astype(held_as).tobytes()).hexdigest(),
    }


def stats(array):
    """The mean and deviation are rounded, since they depend on the order of summing."""
    values = array.astype(np.float64)
    return {
        "count": array.size,
        "min": values.min(),
        "max": values.max(),
        "mean": f"{values.mean():.6f}",
        "std": f"{values.std():.6f}",
    }


def file_hash(name):
    return hashlib.sha256((folder / f"{name}.npy").read_bytes()).hexdigest()


model = {name: summary(array) for name, array in arrays.items()}
report = {
    "parse": model,
    "parseAll": model,
    "strings": labels.tolist(),
    "encode": {name: file_hash(name) for name in ["weights", "half", "fortran", "labels"]},
    "roundTrip": model,
    "url": model,
    "ranges": summary(weights[600:610, ::2]),
    "response": model,
    "blob": model,
    "streams": model,
    "parseText": summary(table),
    "loadText": summary(table[600:610]),
    "encodeText": "".join(f"{token}\n" for token in arrays["tokens"][:5]),
    "textRoundTrip": summary(table),
    "zoned": [zoned.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%f")],
    "disposed": "the file is closed",
    "stats": stats(arrays["half"]),
    "loadStats": stats(arrays["swapped"]),
    "error": {"name": "NpyError", "code": "truncated", "isNpyError": True},
}
files = {"saved": model, "appended": summary(np.concatenate([weights, weights]))}
print(json.dumps({"report": report, "files": files}))
