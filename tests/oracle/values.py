"""What NumPy gives for casts of times, numbers as text, transposes and statistics along axes."""

import os

import ml_dtypes
import numpy as np

UNITS = ["Y", "M", "W", "D", "h", "m", "s", "ms", "us", "ns", "ps", "15m", "3M", "7D", "250ms"]


def time_casts(seed):
    """Counts that are small enough for NumPy's own arithmetic, in every pair of units."""
    rng = np.random.default_rng(seed)
    cases = []
    for kind in "Mm":
        for source in UNITS:
            for target in UNITS:
                # NumPy's ratio of an average month to these units overflows.
                if (
                    {source, target} & {"Y", "M", "3M"}
                    and {source, target} & {"ns", "ps"}
                    and kind == "m"
                ):
                    continue
                ticks = rng.integers(-(2**50), 2**50, 200) >> rng.integers(51, size=200)
                try:
                    scale = np.ones(1, f"m8[{source}]").astype(f"m8[{target}]").view("i8")[0]
                    if {source, target} & {"Y", "M", "3M"}:
                        ticks >>= 22
                    ticks = np.append(ticks[abs(ticks) * float(scale + 1) < 2**50], -(2**63))
                    cast = ticks.view(f"{kind}8[{source}]").astype(f"{kind}8[{target}]")
                except OverflowError:
                    continue
                counts = [[str(n) for n in array.view("i8")] for array in (ticks, cast)]
                cases.append([f"{kind}8[{source}]", f"{kind}8[{target}]", *counts])
    return cases


def number_texts(folder):
    """Every pattern of the small types, and random and round values of the others."""
    rng = np.random.default_rng(1)
    rounds = np.concatenate([2.0 ** np.arange(-149, 128), 10.0 ** np.arange(-45, 39)])
    noise = rng.integers(256, size=400_000, dtype="u1")
    short = np.round(rng.normal(size=5000) * 1e4) / 10.0 ** rng.integers(-4, 8, 5000)
    arrays = {
        "float16": np.arange(2**16, dtype="u2").view("f2"),
        "bfloat16": np.arange(2**16, dtype="u2").view(ml_dtypes.bfloat16),
        "float8_e4m3fn": np.arange(256, dtype="u1").view(ml_dtypes.float8_e4m3fn),
        "float32": np.concatenate([noise.view("f4"), rounds, short], dtype="f4"),
        "float64": np.concatenate([noise[:80_000].view("f8"), rounds, short]),
        "complex64": np.concatenate([short, [0, 1, -0.0, 0, np.nan, np.inf]])
        .astype("f4")
        .view("c8"),
    }
    for name, array in arrays.items():
        array.tofile(os.path.join(folder, name))
    return {name: [str(value) for value in array] for name, array in arrays.items()}


def axes_cases(folder, seed, count):
    """The first cases are large enough to be read in several slabs."""
    rng = np.random.default_rng(seed)
    large = [(700_001, 3), (3, 700_001), (2, 900, 700), (50, 60, 70, 3)]
    cases = []
    for i in range(count):
        shape = large[i % 4] if i < 8 else tuple(rng.integers(1, 9, rng.integers(1, 5)))
        dtype = "f8" if i < 8 else rng.choice(["f4", ">f8", "i8", "u1", "f2"])
        array = (rng.random(shape) * 200).astype(dtype, order=rng.choice(["C", "F"]))
        order = [int(axis) for axis in rng.permutation(len(shape))]
        axis = tuple(order[: rng.integers(1, max(2, len(shape)))])
        wide = array.astype("f8")
        figures = {name: getattr(wide, name)(axis) for name in ("min", "max", "mean", "std")}
        path = os.path.join(folder, f"{i}.npz")
        np.savez(path, array=array, moved=array.transpose(order), **figures)
        cases.append({"path": path, "order": order, "axis": axis})
    return cases
