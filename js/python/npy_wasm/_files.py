"""The files that the viewer reads by ranges: those on disk, and those made from Python values."""

import glob
import io
import itertools
import json
import mmap
import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from ._arrays import Array, children, distinct, flatten, to_array

# The whole list goes to the viewer in one message.
MAX_FILES = 50_000

# A name in a zip is UTF-8 and ends at a NUL, and readers skip the folder that macOS adds.
UNFIT = re.compile("[\0\ud800-\udfff]|(?<=^__MACOSX)/")


class FileChangedError(OSError):
    """The file is no longer the one whose size the viewer was told."""


def _version(stat: os.stat_result) -> str:
    return f"{stat.st_ino}-{stat.st_size}-{stat.st_mtime_ns}"


class DiskFile:
    """It is open only during a read, so a folder of any size holds no descriptors."""

    def __init__(self, path: Path, name: str) -> None:
        stat = path.stat()
        self.name = name
        self.size = stat.st_size
        self._path = path
        self.version = _version(stat)

    def read(self, start: int, end: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(start)
            content = file.read(end - start)
            if _version(os.fstat(file.fileno())) != self.version:
                raise FileChangedError(f"{self.name} has changed")
        return content


class MemoryFile:
    """Buffers, end to end. `names` are its arrays', if they are known."""

    def __init__(self, *parts: bytes | memoryview, names: list[str] | None = None) -> None:
        self.size = sum(map(len, parts))
        self.names = names
        self._parts = parts

    def read(self, start: int, end: int) -> bytes:
        pieces = []
        for part in self._parts:
            pieces.append(part[max(start, 0) : max(end, 0)])
            start, end = start - len(part), end - len(part)
        return b"".join(pieces)


def _companions(path: Path) -> set[str]:
    """The names of the other files of the model that this file belongs to."""
    if split := re.fullmatch(r"(.*)-\d{5}(-of-\d{5}\.gguf)", path.name):
        pattern = f"{glob.escape(split[1])}-?????{split[2]}"
        return {part.name for part in path.parent.glob(pattern)}
    if path.name.endswith(".index.json"):
        return set(json.loads(path.read_bytes()).get("weight_map", {}).values())
    if path.suffix == ".onnx" and path.stat().st_size:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as model:
            # A tensor's external_data has the key "location", then a value after its length.
            entries = re.findall(rb"(?s)\n\x08location\x12([\x01-\x7f])(?=(.{1,127}))", model)
        return {os.fsdecode(rest[: length[0]]) for length, rest in entries}
    return set()


def _files_in(folder: Path, names: Iterable[str]) -> list[DiskFile]:
    """Names that leave the folder, are hidden, or lead to no file are passed over."""
    inside = [name for name in map(Path, names) if not name.anchor]
    visible = {name for name in inside if not any(part.startswith(".") for part in name.parts)}
    return [
        DiskFile(folder / name, name.as_posix())
        for name in sorted(visible)
        if os.path.isfile(folder / name)
    ]


def _files_under(top: Path) -> Iterator[DiskFile]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        inside = top.name / Path(folder).relative_to(top)
        for file in _files_in(Path(folder), names):
            # The viewer passes over a folder's notes and vocabularies, if it is told of the folder.
            file.name = (inside / file.name).as_posix()
            yield file


def files_at(path: Path) -> list[DiskFile]:
    """A folder's files, or a file and any that it needs. The viewer can read no others."""
    if path.is_dir():
        files = list(itertools.islice(_files_under(path), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise ValueError(f"{path} has more than {MAX_FILES:,} files; show a part of it")
        if not files:
            raise FileNotFoundError(f"there are no files in {path}")
        return files
    file = DiskFile(path, path.name)
    if not path.is_file():
        raise ValueError(f"{path} is not a regular file")
    file.read(0, 0)  # Raises if it may not be read.
    return [file, *_files_in(path.parent, _companions(path) - {path.name})]


def _write_npy(target: IO[bytes], array: Array) -> None:
    if "bfloat16" in (array.dtype.metadata or {}):
        # As ml_dtypes spells it. NumPy would write '|V2', which is opaque.
        header = {"descr": "<V2", "fortran_order": False, "shape": array.shape}
        np.lib.format.write_array_header_1_0(target, header)
        target.write(array.tobytes())
    else:
        np.lib.format.write_array(target, array)


def _npy_file(array: Array) -> MemoryFile:
    buffer = io.BytesIO()
    owner = array.base if isinstance(array.base, np.memmap) else None
    is_mapped = owner is not None and owner.mode == "r"
    # A read-only mapping may be larger than memory, and is read where it is.
    if is_mapped and array.flags.forc and array.dtype.kind in "biufcmM":
        header = np.lib.format.header_data_from_array_1_0(array)
        np.lib.format.write_array_header_1_0(buffer, header)
        return MemoryFile(buffer.getbuffer(), array.ravel("K").view(np.uint8).data)
    _write_npy(buffer, array)
    return MemoryFile(buffer.getbuffer())


def _npz_file(leaves: list[tuple[str, Any]]) -> MemoryFile:
    if not leaves:
        raise ValueError("there are no arrays to show")
    names = distinct(UNFIT.sub(lambda c: f"\\u{ord(c[0]):04x}", name) for name, _ in leaves)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, (_, value) in zip(names, leaves, strict=True):
            array = to_array(value)
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                _write_npy(member, np.array(repr(value)) if array is None else array)
    return MemoryFile(buffer.getbuffer(), names=names)


def file_of(value: Any) -> MemoryFile:
    """A copy of the value as it is now, in the form of a .npy or .npz. Bytes are a file already."""
    if isinstance(value, (bytes, bytearray, memoryview)):
        return MemoryFile(bytes(value))
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(value):
        buffer = io.BytesIO()
        sparse.save_npz(buffer, value.tocoo(), compressed=False)
        return MemoryFile(buffer.getbuffer())
    if (array := to_array(value)) is not None:
        return _npy_file(array)
    if (items := children(value)) is not None:
        return _npz_file(list(flatten(items)))
    raise TypeError(
        "View shows a path, an array, a tensor, a DataFrame, or a dict or list of arrays, "
        f"not {type(value).__name__}"
    )
