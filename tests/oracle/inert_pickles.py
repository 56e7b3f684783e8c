"""Loads a stranger's pickle, joblib or PyTorch file without running anything that it names.

NumPy's and PyTorch's own functions rebuild the arrays. Every other class is a stand-in.
"""

import collections
import gzip
import io
import pickle
import zipfile
import zlib

import numpy as np
import torch

NUMPY_NAMES = {"_reconstruct", "_frombuffer", "scalar", "dtype", "ndarray", "matrix", "record"}
TORCH_FUNCTIONS = {
    "_rebuild_tensor",
    "_rebuild_tensor_v2",
    "_rebuild_tensor_v3",
    "_rebuild_parameter",
    "_rebuild_qtensor",
}
PLAIN = {
    ("collections", "OrderedDict"): collections.OrderedDict,
    ("collections", "defaultdict"): lambda *_: {},
    ("builtins", "set"): set,
    ("builtins", "bytes"): lambda data=b"": data,
    ("_codecs", "encode"): lambda text, _: text.encode("latin1"),
    ("copyreg", "_reconstructor"): lambda cls, *_: cls(),
    ("torch", "Size"): tuple,
    ("torch._utils", "_rebuild_parameter_with_state"): lambda tensor, *_: tensor,
    ("torch.nn.parameter", "Parameter"): lambda tensor, *_: tensor,
}
MODULE_NAMES = {"__builtin__": "builtins", "copy_reg": "copyreg"}


class StandIn:
    def __new__(cls, *args, **_):
        instance = super().__new__(cls)
        instance.args, instance.state, instance.entries, instance.items = args, None, {}, []
        return instance

    def __call__(self, *args):
        return StandIn(*args)

    def __setstate__(self, state):
        self.state = state

    def __setitem__(self, key, value):
        self.entries[key] = value

    def extend(self, items):
        self.items += items


class JoblibWrapper(StandIn):
    def read(self, file):
        dtype, shape, order = (self.state[key] for key in ("dtype", "shape", "order"))
        if dtype.hasobject:
            return Unpickler(file).load()
        if self.state.get("numpy_array_alignment_bytes") is not None:
            file.read(file.read(1)[0])
        data = file.read(int(np.prod(shape)) * dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(shape, order=order)


class Unpickler(pickle._Unpickler):
    dispatch = pickle._Unpickler.dispatch.copy()

    def __init__(self, file, storage_of=None):
        super().__init__(file, encoding="latin1")
        self.file, self.storage_of = file, storage_of

    def find_class(self, module, name):
        module = MODULE_NAMES.get(module, module)
        if (module, name) in PLAIN:
            return PLAIN[module, name]
        if module.split(".")[0] == "numpy" and name in NUMPY_NAMES:
            homes = (np, np._core.multiarray, np._core.numeric)
            return next(getattr(home, name) for home in homes if hasattr(home, name))
        if module == "torch._utils" and name in TORCH_FUNCTIONS:
            return getattr(torch._utils, name)
        if module in ("torch", "torch.cuda") and name.endswith("Storage"):
            return torch.serialization.StorageType(name).dtype
        if module == "torch" and isinstance(vars(torch).get(name), torch.dtype | torch.qscheme):
            return vars(torch)[name]
        if (module, name) == ("torch.storage", "UntypedStorage"):
            return torch.uint8
        if (module, name) == ("torch.storage", "_load_from_bytes"):
            return lambda data: load_legacy(io.BytesIO(data))
        if module == "torch.jit._pickle":
            return lambda value, *_: value
        return type(name, (JoblibWrapper if name == "NumpyArrayWrapper" else StandIn,), {})

    def persistent_load(self, saved):
        if saved[0] == "module":
            return saved[1]
        _, dtype, key, _, count, *view = saved
        size = torch._utils._element_size(dtype)
        storage = self.storage_of(key, count * size)
        if view and view[0]:
            _, offset, count = view[0]
            storage = storage[offset * size : (offset + count) * size]
        return torch.storage.TypedStorage(wrap_storage=storage, dtype=dtype, _internal=True)

    def load_build(self):
        super().load_build()
        if isinstance(self.stack[-1], JoblibWrapper):
            self.stack[-1] = self.stack[-1].read(self.file)

    dispatch[pickle.BUILD[0]] = load_build


def fill(storage, data):
    torch.empty(0, dtype=torch.uint8).set_(storage).numpy()[:] = np.frombuffer(data, "u1")
    return storage


def load_legacy(file):
    storages = {}

    def storage_of(key, size):
        return storages.setdefault(key, torch.UntypedStorage(size))

    *_, value, keys = (Unpickler(file, storage_of).load() for _ in range(5))
    for key in keys:
        file.read(8)
        fill(storages[key], file.read(storages[key].nbytes()))
    return value


def load_zip(file):
    archive = zipfile.ZipFile(file)
    folder = archive.namelist()[0].split("/")[0]

    def storage_of(key, size):
        return fill(torch.UntypedStorage(size), archive.read(f"{folder}/data/{key}")[:size])

    return Unpickler(io.BytesIO(archive.read(f"{folder}/data.pkl")), storage_of).load()


def load(path, is_torch):
    """With torch.load itself, where its restricted mode takes the file."""
    with open(path, "rb") as file:
        data = file.read()
    if is_torch:
        try:
            return torch.load(path, map_location="cpu", weights_only=True)
        except (pickle.UnpicklingError, RuntimeError):
            return (load_zip if data.startswith(b"PK") else load_legacy)(io.BytesIO(data))
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    elif data.startswith(b"x"):
        data = zlib.decompress(data)
    return Unpickler(io.BytesIO(data)).load()
