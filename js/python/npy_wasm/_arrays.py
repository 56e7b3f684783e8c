"""Turns tensors, data frames, masked arrays and containers of them into plain ndarrays."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# NumPy has no bfloat16, so its bits travel under this dtype, whose metadata tells it apart.
BFLOAT16 = np.dtype("V2", metadata={"bfloat16": True})


def _is_instance(value: object, module: str, name: str) -> bool:
    """isinstance for an optional library. If the value is one of its, it is imported already."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def distinct(names: Iterable[str]) -> list[str]:
    """Numbers the repeats. The keys 0 and '0' are spelt alike, and columns may share a name."""
    counts: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in counts:
            counts[name] += 1
            unique = f"{name} ({counts[name]})"
        counts[unique] = 1
    return list(counts)


def _from_tensor(tensor: Any) -> Array:
    torch = sys.modules["torch"]
    tensor = tensor.detach().cpu().to_dense()
    if tensor.is_quantized:
        tensor = tensor.dequantize()
    if tensor.dtype == torch.bfloat16:
        return np.asarray(tensor.resolve_neg().view(torch.int16)).view(BFLOAT16)
    if tensor.dtype == torch.complex32:
        tensor = tensor.to(torch.complex64)
    if tensor.is_floating_point() and tensor.element_size() == 1:
        tensor = tensor.float()
    return np.asarray(tensor.numpy(force=True))


def _records(fields: Mapping[str, Array], shape: tuple[int, ...]) -> Array:
    dtype = [(name, field.dtype, field.shape[len(shape) :]) for name, field in fields.items()]
    records = np.empty(shape, dtype)
    for name, field in zip(records.dtype.names or (), fields.values(), strict=True):
        records[name] = field
    return records


def _hide(data: Array, mask: Array) -> Array:
    """Puts NaN or NaT where the mask is set, or None if no type with those holds the rest."""
    if data.dtype.names:
        fields = {name: _hide(data[name], mask[name]) for name in data.dtype.names}
        return _records(fields, data.shape)
    if not mask.any():
        return data
    kind = data.dtype.kind
    is_exact = kind in "biu" and (np.abs(data[~mask].astype(np.float64)) < 2**53).all()
    shown = data.astype(data.dtype if kind in "fcmM" else np.float64 if is_exact else object)
    shown[mask] = "NaT" if kind in "mM" else None if shown.dtype == object else np.nan
    return shown


def _from_column(column: Any) -> Array:
    numbers = getattr(column.dtype, "numpy_dtype", None)
    if numbers is not None and numbers.kind in "biuf":
        return _hide(column.to_numpy(numbers, na_value=0), np.asarray(column.isna()))
    values = np.asarray(column.infer_objects())
    if values.dtype != object:
        return values
    texts = [str(value) for value in values]
    # A fixed width can be read by ranges, but one long text would multiply the column's size.
    lengths = [len(text) for text in texts]
    is_even = max(lengths, default=0) * len(texts) <= 8 * sum(lengths) + 2**20
    return np.array(texts, str if is_even else object)


def _from_frame(frame: Any) -> Array:
    """One record for each row. The index comes first, unless it only counts the rows."""
    columns = list(frame.items())
    index = frame.index
    if index.name is not None or not index.equals(sys.modules["pandas"].RangeIndex(len(index))):
        # A level is looked up by its name before its position, and names may be numbers.
        unnamed = index.set_names([None] * index.nlevels)
        columns[:0] = [
            ("index" if name is None else name, unnamed.get_level_values(level))
            for level, name in enumerate(index.names)
        ]
    names = distinct(
        (".".join(map(str, label)) if isinstance(label, tuple) else str(label)) or "unnamed"
        for label, _ in columns
    )
    fields = {name: _from_column(column) for name, (_, column) in zip(names, columns, strict=True)}
    return _records(fields, (len(frame),))


def _is_literal(value: object) -> bool:
    if isinstance(value, (list, tuple, range)):
        return all(map(_is_literal, value))
    return isinstance(value, (Number, str, bytes, np.generic))


def to_array(value: Any) -> Array | None:
    """None if the value is not one array. The result may share the value's memory."""
    if _is_instance(value, "torch", "Tensor"):
        return _from_tensor(value)
    if _is_instance(value, "pandas", "DataFrame"):
        return _from_frame(value)
    if _is_instance(value, "pandas", "Series"):
        return _from_frame(value.to_frame("value" if value.name is None else value.name))
    if isinstance(value, np.ma.MaskedArray):
        return _hide(np.asarray(value.data), np.ma.getmaskarray(value))
    if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
        array = np.asarray(value)
        if array.dtype.name == "bfloat16":
            return array.view(BFLOAT16)
        # A .npy header cannot tell the other types of ml_dtypes apart.
        return array.astype(np.float32) if array.dtype.type.__module__ == "ml_dtypes" else array
    try:
        return np.asarray(value) if _is_literal(value) else None
    except ValueError:  # The lists are ragged.
        return None


def children(value: Any) -> Iterable[tuple[object, object]] | None:
    """The keys and values of a container, or None for anything else."""
    if _is_instance(value, "torch.nn", "Module"):
        value = value.state_dict()
    if isinstance(value, Mapping):
        return value.items()
    return enumerate(value) if isinstance(value, (list, tuple)) else None


def flatten(items: Iterable[tuple[object, object]], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves under their dotted names. They are not converted yet, as that may copy them."""
    for key, value in items:
        is_list_of_values = isinstance(value, (list, tuple)) and _is_literal(value)
        inner = None if is_list_of_values and to_array(value) is not None else children(value)
        if inner is None:
            yield f"{prefix}{key}", value
        else:
            yield from flatten(inner, f"{prefix}{key}.")
