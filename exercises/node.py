"""The node of a search tree, as students build it."""

from __future__ import annotations

from collections.abc import Callable, Hashable

Trace = Callable[[object, object], None]
"""`trace(open, closed)`: shows the grader your two tables."""


class Node:
    """A state, the node it was reached from, and g, the cost from the start.

    Nodes have no order and are equal only to themselves: compare their states.
    """

    def __init__(
        self, state: Hashable, parent: Node | None = None, g: float = 0, action: object = None
    ) -> None:
        self.state = state
        self.parent = parent
        self.g = g
        self.action = action
        self.depth: int = 0 if parent is None else parent.depth + 1

    def path(self) -> list[Hashable]:
        """The states from the start to this node."""
        states = []
        node: Node | None = self
        while node is not None:
            states.append(node.state)
            node = node.parent
        return states[::-1]

    def __hash__(self) -> int:
        return hash(self.state)  # not its address, so a set of nodes has the same order each run

    def __repr__(self) -> str:
        parent = None if self.parent is None else self.parent.state
        return f"Node({self.state!r}, parent={parent!r}, g={self.g!r})"
