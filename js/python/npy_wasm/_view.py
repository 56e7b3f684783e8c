"""The widget. Its data stays in the kernel, which sends the ranges that the viewer asks for."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ._files import DiskFile, FileChangedError, MemoryFile, file_of, files_at
from ._options import check_options


class View(anywidget.AnyWidget):
    """Shows a file, a model's folder, an array, a tensor, a DataFrame, or a dict of them.

    A path may be of any size. A value is copied, and `close()` frees the copy.

    Args:
        source: What to show.
        name: The array to show first.
        label: The heading. Default: the file's name.
        theme: "light", "dark", or "auto" to follow the notebook.
        height: In pixels. Default: 520.
        checkboxes: Whether each array has a checkbox.
        read: Options of the JS library's `open`, such as `{"delimiter": ";"}`.
    """

    _esm = Path(__file__).with_name("viewer.js")

    data = traitlets.Bytes().tag(sync=True)
    size = traitlets.Int().tag(sync=True)
    files = traitlets.List[dict[str, Any]]().tag(sync=True)
    options = traitlets.Dict().tag(sync=True)

    _path: Path | None = None
    _sources: Sequence[DiskFile | MemoryFile] = ()

    def __init__(self, source: object, **options: Any) -> None:
        options = check_options(options)
        if isinstance(source, (str, os.PathLike)):
            self._path = Path(os.path.abspath(os.path.expanduser(source)))
            self._sources = files_at(self._path)
            options.setdefault("label", self._path.name)
        else:
            file = file_of(source)
            if file.names and options.get("name", file.names[0]) not in file.names:
                raise KeyError(f"there is no array named {options['name']!r}")
            self._sources = [file]
        super().__init__(options=options, **self._describe())
        self.on_msg(self._send_range)

    @traitlets.validate("options")
    def _check_options(self, proposal: dict[str, Any]) -> dict[str, Any]:
        return check_options(proposal["value"])

    def _describe(self) -> dict[str, Any]:
        """The traits that tell the viewer what it can ask for."""
        files = [
            {"name": file.name, "size": file.size, "version": file.version}
            for file in self._sources
            if isinstance(file, DiskFile)
        ]
        return {"size": sum(file.size for file in self._sources), "files": files}

    def _send_range(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        reply = {"id": request["id"]}
        try:
            file = self._sources[request.get("file", 0)]
            self.send(reply, [file.read(request["start"], request["end"])])
        except (OSError, IndexError) as error:
            self.send({**reply, "error": str(error)})
            if isinstance(error, FileChangedError) and self._path:
                self._reopen(self._path)

    def _reopen(self, path: Path) -> None:
        """The viewer opens the new file when it sees these traits change."""
        self._sources = files_at(path)
        with self.hold_sync():
            for name, value in self._describe().items():
                self.set_trait(name, value)

    def close(self) -> None:
        """Removes the viewer, and frees the copy of the data."""
        self._sources = ()
        super().close()

    def __repr__(self) -> str:
        # A saved notebook shows this where there is no kernel.
        return f"<View of {self._path.name if self._path else 'arrays'}: run the cell to see it>"
