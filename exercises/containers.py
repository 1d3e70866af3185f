"""Reads OPEN and CLOSED out of whatever containers a student keeps them in."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any

from exercises.faults import Faulty
from exercises.homemade import (
    COLLECTIONS,
    NESTS,
    PLAIN,
    USUAL,
    contents,
    fields_of,
    nodes_within,
    stores_within,
    without_spent_roots,
)
from exercises.message import Message
from exercises.problems.base import label

Row = tuple[str, str | None, float | None]
"""An entry of OPEN: state, parent's state, g."""

NO_NODES = PLAIN.union(COLLECTIONS)
ONLY_TEXT = frozenset([str])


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
    store = contents(container)
    entries = nodes_within(container) if store is None else _entries(store)
    try:
        nodes = _column_of_nodes(entries)
        if nodes and costs:
            return [rows[node.state, node.parent.state, node.g] for node in nodes]
        if nodes:
            return [rows[node.state, node.parent.state, None] for node in nodes]
    except (AttributeError, TypeError, ValueError):  # they are not all alike, or not all nodes
        pass
    if store is container:
        nodes = [node for entry in entries for node in _waiting_nodes(entry)]
    else:
        nodes = without_spent_roots(_homemade_nodes(container, entries, not rows.written))
    held = [(node.state, _parent_of(node), g_of(node) if costs else None) for node in nodes]
    try:
        return [rows[row] for row in held]
    except TypeError:  # a state that cannot be hashed
        return [rows.write(*row) for row in held]


def read_closed(container: object, states: States, events: Sequence[object]) -> list[str]:
    if (store := [] if container is None else contents(container)) is not None:
        return _closed_states(store, states, events)
    stores = list(filter(None, _stores(container, "CLOSED")))
    # Nodes leave the least doubt, unless they are the parents of what is closed.
    held = {id(node): node for s in stores if not _has_gaps(s) for node in _nodes_in(s)}
    stores = [list(held.values())] if held else stores
    for store in stores[:-1]:
        with suppress(Faulty):
            return _closed_states(store, states, events)
    return _closed_states(stores[-1], states, events) if stores else []


def _closed_states(store: Any, states: States, events: Sequence[object]) -> list[str]:
    entries = _entries(store)
    keys = list(store) if isinstance(store, dict) else entries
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


def _entries(store: Any) -> list[Any]:
    return list(store.items() if isinstance(store, dict) else store)


def _stores(container: object, table: str) -> list[Any]:
    if not (stores := stores_within(container)):
        raise _unreadable("faults:no-collection", container, table=table)
    return stores


def _cells(row: Any) -> Any:
    return row.values() if isinstance(row, dict) else row


def _has_gaps(store: Any) -> bool:
    """As a table of parents has, since the start has none."""
    rows = map(_cells, _entries(store))
    return any(cell is None for row in rows if isinstance(row, Collection) for cell in row)


def _homemade_nodes(container: object, entries: list[Any], is_first: bool) -> list[Any]:
    """Such a class may keep its nodes in one place, and states or priorities in others."""
    with suppress(Faulty):
        if nodes := [node for entry in entries for node in _waiting_nodes(entry)]:
            return nodes
    if not is_first and not entries:
        return []
    if (nodes := nodes_within(container)) or not is_first:
        return nodes
    # It does not even hold the start, so say what it holds instead.
    entries = entries or _entries(max(_stores(container, "OPEN"), key=len))
    return [node for entry in entries for node in _waiting_nodes(entry)]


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
    return entry if isinstance(entry, NESTS) else fields_of(entry)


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
    return [field for field in fields_of(part) if hasattr(field, "state")][:1]


def _column_of_states(entries: list[Any], states: States, events: Sequence[object]) -> list[Any]:
    """Of rows like (g, state, parent), in which others may look like a state: the most expanded."""
    if any(not isinstance(row, tuple | list | dict) or _is_among(row, states) for row in entries):
        return []
    if len(set(map(len, entries))) != 1:
        return []
    columns = list(map(list, zip(*map(_cells, entries), strict=True)))
    # The start has no parent, so a column of parents is not all nodes, nor all states.
    if nodes := [column for column in columns if all(hasattr(cell, "state") for cell in column)]:
        return [node.state for node in nodes[0]]
    if any(_nodes_in(entry) for entry in entries[:1]):  # nodes that lie deeper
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
