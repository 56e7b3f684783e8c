"""Inputs for casts, and what NumPy and ml_dtypes make of them."""

import os
import warnings

import ml_dtypes
import numpy as np

np.seterr(all="ignore")
warnings.simplefilter("ignore")

SMALL_FLOATS = [
    "float16",
    "bfloat16",
    "float8_e4m3fn",
    "float8_e5m2",
    "float8_e4m3fnuz",
    "float8_e5m2fnuz",
    "float8_e8m0fnu",
    "float4_e2m1fn",
]


def numeric_type(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def cast_inputs(rng, dtype):
    """Every 8- and 16-bit pattern. For wider types, random bits and every kind of boundary."""
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.itemsize <= 2:
        count = 16 if dtype.name == "float4_e2m1fn" else 256**dtype.itemsize
        return np.arange(count, dtype=f"u{dtype.itemsize}").view(dtype)
    if dtype.kind == "c":
        reals = cast_inputs(rng, np.dtype(dtype.char.lower()))[::5]
        values = np.zeros(len(reals), dtype)
        values.real = reals
        values.imag[::9] = rng.permutation(reals)[::9]
        return values
    powers = [
        sign * 2**bits + step for bits in range(65) for sign in (1, -1) for step in range(-2, 3)
    ]
    ties = [
        2**bits + 2 ** (bits - kept) + step
        for bits in range(53, 64)
        for kept in (8, 24, 53)
        for step in (-1, 0, 1)
    ]
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        edges = np.array([n for n in powers + ties if limits.min <= n <= limits.max], dtype)
        noise = rng.integers(limits.min, limits.max, 4000, dtype)
        return np.concatenate([edges, noise >> rng.integers(limits.bits, size=4000).astype(dtype)])
    # The midpoints between the neighbours of each narrower type, and a hair to either side.
    edges = [
        np.array(powers, "g"),
        np.array([np.nan, np.inf, 0.5, 255.999, 1e-46, 1e39, 1e-320], "g"),
    ]
    for name in SMALL_FLOATS:
        grid = np.unique(cast_inputs(rng, numeric_type(name)).astype("f8"))
        grid = grid[np.isfinite(grid)].astype("g")
        grid = np.append(grid, 2 * grid[-1] - grid[-2])
        middles = (grid[:-1] + grid[1:]) / 2
        edges.append(np.append(middles[:: len(grid) // 1000 * 2 + 1], middles[-1]))
    edges = np.concatenate(edges).astype(dtype)
    edges = np.concatenate([edges, np.nextafter(edges, np.inf), np.nextafter(edges, -np.inf)])
    noise = rng.integers(256, size=4000 * min(8, dtype.itemsize), dtype="u1").view(
        f"f{min(8, dtype.itemsize)}"
    )
    values = np.concatenate(
        [edges, -edges, noise.astype(dtype), (rng.normal(size=2000) * 300).astype(dtype) / 7]
    )
    if dtype.itemsize == 16:
        values = np.concatenate(
            [values, np.ldexp(np.longdouble(1.5), [-16400, -1075, -1074, 1024, 9000])]
        )
        values.view("u1").reshape(-1, 16)[:, 10:] = 0
    else:
        infinity = np.array([np.inf], dtype).view(f"u{dtype.itemsize}")
        values = np.concatenate(
            [values, (infinity + np.array([1, 2**21], infinity.dtype)).view(dtype)]
        )
    return values


def cast_expectation(values, dtype):
    """NumPy's cast, with the nearest value where one does not fit; and which do fit."""
    # ml_dtypes has no direct cast between some of its types. float32 holds them all.
    result = (values if np.can_cast(values.dtype, dtype, "unsafe") else values.astype("f4")).astype(
        dtype
    )
    if dtype.kind == "b":
        return result, np.ones(len(values), bool)
    if dtype.kind == "c" and values.dtype.kind == "c":
        parts, fits = cast_expectation(values.view(values.real.dtype), result.real.dtype)
        return parts.view(dtype), fits.reshape(-1, 2).all(1)
    fits = values.imag == 0 if values.dtype.kind == "c" else np.ones(len(values), bool)
    exact = (
        values.real.astype("g") if values.dtype.isbuiltin == 1 else values.astype("f8").astype("g")
    )
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        whole = np.trunc(exact)
        in_range = (whole >= limits.min) & (whole <= limits.max)
        nearest = np.clip(np.nan_to_num(whole, nan=0), limits.min, limits.max).astype(dtype)
        assert (result[in_range] == nearest[in_range]).all()
        return nearest, fits & in_range
    real = result.real if dtype.kind == "c" else result
    limits = ml_dtypes.finfo(real.dtype)
    lost = ~np.isfinite(real.astype("f8")) & ~np.isnan(exact) & (real.astype("f8") != exact)
    if dtype.name == "float4_e2m1fn":  # which ml_dtypes clamps, having nothing else to give
        lost = ~(abs(exact.astype("f4")) < 7)
    nearest = np.clip(np.nan_to_num(exact[lost], nan=0), float(limits.min), float(limits.max))
    real[lost] = nearest.astype("f8").astype(real.dtype)
    return result, fits & ~lost


def casts(folder, sources, targets):
    """Writes each source's inputs, and for each target the expected result and what fits."""
    rng = np.random.default_rng(1)
    for source in sources:
        values = cast_inputs(rng, numeric_type(source))
        values.tofile(os.path.join(folder, source))
        for target in targets:
            result, fits = cast_expectation(values, numeric_type(target))
            result.tofile(os.path.join(folder, f"{source}-{target}"))
            fits.tofile(os.path.join(folder, f"{source}-{target}-fits"))
