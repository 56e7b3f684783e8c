"""Tables that NumPy and pandas write and read, for text.test.js."""

import io

import numpy as np
import pandas as pd

SHAPE = (300, 4)


def as_hex(array):
    """With one bit pattern for NaN, whose sign and payload text does not keep."""
    if array.dtype.kind in "fc":
        parts = np.ascontiguousarray(array).view("f8")
        array = np.where(np.isnan(parts), np.nan, parts)
    return array.tobytes().hex()


def savetxt_cases(rng, floats):
    integers = rng.integers(-(2**63), 2**63, SHAPE)
    arrays = [
        (floats, ["%.18e", "%.17g", "%r", "%g", "%.3e"], "float64"),
        (rng.normal(size=SHAPE) * 100, ["%.4f", "%12.6f", "%+.2f", "%-10.1f", "%.0f"], "float64"),
        (rng.integers(0, 1000, SHAPE), ["%d", "%05d", "%.18e"], "float64"),
        (integers, ["%d"], "int64"),
        (integers.astype("u8"), ["%d"], "uint64"),
        (floats.view("c16"), ["%.18e"], "complex128"),
    ]
    for array, formats, dtype in arrays:
        for fmt in formats:
            for delimiter in " \t,;":
                out = io.StringIO()
                newline = str(rng.choice(["\n", "\r\n"]))
                rows = array.astype(object) if fmt == "%r" else array
                np.savetxt(out, rows, fmt, delimiter, newline, header="a short note", footer="end")
                yield out.getvalue(), dtype, loadtxt(out.getvalue(), delimiter, dtype), None


def pandas_cases(floats):
    names = ["a", "b c", 'd,"e"', "f\ng"]
    for sep, decimal in [(",", "."), ("\t", "."), (";", ","), (",", ",")]:
        text = pd.DataFrame(floats, columns=names).to_csv(sep=sep, decimal=decimal, index=False)
        yield text, "float64", floats, names


def empty_row_cases(floats):
    """pandas writes a row of NaN as bare delimiters."""
    floats = floats.copy()
    floats[[0, 7, 8, -1]] = np.nan
    for sep in ",;\t":
        for names in [list("abcd"), None]:
            text = pd.DataFrame(floats).to_csv(sep=sep, index=False, header=names or False)
            yield text, "float64", floats, names


def written_tables(seed):
    rng = np.random.default_rng(seed)
    floats = np.frombuffer(rng.bytes(8 * np.prod(SHAPE)), "f8").reshape(SHAPE).copy()
    floats[1] = [np.nan, np.inf, -np.inf, -0.0]
    cases = [*savetxt_cases(rng, floats), *pandas_cases(floats), *empty_row_cases(floats)]
    return [
        {"text": text, "dtype": dtype, "shape": a.shape, "hex": as_hex(a), "columns": columns}
        for text, dtype, a, columns in cases
    ]


def labelled_tables(seed):
    """Small frames with awkward names and labels, and the values of their last column."""
    rng = np.random.default_rng(seed)
    names = ["x", "1st", "2019", "NA", "True", "#", "#n", "n #", "a b", "0.5", "y"]
    labels = ["cat", "#ff0000", "#1", "# 1", "a#b", "2x", "a b", "a,b", "7", "", "NA"]
    tables = []
    for _ in range(3000):
        length = rng.integers(1, 5)
        columns = [rng.choice(labels, length) for _ in range(rng.integers(3))]
        values = rng.choice([0, 1, 2, 3] if rng.integers(2) else [0, 1, 2.5, np.nan], length)
        frame = pd.DataFrame(dict(enumerate([*columns, values])))
        if rng.integers(3):
            frame.columns = [*rng.choice(names, len(columns)), rng.choice(["x", "y"])]
        text = frame.to_csv(
            sep=str(rng.choice(list(",;\t"))),
            index=bool(rng.integers(2)),
            float_format=rng.choice([None, "%g"]),
            na_rep=str(rng.choice(["", "nan"])),
        )
        tables.append({"text": text, "hex": as_hex(values.astype("f8"))})
    return tables


def loadtxt(text, delimiter, dtype):
    delimiter = None if delimiter == " " else delimiter
    return np.loadtxt(io.StringIO(text), dtype, delimiter=delimiter, ndmin=2)


def read_tables(tables):
    return [as_hex(loadtxt(**table)) for table in tables]


def reprs(hex_bytes):
    values = np.frombuffer(bytes.fromhex(hex_bytes), "f8").tolist()
    return [repr(value).removesuffix(".0") for value in values]


def mixed_columns():
    return {
        "site": np.array(["é, x", 'a "b"', "line\nbreak", "#4", " 😀"]),
        "code": np.array([b"a", b"bc", b"d;e", b"f", b"g"]),
        "when": np.array(["NaT", "2024-02-29T01:02:03.000004", "1969", "2000", "2200"], "M8[us]"),
        "day": np.arange(5).astype(">M8[D]"),
        "wait": np.array([90, -1, "NaT", 0, 10**9], "m8[ms]"),
        "weeks": np.arange(5).astype("m8[W]"),
        "whole": np.arange(5, dtype=">f4"),
        "half": np.array([0.1, np.nan, np.inf, -0.0, 1e-7], "f2"),
        "id": np.array([2**63 - 1, -(2**63), 0, 1, 2]),
        "ok": np.arange(5) > 2,
    }


def save_mixed(folder):
    columns = mixed_columns()
    np.savez_compressed(f"{folder}/columns.npz", **columns)
    dtype = np.dtype([(name, column.dtype) for name, column in columns.items()], align=True)
    np.save(f"{folder}/records.npy", np.rec.fromarrays(columns.values(), dtype))


def check_mixed(text, delimiter):
    frame = pd.read_csv(
        io.StringIO(text), sep=delimiter, parse_dates=["when", "day"], float_precision="round_trip"
    )
    columns = mixed_columns()
    assert list(frame) == list(columns)
    for name, column in columns.items():
        found = pd.to_timedelta(frame[name]) if column.dtype.kind == "m" else frame[name]
        assert (found.dtype.kind == "f") == (column.dtype.kind == "f"), name
        expected = column.astype("U") if column.dtype.kind == "S" else column
        np.testing.assert_array_equal(found.to_numpy(), expected, name)
    return len(frame)
