"""Stands in for aima-python's `utils` where a submission has none: what a search needs of it."""

from __future__ import annotations

# Students reach aima-python's own imports through `from utils import *`.
import bisect  # noqa: F401
import collections
import functools  # noqa: F401
import heapq
import math
import operator  # noqa: F401
import os  # noqa: F401
import random  # noqa: F401
from collections.abc import Callable, Iterable
from itertools import chain, combinations  # noqa: F401
from typing import Any

inf = infinity = math.inf
argmin, argmax = min, max
Stack = list


class _Numpy:
    """`np.inf` is all that most searches want of it, so numpy is loaded only for more."""

    inf = math.inf

    def __getattr__(self, name: str) -> Any:
        return getattr(__import__("numpy"), name)


np = _Numpy()


class FIFOQueue(collections.deque[Any]):
    def __init__(self, maxlen: int | None = None, items: Iterable[Any] = ()) -> None:
        super().__init__(items, maxlen)

    def pop(self) -> Any:  # type: ignore[override]
        return self.popleft()


class PriorityQueue:
    """`queue[item]` is the priority of an equal item, and `del queue[item]` removes it.

    Earlier versions take `min` for "min", and their `queue[item]` is the equal item itself.
    """

    def __init__(self, order: object = "min", f: Callable[[Any], Any] = lambda item: item) -> None:
        self.heap: list[tuple[Any, Any]] = []
        if order not in ("min", min, "max", max):
            raise ValueError(order)
        self.f = f if order in ("min", min) else lambda item: -f(item)
        self._is_early = callable(order)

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
        priority, waiting = self.heap[self._index(item)]
        return waiting if self._is_early else priority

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
