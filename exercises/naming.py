"""Python's own messages name classes and functions. Ours go by the names that students know."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

Named = TypeVar("Named")


def known_as(name: str) -> Callable[[Named], Named]:
    def rename(thing: Any) -> Any:
        thing.__name__ = thing.__qualname__ = name
        thing.__module__ = "builtins"  # which a repr leaves out
        return thing

    return rename
