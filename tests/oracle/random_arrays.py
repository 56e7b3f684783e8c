"""Seeded dtypes, shapes, arrays and slices."""

import ml_dtypes
import numpy as np

NUMBERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16", "b1"]
UNITS = ["Y", "M", "W", "D", "h", "m", "s", "ms", "us", "ns", "ps", "fs", "as"]
CHARACTERS = "ab Z9'\"\\\n\0\x7f\xa0\xad\xe9\u200b\u4e2d\U0001f600\U000e0001\udc80"


def pick(rng, items):
    return items[rng.integers(len(items))]


def random_text(rng, length):
    return "".join(pick(rng, CHARACTERS) for _ in range(length))


def random_record(rng, depth):
    count = rng.integers(1, 5)
    fields = {"names": [], "formats": [], "offsets": [], "titles": [], "itemsize": 0}
    for i in range(count):
        shape = random_shape(rng, 2, 3) if rng.random() < 0.3 else ()
        base = random_dtype(rng, depth + 1)
        dtype = np.dtype((base, shape)) if shape else base
        fields["names"].append(f"{random_text(rng, rng.integers(3))}{i}")
        fields["titles"].append(f"title {i}" if rng.random() < 0.2 else None)
        fields["formats"].append(dtype)
        fields["offsets"].append(fields["itemsize"] + pick(rng, [0, 0, 0, 3]))
        fields["itemsize"] = fields["offsets"][-1] + dtype.itemsize
    fields["itemsize"] += pick(rng, [0, 0, 5]) or not fields["itemsize"]
    return np.dtype(fields)


def random_dtype(rng, depth=0):
    kind = rng.random()
    order = pick(rng, "<<>")
    if kind < 0.55:
        return np.dtype(order + pick(rng, NUMBERS))
    if kind < 0.6 and not depth:
        return np.dtype(ml_dtypes.bfloat16)
    if kind < 0.7:
        return np.dtype(f"{order}{pick(rng, 'Mm')}8[{pick(rng, ['', '', 15])}{pick(rng, UNITS)}]")
    if kind < 0.85 or depth > 1:
        return np.dtype(f"{order}{pick(rng, 'USV')}{rng.integers(1, 9)}")
    return random_record(rng, depth)


def random_shape(rng, max_rank=4, max_length=7):
    rank = rng.integers(max_rank + 1)
    return tuple(int(rng.integers(rng.random() > 0.1, max_length + 1)) for _ in range(rank))


def large_shape(rng, count):
    """About `count` elements, spread unevenly over a few axes."""
    shares = rng.dirichlet(np.full(rng.integers(1, 5), 0.7))
    return tuple(max(1, round(count**share)) for share in shares)


def fill_strings(rng, array):
    if array.dtype.kind == "U":
        texts = [random_text(rng, rng.integers(array.itemsize // 4 + 1)) for _ in range(7)]
        array[...] = np.array(texts)[rng.integers(7, size=array.shape)]
    for name in array.dtype.names or ():
        fill_strings(rng, array[name])


def random_array(rng, dtype, shape):
    """Any bit patterns, half the time from few enough bytes to compress."""
    size = int(np.prod(shape)) * dtype.itemsize
    data = rng.integers(pick(rng, [256, 3]), size=size, dtype="u1")
    array = np.ndarray(shape, dtype, data, order=pick(rng, "CF"))
    fill_strings(rng, array)
    return array


def random_slice(rng, shape):
    """Text that both NumPy and we take."""
    parts = []
    for length in shape:

        def end(length=length):
            return pick(rng, ["", str(rng.integers(-length - 2, length + 3))])

        if length and rng.random() < 0.2:
            parts.append(str(rng.integers(-length, length)))
        else:
            parts.append(f"{end()}:{end()}{pick(rng, ['', '', ':', ':2', ':-1', ':-3', ':7'])}")
    start = rng.integers(len(parts) + 1)
    end = rng.integers(start, len(parts) + 1)
    parts[start:end] = ["..."]
    if rng.random() < 0.1:
        parts.insert(rng.integers(len(parts) + 1), "None")
    return ", ".join(parts)
