"""Which states a student's variables hold, whatever they are kept in."""

from __future__ import annotations

from collections.abc import Container, Iterator
from types import FrameType
from typing import Any, NamedTuple

from exercises.containers import MUTABLE, fields_of, is_among
from exercises.problems.base import label
from exercises.recorder import Uncopied
from exercises.tables import g_of, number

DEEPEST = 3


class Held(NamedTuple):
    """An entry of a collection. It is the same one for as long as these stay the same."""

    state: str
    identity: int
    priority: float | None
    """The number that it begins with, as an entry of a heap does."""
    g: float | None
    parent: int


def collections_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """By name: those of its variables, and those inside them, as a queue object has."""
    named = {n: frame.f_globals[n] for n in frame.f_code.co_names if n in frame.f_globals}
    for name, value in {**named, **frame.f_locals}.items():
        yield from _collections(name, value, DEEPEST)


def _collections(name: str, value: object, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, MUTABLE):
        yield name, value
    elif depth > 1 and "state" not in (fields := _fields(value)):
        for field, inner in fields.items():
            yield from _collections(f"{name}.{field}", inner, depth - 1)


def _fields(value: object) -> dict[str, Any]:
    return {} if isinstance(value, Uncopied) else fields_of(value)


def held_in(collection: Any, states: Container[object]) -> Iterator[tuple[Held, object]]:
    """Each with its object, whose address is not used again for as long as that is kept."""
    is_dict = isinstance(collection, dict)
    for entry in list(collection.items() if is_dict else collection):
        if (state := state_of(entry, states)) is not None:
            own = entry[1] if is_dict else entry
            first = own[0] if isinstance(own, tuple | list) and own else None
            is_ranked = isinstance(first, int | float | tuple) and state_of(first, states) is None
            rank = first[0] if isinstance(first, tuple) and first else first
            priority = number(rank) if is_ranked and isinstance(rank, int | float) else None
            g, parent = number(g_of(own)), _fields(own).get("parent")
            yield Held(state, id(own), priority, g, id(parent)), own


def state_of(value: Any, states: Container[object], depth: int = DEEPEST) -> str | None:
    """The state that a value stands for: itself, a node's, a tuple's first, or a path's last."""
    if is_among(value, states):
        return label(value)
    if not depth or isinstance(value, str | int | float | set):
        return None
    if isinstance(value, tuple | list):
        is_path = isinstance(value, list) and len(set(map(type, value))) == 1
        parts = list(value[-1:] if is_path else value[:8])
    else:
        fields = value if isinstance(value, dict) else _fields(value)
        parts = [fields["state"]] if "state" in fields else list(fields.values())[:8]
    parts.sort(key=lambda part: (not is_among(part, states), not hasattr(part, "state")))
    return next((s for part in parts if (s := state_of(part, states, depth - 1)) is not None), None)
