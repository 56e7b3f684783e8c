"""Adds the files that the Python package shares with the JS package to a wheel or an sdist."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# By their names in the package, and their paths in the repository.
SHARED = {
    "viewer.js": "js/viewer/built/viewer.js",
    "LICENSE": "LICENSE",
    "LICENSE-THIRD-PARTY": "LICENSE-THIRD-PARTY",
}
EXTENSION = "share/jupyter/labextensions/npy-wasm"


class SharedFiles(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        is_unpacked_sdist = (root / "PKG-INFO").exists()
        paths = {
            name: str(root / "npy_wasm" / name if is_unpacked_sdist else root.parent.parent / path)
            for name, path in SHARED.items()
        }
        build_data["force_include"] |= {path: f"npy_wasm/{name}" for name, path in paths.items()}
        if self.target_name == "wheel":
            build_data["shared_data"] |= {
                "lab/manifest.json": f"{EXTENSION}/package.json",
                "lab/container.js": f"{EXTENSION}/static/container.js",
                "lab/plugin.js": f"{EXTENSION}/static/plugin.js",
                paths["viewer.js"]: f"{EXTENSION}/static/viewer.js",
            }
