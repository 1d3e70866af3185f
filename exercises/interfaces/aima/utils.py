"""Stands in for aima-python's `utils` where a submission has none: what a search needs of it."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable
from typing import Any


class PriorityQueue:
    """`queue[item]` is the priority of an equal item, and `del queue[item]` removes it."""

    def __init__(self, order: str = "min", f: Callable[[Any], Any] = lambda item: item) -> None:
        self.heap: list[tuple[Any, Any]] = []
        self.f = f if order == "min" else lambda item: -f(item)

    def append(self, item: Any) -> None:
        heapq.heappush(self.heap, (self.f(item), item))

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[1]

    def __len__(self) -> int:
        return len(self.heap)

    def __contains__(self, item: object) -> bool:
        return any(waiting == item for _, waiting in self.heap)

    def __getitem__(self, item: object) -> Any:
        return self.heap[self._index(item)][0]

    def __delitem__(self, item: object) -> None:
        self.heap.pop(self._index(item))
        heapq.heapify(self.heap)

    def _index(self, item: object) -> int:
        for index, (_, waiting) in enumerate(self.heap):
            if waiting == item:
                return index
        raise KeyError(item)


def memoize(function: Any, slot: str | None = None, maxsize: int = 32) -> Any:
    """With a slot, the value is kept in that attribute of the first argument."""

    def stored(item: Any, *more: Any) -> Any:
        assert slot
        if not hasattr(item, slot):
            setattr(item, slot, function(item, *more))
        return getattr(item, slot)

    return stored if slot else function


def is_in(item: object, items: Iterable[object]) -> bool:
    return any(each is item for each in items)
