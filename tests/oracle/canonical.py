"""What NumPy reads from a file, as JSON. tests/support/canonical.js says the same of our results."""

import ast
import collections
import datetime
import hashlib
import importlib
import io
import math
import pickle
import struct
import warnings
import zipfile

import ml_dtypes
import numpy as np

warnings.simplefilter("ignore")

PLAIN_CLASSES = {"set", "frozenset", "bytes", "bytearray", "complex", "OrderedDict", "encode"}


class Inert:
    """Stands in for any other class, so that no file's code runs here either."""

    state = None

    def __new__(cls, *args):
        instance = super().__new__(cls)
        instance.args = args
        return instance

    def __setstate__(self, state):
        self.state = state


class Unpickler(pickle.Unpickler):
    def find_class(self, module, name):
        if module.split(".")[0] in ("numpy", "ml_dtypes", "datetime"):
            return getattr(importlib.import_module(module), name)
        if name in PLAIN_CLASSES and module in (
            "builtins",
            "__builtin__",
            "collections",
            "_codecs",
        ):
            return super().find_class(module, name)
        if (module, name) == ("collections", "defaultdict"):
            return lambda *_: collections.OrderedDict()
        return type("Inert", (Inert,), {"py_class": f"{module}.{name}"})


def read_npy(data):
    """np.load, but for its limit on headers and its objection to padding after the newline."""
    width = 2 if data[6] == 1 else 4
    start = 8 + width
    end = start + int.from_bytes(data[8:start], "little")
    text = data[start:end].rstrip()
    data = data[:start] + text.ljust(end - start) + data[end:]
    try:
        array = np.load(io.BytesIO(data), max_header_size=2**30)
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        return Unpickler(io.BytesIO(data[end:]), encoding="latin1").load()
    if array.dtype.names and array.size:
        # From a stream, np.load leaves the padding of records uninitialised.
        return np.ndarray(array.shape, array.dtype, data, end, array.strides)
    # ml_dtypes saves bfloat16 as two bytes of void that have a byte order.
    order = (
        ast.literal_eval(text.decode("latin1").strip())["descr"][0] if array.dtype == "V2" else "|"
    )
    return (
        array.view(f"{order}u2").astype("u2").view(ml_dtypes.bfloat16) if order in "<>" else array
    )


def read_all(path):
    with open(path, "rb") as file:
        data = file.read()
    if data.startswith(b"\x93NUMPY"):
        return {"arr_0": read_npy(data)}
    arrays = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            member = archive.read(name)
            is_npy = member.startswith(b"\x93NUMPY")
            arrays[name.removesuffix(".npy")] = (
                read_npy(member) if is_npy else np.frombuffer(member, "u1")
            )
    return arrays


def digest(data):
    return data.hex() if len(data) <= 32 else hashlib.sha256(data).hexdigest()[:32]


def dtype_name(dtype):
    if dtype.names is not None:
        return "record"
    if dtype.type in (np.str_, np.bytes_, np.void):
        return dtype.str[1:]
    return dtype.name


def describe_fields(dtype):
    described = []
    for name in dtype.names:
        field, offset, *title = dtype.fields[name]
        base = field.base
        entry = {
            "name": name,
            "dtype": dtype_name(base),
            "offset": offset,
            "shape": list(field.shape),
            "itemSize": base.itemsize,
            "bigEndian": base.byteorder == ">",
        }
        if title:
            entry["title"] = title[0]
        if base.names is not None:
            entry["fields"] = describe_fields(base)
        described.append(entry)
    return described


def row_major_bytes(array):
    """With the padding of records, which a NumPy copy leaves out."""
    if not array.itemsize:
        return b""
    return array.view(f"V{array.itemsize}").tobytes("C")


def describe_array(array, parents=()):
    if array.dtype.type in (np.longdouble, np.clongdouble):
        array = array.astype("f8" if array.dtype.kind == "f" else "c16")
    dtype = array.dtype
    described = {"dtype": dtype_name(dtype), "shape": list(array.shape)}
    if dtype.names is not None:
        described["fields"] = describe_fields(dtype)
    if dtype.hasobject:
        items = array.ravel().tolist()
        described.update(
            dtype="object", data=[describe(item, (*parents, id(array))) for item in items]
        )
    elif dtype.kind == "U":
        text = "\0|".join(array.astype(dtype.newbyteorder("=")).ravel().tolist())
        described["data"] = digest(text.encode("utf-16-le", "surrogatepass"))
    elif dtype.byteorder == ">":
        described["data"] = digest(row_major_bytes(array.byteswap()))
    else:
        described["data"] = digest(row_major_bytes(array))
    return described


def describe(value, parents=()):
    if id(value) in parents:
        return {"cycle": len(parents) - parents.index(id(value))}
    if isinstance(value, datetime.datetime) and value.tzinfo:
        value = value.astimezone(datetime.UTC).replace(tzinfo=None)
    if isinstance(value, datetime.date):
        value = np.datetime64(value)
    if isinstance(value, datetime.timedelta):
        value = np.timedelta64(value)
    if isinstance(value, np.generic):
        is_plain = value.dtype.kind in "biufcUS" or value.dtype == ml_dtypes.bfloat16
        value = value.item() if is_plain else np.asarray(value)
    if isinstance(value, np.ndarray):
        return describe_array(value, parents)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"bigint": str(value)}
    if isinstance(value, int | float):
        return {"number": "nan" if math.isnan(value) else struct.pack("<d", value).hex()}
    if isinstance(value, complex):
        return {"complex": [describe(value.real), describe(value.imag)]}
    if isinstance(value, bytes | bytearray):
        return {"bytes": digest(bytes(value))}

    def each(items):
        return [describe(item, (*parents, id(value))) for item in items]

    if isinstance(value, list | tuple):
        return each(value)
    if isinstance(value, set | frozenset):
        return {"set": each(value)}
    if isinstance(value, dict):
        return {"dict": [each(pair) for pair in value.items()]}
    if isinstance(value, type):
        return {"pyClass": value.py_class, "args": None, "state": None}
    return {"pyClass": value.py_class, "args": each(value.args), "state": each([value.state])[0]}


def describe_file(path):
    return [[name, describe(array)] for name, array in read_all(path).items()]
