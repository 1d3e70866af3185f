"""Keeps memory addresses out of a run, so that the same code always gets the same score.

A set of plain objects is ordered by their addresses, and so is a heap of (g, id(node), node).
"""

from __future__ import annotations

import builtins
from collections.abc import Container
from types import FunctionType
from typing import Any

from exercises.naming import known_as

_numbers: dict[int, tuple[int, object]] = {}
"""By address. The object is kept, so that no address is used twice."""


@known_as("id")
def serial_number(value: object) -> int:
    """The `id` that student code gets: objects are numbered as they are first asked about."""
    return _numbers.setdefault(id(value), (len(_numbers), value))[0]


@known_as("object")
class Numbered:
    __slots__ = ()

    def __hash__(self) -> int:
        # As a mixin, it may stand before a class that is equal by value.
        is_plain = type(self).__eq__ is object.__eq__
        return serial_number(self) if is_plain else super().__hash__()


def number_instances(files: Container[str]) -> None:
    """The classes of these files that have no base get Numbered."""
    build = builtins.__build_class__

    def build_class(body: FunctionType, name: str, *bases: type, **named: Any) -> Any:
        if bases in ((), (object,)) and body.__code__.co_filename in files:
            bases = (Numbered,)
        return build(body, name, *bases, **named)

    vars(builtins)["__build_class__"] = build_class
