"""text_side.py FILE KIND: saves a table of a million numbers, and prints NumPy's times for it."""

import json
import statistics
import sys
import timeit

import numpy as np

path, kind = sys.argv[1:]
rng = np.random.default_rng(1)
shape = (100_000, 10)
array, fmt, delimiter = {
    "default": (rng.normal(size=shape), "%.18e", " "),
    "decimals": (rng.normal(size=shape) * 100, "%.4f", ","),
    "integers": (rng.integers(0, 256, shape), "%d", ","),
}[kind]


def milliseconds(work):
    return statistics.median(timeit.repeat(work, number=1, repeat=5)) * 1000


savetxt = milliseconds(lambda: np.savetxt(path, array, fmt, delimiter))
loadtxt = milliseconds(lambda: np.loadtxt(path, delimiter=delimiter))
np.save(f"{path}.npy", np.loadtxt(path, delimiter=delimiter))
print(json.dumps({"savetxt": savetxt, "loadtxt": loadtxt, "delimiter": delimiter}))
