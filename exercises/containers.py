"""Reads OPEN and CLOSED out of whatever containers a student keeps them in."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from math import isfinite
from typing import Any

from exercises.faults import Faulty
from exercises.message import Message
from exercises.problems.base import label

Row = tuple[str, str | None, float | None]
"""An entry of OPEN: state, parent's state, g."""

# Where queue classes, the standard library's and homemade ones, keep their entries.
STORES = ("queue", "heap", "list", "items", "elements", "data")
SEQUENCES = (list, deque)
USUAL = (*SEQUENCES, set, dict)
NESTS = (tuple, *USUAL)
PLAIN = frozenset([str, int, float, bool, type(None)])


def _unreadable(code: str, value: object, **more: str) -> Faulty:
    return Faulty("tables", Message(code, type=type(value).__name__, **more))


def read_open(container: object, costs: bool) -> list[Row]:
    nodes = []
    for entry in _entries(container, "OPEN"):
        if hasattr(entry, "state"):
            nodes.append(entry)
        elif (
            type(entry) in (tuple, list)
            and entry
            and hasattr(entry[-1], "state")
            and PLAIN.issuperset(map(type, entry[:-1]))
        ):
            nodes.append(entry[-1])  # the usual entry of a heap, known at a glance
        else:
            nodes += _waiting_nodes(entry)
    return [
        (
            state if type(state := node.state) is str else label(state),
            None
            if (parent := getattr(node, "parent", None)) is None
            else (
                state if type(state := getattr(parent, "state", parent)) is str else label(state)
            ),
            number(g_of(node)) if costs else None,
        )
        for node in nodes
    ]


def read_closed(container: object, states: Container[object]) -> list[str]:
    entries = [] if container is None else _entries(container, "CLOSED")
    if isinstance(container, dict):
        entries = [key if _is_among(key, states) else (key, value) for key, value in entries]
    return [
        state
        if type(state := getattr(entry, "state", entry)) is str
        else _closed_state(entry, states)
        for entry in entries
    ]


def g_of(node: Any) -> Any:
    """Russell and Norvig call it PATH-COST."""
    return node.g if hasattr(node, "g") else getattr(node, "path_cost", None)


def number(value: Any) -> float | None:
    """A cost as JSON can carry it, whatever numeric type it came in."""
    try:
        cost = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return cost if isfinite(cost) else None


def _entries(container: Any, name: str) -> list[Any]:
    if isinstance(container, USUAL):
        return list(container.items() if isinstance(container, dict) else container)
    for field in STORES:
        if isinstance(store := getattr(container, field, None), SEQUENCES):
            return list(store)
    if _is_store(container):
        return list(container.items() if isinstance(container, Mapping) else container)
    if not (stores := [store for store in _fields(container) if _is_store(store)]):
        raise _unreadable("faults:no-collection", container, table=name)
    # A homemade queue may keep its nodes in several places, and states in others.
    nodes = {id(node): node for store in stores for node in _nodes_in(store)}
    return list(nodes.values()) or (list(stores[0]) if name == "CLOSED" else [])


def _is_store(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Iterator)


def _fields(value: object) -> list[Any]:
    slots = (getattr(value, slot, None) for slot in getattr(value, "__slots__", ()))
    return [*getattr(value, "__dict__", {}).values(), *slots]


def _waiting_nodes(entry: Any) -> list[Any]:
    # A list with no node is an empty bucket, or a heap entry blanked out as heapq's manual advises.
    nodes = _nodes_in(entry)
    if not nodes and not any(isinstance(part, USUAL) for part in (entry, *_parts(entry))):
        raise _unreadable("faults:no-node-in-open", entry)
    return nodes


def _parts(entry: Any) -> Any:
    if isinstance(entry, dict):
        return entry.items()
    return entry if isinstance(entry, NESTS) else _fields(entry)


def _nodes_in(entry: Any) -> list[Any]:
    """A bucket holds many nodes. A tuple or a wrapper holds one, perhaps beside its parent."""
    parts = _parts(entry)
    nodes = [part for part in parts if hasattr(part, "state")]
    if nodes[1:] and not isinstance(entry, USUAL):
        return [nodes[1] if getattr(nodes[1], "parent", None) is nodes[0] else nodes[0]]
    return nodes or [node for part in parts if type(part) not in PLAIN for node in _held(part)]


def _held(part: Any) -> list[Any]:
    if isinstance(part, NESTS):
        return _nodes_in(part)
    return [field for field in _fields(part) if hasattr(field, "state")][:1]


def _state_of(node: object) -> str:
    state = getattr(node, "state", node)
    return state if type(state) is str else label(state)


def _closed_state(entry: Any, states: Container[object]) -> str:
    if hasattr(entry, "state") or _is_among(entry, states):
        return _state_of(entry)
    if nodes := _nodes_in(entry):
        return _state_of(nodes[0])
    for part in entry if isinstance(entry, tuple | list) else ():
        if _is_among(part, states):
            return label(part)
    raise _unreadable("faults:no-state-in-closed", entry)


def _is_among(value: object, states: Container[object]) -> bool:
    try:
        return value in states
    except TypeError:  # unhashable, so no state
        return False
