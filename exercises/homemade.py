"""Looks inside a container of the student's own class, and leaves it as it was."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import islice
from types import ModuleType
from typing import Any

# Where queue classes, the standard library's and homemade ones, usually keep their entries.
STORES = ("queue", "heap", "list", "items", "elements", "data")
USUAL = (list, deque, set, dict)
NESTS = (tuple, *USUAL)
COLLECTIONS = (frozenset, *NESTS)
PLAIN = frozenset([str, int, float, bool, type(None)])
ENDLESS = 10**6
"""No table of a case has so many entries."""


def fields_of(value: object) -> list[Any]:
    fields = [*getattr(value, "__dict__", {}).values()]
    for slot in getattr(value, "__slots__", ()):
        fields.append(getattr(value, slot, None))
    return fields


def contents(container: Any) -> Any:
    """As one plain collection: its own account of itself, or its main store. Else None."""
    if isinstance(container, USUAL):
        return container
    named = (getattr(container, name, None) for name in STORES)
    store = next((store for store in named if isinstance(store, list | deque)), None)
    if (entries := _iterated(container)) is None:
        return store
    is_for_show = entries and PLAIN.issuperset(map(type, entries))
    return store if is_for_show and store and hasattr(store[0], "state") else entries


def stores_within(container: Any) -> list[Any]:
    """Its collections, but not those that lie inside one."""
    return [part for part in _within(container, opens=()) if isinstance(part, COLLECTIONS)]


def nodes_within(container: Any) -> list[Any]:
    return [part for part in _within(container, opens=COLLECTIONS) if hasattr(part, "state")]


def without_spent_roots(nodes: list[Any]) -> list[Any]:
    """A queue that only moves an index keeps what has left it. The rest pass for stale entries."""
    above: set[int] = set()
    for node in nodes:
        while (node := getattr(node, "parent", None)) is not None and id(node) not in above:
            above.add(id(node))
    return [n for n in nodes if id(n) not in above or getattr(n, "parent", None) is not None]


def _iterated(container: Any) -> Any:
    if not isinstance(container, Iterable) or isinstance(container, str | bytes | Iterator):
        return None
    if getattr(container, "__slots__", None):
        return None
    try:
        if hasattr(container, "__dict__") and not isinstance(container, tuple | frozenset):
            fields = vars(container).items()
            container = object.__new__(type(container))  # to iterate over it may be to empty it
            vars(container).update({k: copy(v) if isinstance(v, USUAL) else v for k, v in fields})
        if isinstance(container, Mapping):
            return dict(container)
        entries = list(islice(container, ENDLESS))
    except Exception:
        return None
    return entries if len(entries) < ENDLESS else None


def _within(container: Any, opens: tuple[type, ...]) -> Iterator[Any]:
    """Breadth first. A node leads on only as the link of a list."""
    found, seen = [container], {id(container)}
    for value in found:
        parts: Iterable[Any]
        if isinstance(value, COLLECTIONS):
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            parts = parts if isinstance(value, opens) else ()
        elif value is container:  # a node that it only remembers, such as the last, is no entry
            parts = [f for f in fields_of(value) if hasattr(f, "next") or not hasattr(f, "state")]
        elif hasattr(value, "state"):
            parts = [getattr(value, "next", None)]
        else:
            parts = () if callable(value) or isinstance(value, ModuleType) else fields_of(value)
        for part in parts:
            if type(part) not in PLAIN and id(part) not in seen:
                seen.add(id(part))
                found.append(part)
                yield part
