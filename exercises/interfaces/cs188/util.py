"""Stands in for the project's `util` where a submission has none."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from exercises.interfaces.cs188.absent import absent_from


class Stack:
    """The newest item is last in `list`."""

    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Queue:
    """The newest item is first in `list`."""

    __init__, pop, isEmpty = Stack.__init__, Stack.pop, Stack.isEmpty
    list: list[Any]

    def push(self, item: Any) -> None:
        self.list.insert(0, item)


class PriorityQueue:
    """The lowest priority leaves first; among equals, the item pushed first."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[-1]

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: Any, priority: Any) -> None:
        """Lowers the priority of an equal item, never raises it, and pushes one that is absent."""
        place = next((i for i, entry in enumerate(self.heap) if entry[-1] == item), None)
        if place is None:
            self.push(item, priority)
        elif priority < self.heap[place][0]:
            self.heap[place] = (priority, self.heap[place][1], item)
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, 0)


def manhattanDistance(xy1: Sequence[float], xy2: Sequence[float]) -> float:
    return sum(abs(xy1[axis] - xy2[axis]) for axis in (0, 1))


def raiseNotDefined() -> NoReturn:
    raise NotImplementedError


__getattr__ = absent_from("util")
