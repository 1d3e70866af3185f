"""Reads OPEN and CLOSED out of whatever containers a student keeps them in."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from math import isfinite
from typing import Any

from exercises.problems.base import label

Row = tuple[str, str | None, float | None]
"""An entry of OPEN: state, parent's state, g."""

# Where queue classes, the standard library's and homemade ones, keep their entries.
STORES = ("queue", "heap", "list", "items", "elements", "data")
USUAL = (list, deque, set, dict)


class Unreadable(Exception):
    """A container does not hold what the contract asks for."""


def read_open(container: object, costs: bool) -> list[Row]:
    entries = _entries(container, "OPEN")
    if isinstance(container, dict):
        entries = list(container.items())
    nodes = [entry if hasattr(entry, "state") else _waiting_node(entry) for entry in entries]
    return [
        (
            state if type(state := node.state) is str else label(state),
            None
            if (parent := getattr(node, "parent", None)) is None
            else (
                state if type(state := getattr(parent, "state", parent)) is str else label(state)
            ),
            number(getattr(node, "g", None)) if costs else None,
        )
        for node in nodes
        if node is not None
    ]


def read_closed(container: object, states: Container[object]) -> list[str]:
    entries = _entries(container, "CLOSED")
    if isinstance(container, dict):
        entries = [
            key if _is_among(key, states) else (key, value) for key, value in container.items()
        ]
    return [
        state
        if type(state := getattr(entry, "state", entry)) is str
        else _closed_state(entry, states)
        for entry in entries
    ]


def number(value: Any) -> float | None:
    """A cost as JSON can carry it, whatever numeric type it came in."""
    try:
        cost = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return cost if isfinite(cost) else None


def _entries(container: Any, name: str) -> list[Any]:
    if isinstance(container, USUAL):
        return list(container)
    if isinstance(container, Mapping):
        return list(container.items())
    if isinstance(container, Iterable) and not isinstance(container, str):
        return list(container)
    fields = getattr(container, "__dict__", {})
    for store in (*(getattr(container, field, None) for field in STORES), *fields.values()):
        if isinstance(store, Iterable) and not isinstance(store, str | Iterator):
            return list(store.items() if isinstance(store, Mapping) else store)
    raise Unreadable(f"{name} is a {type(container).__name__}, not a collection")


def _waiting_node(entry: Any) -> Any:
    if type(entry) is tuple and entry and hasattr(entry[-1], "state"):
        return entry[-1]
    # A list with no node is a heap entry blanked out in place, as heapq's manual advises.
    if (node := _node_in(entry)) is None and not isinstance(entry, list):
        raise Unreadable(f"OPEN holds a {type(entry).__name__} with no node in it")
    return node


def _node_in(entry: Any) -> Any:
    """The node that a tuple or a priority wrapper holds, if any."""
    parts = entry if isinstance(entry, tuple | list) else getattr(entry, "__dict__", {}).values()
    for part in parts:
        if hasattr(part, "state"):
            return part
    for part in parts:
        if isinstance(part, tuple | list) and (node := _node_in(part)) is not None:
            return node
    return None


def _state_of(node: object) -> str:
    state = getattr(node, "state", node)
    return state if type(state) is str else label(state)


def _closed_state(entry: Any, states: Container[object]) -> str:
    if hasattr(entry, "state") or _is_among(entry, states):
        return _state_of(entry)
    if (node := _node_in(entry)) is not None:
        return _state_of(node)
    for part in entry if isinstance(entry, tuple | list) else ():
        if _is_among(part, states):
            return label(part)
    raise Unreadable(f"CLOSED holds a {type(entry).__name__} that is neither a node nor a state")


def _is_among(value: object, states: Container[object]) -> bool:
    try:
        return value in states
    except TypeError:  # unhashable, so no state
        return False
