"""Tells apart states of a student's own design, even those that a set could not hold."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum
from typing import Any


def is_hashable(state: object) -> bool:
    """Whether a set can hold it, and would find an equal state built elsewhere."""
    try:
        hash(state)
    except TypeError:
        return False
    is_unique = state is None or isinstance(state, Enum)
    return is_unique or type(state).__eq__ is not object.__eq__


def key(state: object) -> Hashable:
    """Equal for equal states. Its hash changes if the state is changed in place."""
    return state if is_hashable(state) else _contents(state)


def _contents(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((name, _frozen(item)) for name, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Iterable):
        return tuple(map(_frozen, value))
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return _contents(getattr(value, "__dict__", slots))


def _frozen(value: object) -> Hashable:
    try:
        hash(value)
    except TypeError:
        return _contents(value)
    return value
