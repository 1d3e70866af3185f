"""What IPython puts within reach of a notebook."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

MODULES = ("IPython", "IPython.display", "IPython.core", "IPython.core.display")


class Inert(ModuleType):
    """Stands for IPython's shell and its means of display, and for all that they return."""

    __all__ = ("HTML", "Image", "Markdown", "clear_output", "display")

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **named: object) -> Inert:
        return self


def add_ipython(namespace: dict[str, Any]) -> None:
    inert = Inert("IPython")
    namespace.update(get_ipython=inert, display=inert)
    if "IPython" not in sys.modules:
        sys.modules.update(dict.fromkeys(MODULES, inert))
