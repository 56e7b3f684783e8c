"""The arrays in a pickle or a checkpoint by dotted name, as JSON; and seeded files to compare."""

import argparse
import datetime
import itertools
import os
import pickle
import random
import zoneinfo

import dateutil.tz
import inert_pickles
import joblib
import numpy as np
import pandas as pd
import safetensors.torch
import torch
from canonical import describe, digest
from inert_pickles import StandIn
from random_arrays import random_array, random_dtype, random_shape
from sklearn.ensemble import GradientBoostingRegressor
from torch import nn


def describe_tensor(value):
    if isinstance(value, np.ndarray):
        return describe(value)
    if isinstance(value, torch.storage.TypedStorage):
        value = torch.empty(0, dtype=value.dtype).set_(value)
    value = value.detach()
    value = value.dequantize() if value.is_quantized else value.to_dense()
    items = torch.empty(value.shape, dtype=value.dtype).copy_(value).reshape(-1)
    data = items.view(torch.uint8).numpy().tobytes() if items.numel() else b""
    return {"dtype": str(value.dtype)[6:], "shape": list(value.shape), "data": digest(data)}


def children_of(value):
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, list | tuple):
        return list(enumerate(value))
    if not isinstance(value, StandIn):
        return []
    state = value.state
    if isinstance(state, dict) and "_modules" in state:
        unsaved = state.get("_non_persistent_buffers_set", ())
        groups = (state[name].items() for name in ("_parameters", "_buffers", "_modules"))
        return [pair for pair in itertools.chain(*groups) if pair[0] not in unsaved]
    own = children_of(value.entries) + children_of(value.items) + children_of(state)
    return [*own, ("args", value.args)] if own else children_of(value.args)


def convert_regular_list(value):
    """NumPy's array for a regular list of one kind of scalar, or else None."""
    if not isinstance(value, list):
        return None
    cells = [value]
    while cells and all(isinstance(cell, list | tuple) for cell in cells):
        if len({len(cell) for cell in cells}) > 1:
            return None
        cells = [item for cell in cells for item in cell]
    if not all(isinstance(cell, int | float | complex | str | np.generic) for cell in cells):
        return None
    kinds = {np.asarray(cell).dtype.kind for cell in cells}
    return np.array(value) if len(kinds) < 2 or kinds <= set("iufc") else None


def arrays_in(value, converts_lists, path=(), parents=()):
    if converts_lists and (converted := convert_regular_list(value)) is not None:
        value = converted
    if isinstance(value, np.ndarray | torch.Tensor | torch.storage.TypedStorage):
        yield ".".join(map(str, path)) or "arr_0", value
    elif id(value) not in parents:
        for key, child in children_of(value):
            yield from arrays_in(child, converts_lists, (*path, key), (*parents, id(value)))


def describe_all(value, converts_lists=False):
    return [[name, describe_tensor(array)] for name, array in arrays_in(value, converts_lists)]


def describe_file(path, is_torch):
    return describe_all(inert_pickles.load(path, is_torch), not is_torch)


DTYPES = """float16 bfloat16 float32 float64 int8 int16 int32 int64 uint8 bool complex64 complex128
    uint16 uint32 uint64 float8_e4m3fn float8_e5m2 float8_e4m3fnuz float8_e5m2fnuz float8_e8m0fnu
    """.split()  # noqa: SIM905


def random_tensor(dtype):
    """Any bits, seen through a random chain of views."""
    shape = [random.choice([1, 2, 3, 7, 30]) for _ in range(random.randrange(4))]
    high = 2 if dtype == torch.bool else 256
    tensor = torch.randint(high, [int(np.prod(shape)) * dtype.itemsize], dtype=torch.uint8)
    tensor = tensor.view(dtype).reshape(shape)
    for _ in range(random.randrange(4) if shape else 0):
        axis = random.randrange(tensor.dim())
        match random.randrange(4):
            case 0:
                tensor = tensor.transpose(axis, -1)
            case 1:
                steps = slice(random.randrange(2), None, random.randrange(1, 3))
                tensor = tensor[(slice(None),) * axis + (steps,)]
            case 2:
                tensor = tensor.unsqueeze(axis).expand(
                    *tensor.shape[:axis], 3, *tensor.shape[axis:]
                )
            case 3:
                tensor = tensor.unfold(axis, min(2, tensor.shape[axis]), 1)
    return tensor


def quantized_tensors():
    values = torch.randn(6, 50, 400)
    for dtype in (torch.qint8, torch.quint8, torch.qint32):
        scale = 1e-8 if dtype == torch.qint32 else random.random() / 20
        yield torch.quantize_per_tensor(values, scale, 3, dtype)
        yield torch.quantize_per_tensor(values, scale, 0, dtype)[1:, ::2].transpose(0, 2)
        for axis, count in enumerate(values.shape):
            scales, zeros = (
                torch.rand(count, dtype=torch.float64) * scale,
                torch.randint(9, [count]),
            )
            yield torch.quantize_per_channel(values, scales, zeros, axis, dtype)
    for dtype in (torch.quint8, torch.quint4x2, torch.quint2x4):
        yield torch.quantize_per_channel(values[0], torch.rand(50), torch.rand(50), 0, dtype)
    yield torch.quantize_per_tensor(values, 0.3, 7, torch.quint4x2)


def sparse_tensors():
    dense = torch.randn(4, 6, 8) * (torch.rand(6, 8) < 0.4)
    for dtype in (torch.float32, torch.bfloat16, torch.int8, torch.complex64):
        values = (torch.randn(60, 3) * 20).to(dtype)
        yield torch.sparse_coo_tensor(torch.randint(4, (2, 60)), values, (4, 5, 3))
    yield dense.to_sparse()
    yield torch.zeros(3, 0).to_sparse()
    yield (torch.randn(700, 300) * (torch.rand(700, 300) < 0.01)).to_sparse_csr()
    for tensor in (dense[0], dense):
        yield from (tensor.to_sparse_csr(), tensor.to_sparse_csc())
        yield from (tensor.to_sparse_bsr((3, 2)), tensor.to_sparse_bsc((2, 4)))
    yield dense.to_sparse_csr(dense_dim=1)


class Tagged(torch.Tensor):
    pass


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(11, 4)
        self.body = nn.Sequential(nn.Linear(4, 4, bias=False), nn.BatchNorm1d(4))
        self.head = nn.Linear(4, 11)
        self.head.weight = self.embed.weight
        self.register_buffer("cache", torch.ones(2), persistent=False)
        self.plain = torch.ones(3)

    def forward(self, ids):
        return self.head(self.body(self.embed(ids)))


def torch_cases(seed):
    """Pairs of a function that writes a file, and the value whose arrays it should have."""

    def saved(value, expected=None, **options):
        return lambda path: torch.save(value, path, **options), expected or value

    legacy = {"_use_new_zipfile_serialization": False}
    tensors = {name: [random_tensor(getattr(torch, name)) for _ in range(8)] for name in DTYPES}
    yield saved(tensors)
    for protocol in range(1, 6):
        yield saved(tensors, pickle_protocol=protocol, **legacy)

    flat, wave = torch.randn(5000), torch.randn(300, 70, dtype=torch.complex64)
    noted = torch.randn(3)
    noted.note = "attributes"
    special = {
        "views": [flat[:10], flat[10:4000].view(30, -1).T, flat[4999]],
        "signs": [wave.conj(), wave.T.conj(), wave.clone().conj().imag, wave.conj()._neg_view()],
        "negated": torch.arange(-3, 4)._neg_view(),
        "subclasses": [noted, torch.randn(2).as_subclass(Tagged), nn.Parameter(torch.randn(2))],
        "channels_last": torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last),
        "quantized": list(quantized_tensors()),
        "sparse": list(sparse_tensors()),
    }
    yield saved(special)
    yield saved(special, **legacy)
    for protocol in (0, 2, 4):
        value = [special["views"], special["signs"], tensors["int16"]]
        yield lambda path, v=value, p=protocol: dump(v, path, p), value

    net = Net()
    optimizer = torch.optim.Adam(net.parameters())
    net(torch.arange(5)).sum().backward()
    optimizer.step()
    training = {"model": net.state_dict(), "optimizer": optimizer.state_dict(), "seed": seed}
    training |= {"args": argparse.Namespace(lr=0.1), "rng": np.random.get_state()}
    yield saved(training)
    yield saved(net, net.state_dict())
    yield saved(net, net.state_dict(), **legacy)
    yield torch.jit.script(net.body).save, net.body.state_dict()


def dump(value, path, protocol):
    with open(path, "wb") as file:
        pickle.dump(value, file, protocol)


def pickle_cases(rng):
    arrays = [random_array(rng, random_dtype(rng), random_shape(rng)) for _ in range(40)]
    arrays = [array for array in arrays if array.dtype.char not in "gG" and not array.dtype.names]
    arrays += [
        rng.random((30, 20, 10)).transpose(1, 2, 0),
        np.asfortranarray(rng.random((200, 90))),
    ]
    value = {"arrays": arrays, 3: {"é\n\\u": np.array(["a", None, 1.5], object)}, 0.25: np.eye(9)}
    lists = [rng.random(length).tolist() for length in (0, 1, 999, 1000)]
    lists += [rng.integers(-9, 9, (2, 3, 4)).tolist(), [True, False], ["a", "bcd"], [1, 2.5, 3j]]
    for protocol in range(6):
        yield lambda path, p=protocol: dump(value, path, p), value
        yield lambda path, p=protocol: dump(lists, path, p), [np.array(items) for items in lists]
    for protocol, compress in [(2, 0), (4, 0), (5, 0), (4, 3), (5, ("gzip", 1))]:
        yield lambda path, p=protocol, c=compress: joblib.dump(value, path, c, p), value


def write_cases(folder, seed):
    random.seed(seed)
    torch.manual_seed(seed)
    cases = itertools.chain(torch_cases(seed), pickle_cases(np.random.default_rng(seed)))
    described = []
    for index, (write, value) in enumerate(cases):
        path = os.path.join(folder, f"{index}.pkl")
        write(path)
        described.append([path, describe_all(value)])
    return described


def write_boosted_trees(path):
    inputs = np.random.default_rng(0).random((50, 3))
    model = GradientBoostingRegressor(n_estimators=20, random_state=0).fit(inputs, inputs[:, 0])
    joblib.dump(model, path, compress=3)
    trees = {
        f"estimators_.{i}.0.tree_.values": row[0].tree_.value
        for i, row in enumerate(model.estimators_)
    }
    return describe_all(trees | {"train_score_": model.train_score_})


def write_nets(folder):
    net = Net()
    torch.save(net, os.path.join(folder, "module.pt"))
    torch.save({"state_dict": net.state_dict(), "best": None}, os.path.join(folder, "last.ckpt"))


def loads_strictly(converted, original):
    net = Net()
    net.load_state_dict(safetensors.torch.load_file(converted), strict=True)
    expected = torch.load(original, weights_only=True)["state_dict"]
    return all(torch.equal(expected[name], tensor) for name, tensor in net.state_dict().items())


def write_times(path, seed):
    """Times on either side of changes of clocks. Returns them in microseconds of UTC."""
    random.seed(seed)
    names = ["Europe/Paris", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "UTC"]
    zones = [*map(zoneinfo.ZoneInfo, names), dateutil.tz.tzutc(), dateutil.tz.tzoffset("x", -5400)]
    zones += [datetime.UTC, datetime.timezone(datetime.timedelta(seconds=-3601, microseconds=5))]
    days = [
        (2021, 3, 14),
        (2021, 3, 28),
        (2021, 4, 4),
        (2021, 10, 3),
        (2021, 10, 31),
        (2021, 11, 7),
    ]
    days += [(1969, 12, 31), (2000, 2, 29), (9998, 1, 1)]
    times = [
        datetime.datetime(*day, hour, minute, 7, random.randrange(10**6), tzinfo=zone, fold=fold)
        for zone, day, hour, minute, fold in itertools.product(
            zones, days, range(4), (0, 45), (0, 1)
        )
    ]
    times.append(pd.Timestamp("2020-06-01 12:00:00.000001", tz="Europe/Paris"))
    np.save(path, np.array(times, object))
    epoch = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
    return [str((time - epoch) // datetime.timedelta(microseconds=1)) for time in times]
