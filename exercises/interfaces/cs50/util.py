"""Stands in for the project's `util` where a submission has none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Node:
    state: Any
    parent: Any
    action: Any


class StackFrontier:
    end = -1

    def __init__(self) -> None:
        self.frontier: list[Any] = []

    def add(self, node: Any) -> None:
        self.frontier.append(node)

    def remove(self) -> Any:
        return self.frontier.pop(self.end)

    def empty(self) -> bool:
        return not self.frontier

    def contains_state(self, state: object) -> bool:
        return state in [node.state for node in self.frontier]


class QueueFrontier(StackFrontier):
    end = 0
