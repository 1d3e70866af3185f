"""Writes down OPEN and CLOSED. The usual containers are copied, and any other is searched."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from math import isfinite
from queue import Queue
from typing import Any

from exercises.containers import COLLECTIONS, PLAIN, is_among, nodes_in_open, states_in_closed
from exercises.faults import Faulty
from exercises.message import Message
from exercises.problems.base import label

Row = tuple[str, str | None, float | None]
"""An entry of OPEN: state, parent's state, g."""
NOT_ALIKE = (AttributeError, LookupError, TypeError, ValueError)
"""What copying raises when the entries are not all like the first."""


def g_of(node: Any) -> Any:
    """Russell and Norvig call it PATH-COST."""
    return node.g if hasattr(node, "g") else getattr(node, "path_cost", None)


def number(value: Any) -> float | None:
    """Gives a cost as JSON can carry it, whatever numeric type it came in."""
    try:
        cost = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return cost if isfinite(cost) else None


class TableReader(dict[tuple[Any, Any, Any], int]):
    """Numbers the rows of OPEN. An entry waits for many passes, but is written down only once."""

    def __init__(self, labels: Mapping[Hashable, str], events: Sequence[object], costs: bool):
        self.rows: list[Row] = []
        self.keeps_taken = False
        """Whether OPEN is a class that does not count all its nodes as waiting."""
        self._labels = labels
        self._events = events
        self._costs = costs

    def read(self, open: Any, closed: Any, is_first: bool) -> dict[str, object]:
        """Gives the event for one `trace` call."""
        if isinstance(open, Queue):
            open = open.queue
        try:
            numbers = self._open(open, is_first)
            tables: dict[str, object] = {"open": numbers, "closed": self._closed(closed)}
        except Faulty as unreadable:
            message = unreadable.fault.message
            assert isinstance(message, Message)
            arguments = {name: str(text)[:100] for name, text in message.arguments}
            return {"unreadable": {"code": message.code, **arguments}}
        if not isinstance(open, COLLECTIONS) and _length(open) != len(numbers):
            self.keeps_taken = True
        return tables

    def __missing__(self, held: tuple[Any, Any, Any]) -> int:
        self[held] = index = self._written(*held)
        return index

    def _written(self, state: Any, parent: Any, g: Any) -> int:
        if type(state) is not str:
            state = self._label(state)
        if type(parent) is not str and parent is not None:
            parent = self._label(parent)
        self.rows.append((state, parent, None if g is None else number(g)))
        return len(self.rows) - 1

    def _label(self, state: Any) -> str:
        return self._labels[state] if is_among(state, self._labels) else label(state)

    def _open(self, container: Any, is_first: bool) -> list[int]:
        store = container if isinstance(container, COLLECTIONS) else _only_store(container)
        if store is container or (store is not None and not is_first):
            try:
                return self._numbers(_column_of_nodes(store))
            except NOT_ALIKE:
                pass
        numbers = []
        for node in nodes_in_open(container, is_first):
            parent = getattr(node, "parent", None)
            held = node.state, getattr(parent, "state", parent), g_of(node) if self._costs else None
            try:
                numbers.append(self[held])
            except TypeError:  # a state that cannot be hashed
                numbers.append(self._written(*held))
        return numbers

    def _numbers(self, nodes: Iterable[Any]) -> list[int]:
        if self._costs:
            return [self[n.state, None if (p := n.parent) is None else p.state, n.g] for n in nodes]
        return [self[n.state, None if (p := n.parent) is None else p.state, None] for n in nodes]

    def _closed(self, container: Any) -> list[str]:
        labels = self._labels
        if isinstance(container, COLLECTIONS):
            try:
                if hasattr(next(iter(container), None), "state"):
                    return [labels[node.state] for node in container]
                return list(map(labels.__getitem__, container))
            except NOT_ALIKE:
                pass
        expanded = {event for event in self._events if type(event) is str}

        def count_expanded(states: list[Any]) -> int:
            return len(expanded.intersection(map(self._label, states)))

        return list(map(self._label, states_in_closed(container, labels, count_expanded)))


def _length(container: object) -> int | None:
    with suppress(Exception):
        return len(container) if isinstance(container, Sized) else None
    return None


def _only_store(container: object) -> Collection[Any] | None:
    """Most homemade queues are one list, and perhaps a counter."""
    if hasattr(container, "__iter__"):
        return None
    fields = getattr(container, "__dict__", {}).values()
    stores = [f for f in fields if type(f) not in PLAIN and not hasattr(f, "__next__")]
    return stores[0] if len(stores) == 1 and isinstance(stores[0], list | deque) else None


def _column_of_nodes(store: Any) -> Iterable[Any]:
    """Takes from each entry, such as (g, count, node), what the first has its one node in."""
    first = next(iter(store), None)
    if isinstance(store, dict) and not hasattr(first, "state"):
        store = store.values()
        first = next(iter(store), None)
    if hasattr(first, "state") or not store:
        return store  # type: ignore[no-any-return]
    if len(set(map(type, store))) > 1:
        raise TypeError
    if not isinstance(first, tuple | list):
        (name,) = [name for name, field in vars(first).items() if hasattr(field, "state")]
        return [getattr(entry, name) for entry in store]
    (index,) = [index for index, part in enumerate(first) if hasattr(part, "state")]
    if type(first) is list and (len(first) == 1 or len(set(map(len, store))) > 1):
        raise ValueError  # These are buckets.
    return [entry[index] for entry in store]
