"""Writes seeded arrays into a folder, and prints NumPy's statistics and comparisons of them."""

import json
import sys
from pathlib import Path

import ml_dtypes
import numpy as np

FOLDER = Path(sys.argv[1])
RNG = np.random.default_rng(5)
INTEGERS = ["i1", "u1", "i2", ">u2", ">i4", "u4", "i8", ">i8", "u8"]
FLOATS = ["f2", ">f2", ml_dtypes.bfloat16, "f4", ">f4", "f8", ">f8", "c8", ">c16"]
# The reference holds every 64-bit integer and float128 only where long double is x87.
IS_X87 = np.finfo(np.longdouble).nmant == 63
DTYPES = ["?", *INTEGERS, *FLOATS, *(["f16", ">f16", "c32"] if IS_X87 else [])]
SHAPES = [(), (0, 3), (1,), (255,), (257,), (7, 11, 13), (1, 40_001), (301, 299)]


def pick(items):
    return items[RNG.integers(len(items))]


def widened(array):
    if array.dtype == ml_dtypes.bfloat16:
        array = array.astype("f4")
    return array.astype(np.clongdouble if array.dtype.kind == "c" else np.longdouble)


def sample(dtype, shape):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return np.asarray(RNG.random(shape) < 0.3)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        low = pick([limits.min, limits.max - 100, 0])
        high = pick([limits.max, low + 100])
        native = dtype.newbyteorder("=")
        return np.asarray(RNG.integers(low, high, shape, native, endpoint=True)).astype(dtype)
    values = np.asarray(RNG.normal(pick([0, 0, 1000]), 1, shape))
    if dtype.kind == "c":
        values = np.asarray(values + 1j * RNG.normal(0, 1, shape))
    for special in (np.nan, np.inf, -np.inf, 0):
        values[np.asarray(RNG.random(shape) < pick([0, 0, 0.01]))] = special
    return values.astype(dtype)


def without_padding(array):
    """NumPy leaves six bytes of each x87 float unset, and they can make a zero look like a quad."""
    if array.dtype.char not in "gG":
        return array
    flat = array.flatten()
    flat.view("u1").reshape(-1, 16)[
        :, slice(6) if flat.dtype.byteorder == ">" else slice(10, 16)
    ] = 0
    return flat.reshape(array.shape)


def save(array):
    """Stores an array in a random order and container, and returns the path."""
    array = np.asarray(without_padding(array), order=pick("CF"))
    path = FOLDER / f"{save.count}.{pick(['npy', 'npz'])}"
    save.count += 1
    if path.suffix == ".npy":
        np.save(path, array)
    else:
        pick([np.savez, np.savez_compressed])(path, array)
    return str(path)


save.count = 0


def stats_case(array):
    values = widened(array).ravel()
    values = np.abs(values) if array.dtype.kind == "c" else values
    finite = values[np.isfinite(values)]
    case = {
        "file": save(array),
        "counts": {
            "count": values.size,
            "finite": finite.size,
            "nan": int(np.isnan(values).sum()),
            "inf": int(np.isinf(values).sum()),
            "zeros": int((values == 0).sum()),
        },
    }
    if finite.size:
        exact = array.dtype.kind in "iu"
        case["min"] = str(array.min()) if exact else float(finite.min())
        case["max"] = str(array.max()) if exact else float(finite.max())
        case["mean"] = float(finite.mean())
        case["std"] = float((finite - finite[0]).std())
    return case


def index_of(flat, shape):
    return [int(at) for at in np.unravel_index(flat, shape)]


def diff_case(a, b):
    rtol, atol, equal_nan = pick([0, 0, 1e-3]), pick([0, 0, 0.5, 1]), pick([True, True, False])
    x, y = widened(a), widened(b)
    differs = ~np.isclose(x, y, rtol, atol, equal_nan)
    gaps = np.where(np.isfinite(x) & np.isfinite(y), np.abs(x - y), 0)
    ratios = np.where((gaps > 0) & (y != 0), gaps / np.abs(y), 0)
    largest = float(gaps.max(initial=0))
    is_unbounded = (differs & ~(np.isfinite(x) & np.isfinite(y))).any()
    return {
        "files": [save(a), save(b)],
        "options": {"rtol": rtol, "atol": atol, "equalNan": equal_nan},
        "mismatches": int(differs.sum()),
        "first": index_of(differs.argmax(), a.shape) if differs.any() else None,
        "largest": index_of(gaps.astype("f8").argmax(), a.shape) if largest else None,
        "maxAbsolute": "Infinity" if is_unbounded else largest,
        "maxRelative": "Infinity" if is_unbounded else float(ratios.max(initial=0)),
    }


def changed(array, dtype):
    """A copy in another dtype, with a few elements moved a little."""
    values = widened(array)
    values = values if np.dtype(dtype).kind == "c" else values.real
    nudges = pick([1, -2, 2.0**-60]) * (RNG.random(array.shape) < pick([0, 0.002, 0.5]))
    values = np.asarray(values + nudges)
    return (values.astype("f4") if dtype is ml_dtypes.bfloat16 else values).astype(dtype)


with np.errstate(all="ignore"):
    hard = [
        RNG.normal(1e12, 1e-2, 100_000),
        np.concatenate([[1e9], RNG.normal(0, 1, 100_000)]),
        *([RNG.normal(0, scale, 3000) for scale in (1e307, 1e-300)] if IS_X87 else []),
        *([np.logspace(-300, 300, 5000)] if IS_X87 else []),
    ]
    arrays = [sample(dtype, shape) for dtype in DTYPES for shape in SHAPES]
    report = {
        "stats": [stats_case(array) for array in arrays + hard],
        "diffs": [
            diff_case(array, changed(array, dtype))
            for array in arrays
            for dtype in (array.dtype.type, pick(DTYPES))
        ],
    }
json.dump(report, sys.stdout, allow_nan=False)
