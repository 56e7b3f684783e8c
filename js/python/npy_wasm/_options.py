"""Checks the viewer's options, so that a mistake raises in the cell that made it."""

import json
import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any


def _is_height(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 < float(value) < math.inf


def _is_json_object(value: object) -> bool:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        return False
    return isinstance(value, dict)


# What each option must be, and the test of that.
RULES: dict[str, tuple[str, Callable[[object], bool]]] = {
    "name": ("a string", lambda value: isinstance(value, str)),
    "label": ("a string", lambda value: isinstance(value, str)),
    "theme": ("'auto', 'light' or 'dark'", lambda value: value in ("auto", "light", "dark")),
    "height": ("a positive number of pixels", _is_height),
    "checkboxes": ("True or False", lambda value: isinstance(value, bool)),
    "read": ("a dict of JSON values", _is_json_object),
}


def check_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the options that are not None."""
    for key, value in options.items():
        if key not in RULES:
            raise TypeError(f"View has no option {key!r}; its options are {', '.join(RULES)}")
        expected, accepts = RULES[key]
        if value is not None and not accepts(value):
            raise ValueError(f"View's option {key} must be {expected}, not {value!r}")
    return {key: value for key, value in options.items() if value is not None}
