"""Reads OPEN and CLOSED out of whatever containers a student keeps them in."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice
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
NO_NODES = PLAIN | {frozenset, *NESTS}
ONLY_TEXT = frozenset([str])
ENDLESS = 10**6
"""No OPEN of a case has so many entries."""


def _unreadable(code: str, value: object, **more: str) -> Faulty:
    return Faulty("tables", Message(code, type=type(value).__name__, **more))


class Rows(dict[tuple[Any, Any, Any], int]):
    """Numbers the rows of OPEN. An entry waits for many passes, but is written down only once."""

    def __init__(self) -> None:
        self.written: list[Row] = []

    def __missing__(self, held: tuple[Any, Any, Any]) -> int:
        self[held] = number = self.write(*held)
        return number

    def write(self, state: Any, parent: Any, g: Any) -> int:
        state = state if type(state) is str else label(state)
        parent = parent if parent is None or type(parent) is str else label(parent)
        self.written.append((state, parent, None if g is None else number(g)))
        return len(self.written) - 1


class Text:
    """Stands for the set of all the states of a problem whose states are strings."""

    def __contains__(self, value: object) -> bool:
        return isinstance(value, str)

    def issuperset(self, values: Iterable[object]) -> bool:
        return ONLY_TEXT.issuperset(map(type, values))


States = Text | set[Hashable]


def read_open(container: object, costs: bool, rows: Rows) -> list[int]:
    entries = _entries(container, "OPEN")
    try:
        nodes = _column_of_nodes(entries)
        if costs:
            return [rows[node.state, node.parent.state, node.g] for node in nodes]
        return [rows[node.state, node.parent.state, None] for node in nodes]
    except (AttributeError, TypeError, ValueError):  # they are not all alike, or not all nodes
        nodes = [node for entry in entries for node in _waiting_nodes(entry)]
    if not isinstance(container, USUAL):
        nodes = _without_spent_root(nodes)
    held = [(node.state, _parent_of(node), g_of(node) if costs else None) for node in nodes]
    try:
        return [rows[row] for row in held]
    except TypeError:  # a state that cannot be hashed
        return [rows.write(*row) for row in held]


def read_closed(container: object, states: States, events: Sequence[object]) -> list[str]:
    entries = [] if container is None else _entries(container, "CLOSED")
    keys = list(container) if isinstance(container, dict) else entries
    try:
        found = [key.state for key in keys]
    except AttributeError:
        if ONLY_TEXT.issuperset(map(type, keys)) and isinstance(states, Text):
            return keys
        found = keys
        if not _are_among(keys, states):
            found = _column_of_states(keys, states, events) or [
                _closed_state(key if _is_among(key, states) else entry, states)
                for key, entry in zip(keys, entries, strict=True)
            ]
    return found if ONLY_TEXT.issuperset(map(type, found)) else list(map(label, found))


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
            nodes = _iterated(container) if name == "OPEN" else None
            return list(store) if nodes is None else nodes
    if _is_store(container):
        return list(container.items() if isinstance(container, Mapping) else container)
    if not (stores := [store for store in _fields(container) if _is_store(store)]):
        raise _unreadable("faults:no-collection", container, table=name)
    # A homemade queue may keep its nodes in several places, and states in others.
    held = {id(node): node for store in stores for node in _nodes_in(store)}
    return list(held.values()) or (list(stores[0]) if name == "CLOSED" else [])


def _iterated(queue: Any) -> list[Any] | None:
    """The nodes that a queue says it holds. Its list may also have those that have left."""
    if not (_is_store(queue) and hasattr(queue, "__dict__")):
        return None
    try:
        twin = object.__new__(type(queue))  # to iterate over it may be to empty it
        fields = vars(queue).items()
        vars(twin).update({k: copy(v) if isinstance(v, USUAL) else v for k, v in fields})
        entries = list(islice(twin, ENDLESS))
        nodes = [node for entry in entries for node in _waiting_nodes(entry)]
        return nodes if len(entries) < ENDLESS else None
    except Exception:
        return None


def _without_spent_root(nodes: list[Any]) -> list[Any]:
    """A queue that only moves an index keeps what has left it. The rest pass for stale entries."""
    parents = {id(getattr(node, "parent", None)) for node in nodes}
    return [node for node in nodes if _parent_of(node) is not None or id(node) not in parents]


def _is_store(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Iterator)


def _fields(value: object) -> list[Any]:
    fields = [*getattr(value, "__dict__", {}).values()]
    for slot in getattr(value, "__slots__", ()):
        fields.append(getattr(value, slot, None))
    return fields


def _column_of_nodes(entries: list[Any]) -> Sequence[Any]:
    """Of entries like (g, count, node), the one column that can hold nodes. Else the entries."""
    if not entries or hasattr(entries[0], "state"):
        return entries
    if len(set(map(type, entries))) > 1:
        raise TypeError
    parts = entries if type(entries[0]) in (tuple, list) else map(_parts, entries)
    columns = zip(*parts, strict=True)
    (nodes,) = [column for column in columns if not NO_NODES.issuperset(map(type, column))]
    return nodes


def _parent_of(node: Any) -> Any:
    parent = getattr(node, "parent", None)
    return getattr(parent, "state", parent)


def _waiting_nodes(entry: Any) -> list[Any]:
    if hasattr(entry, "state"):
        return [entry]
    if entry is None:  # an unused slot, such as the first of a heap that counts from 1
        return []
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


def _column_of_states(entries: list[Any], states: States, events: Sequence[object]) -> list[Any]:
    """Of entries like (g, state), in which a g may look like a state: the one most expanded."""
    is_table = set(map(type, entries)) == {tuple} and len(set(map(len, entries))) == 1
    if not is_table or any(_is_among(entry, states) for entry in entries):
        return []
    columns = list(map(list, zip(*entries, strict=True)))
    if not all(NO_NODES.issuperset(map(type, column)) for column in columns):
        return []
    columns = [column for column in columns if _are_among(column, states)]
    if len(columns) < 2:
        return columns[0] if columns else []
    expanded = {event for event in events if type(event) is str}
    return max(columns, key=lambda column: len(expanded.intersection(map(label, column))))


def _closed_state(entry: Any, states: States) -> Any:
    if type(entry) is str or hasattr(entry, "state") or _is_among(entry, states):
        return getattr(entry, "state", entry)
    if nodes := _nodes_in(entry):
        return nodes[0].state
    for part in entry if isinstance(entry, tuple | list) else ():
        if _is_among(part, states):
            return part
    raise _unreadable("faults:no-state-in-closed", entry)


def _is_among(value: object, states: States) -> bool:
    try:
        return value in states
    except Exception:  # unhashable, or a node whose own __eq__ expects another node
        return False


def _are_among(values: list[Any], states: States) -> bool:
    try:
        return states.issuperset(values)
    except Exception:
        return False
