"""What the stand-in modules do about the project's names that a search has no need of."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn


def absent_from(module: str) -> Callable[[str], object]:
    """A module's `__getattr__`: a stray import of any name works, and only its use fails."""

    def find(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Absent(f"{module}.{name} is not supplied: hand in your own {module}.py")

    return find


class _Absent:
    def __init__(self, message: str) -> None:
        self._message = message

    def __call__(self, *arguments: object, **named: object) -> NoReturn:
        raise ImportError(self._message)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(self._message)
