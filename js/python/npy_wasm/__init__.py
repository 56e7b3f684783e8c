"""A viewer of arrays and model files for JupyterLab and marimo.

from npy_wasm import View

View("model.safetensors")
View({"x": x, "y": y}, height=400)
"""

from ._view import View

__all__ = ["View"]
