"""A family tree, searched for someone who lived a given number of years."""

from __future__ import annotations

from collections.abc import Iterable

from exercises.problems.graph import Graph

Person = tuple[str, str | None, int, int]
"""Name, parent's name, year of birth, year of death."""


class Family(Graph):
    """The goal is a test on a person, so no name gives it away."""

    def __init__(self, people: Iterable[Person], start: str, lifespan: int) -> None:
        people = list(people)
        edges = [(parent, name, 1) for name, parent, _, _ in people if parent is not None]
        super().__init__(edges, start, goals=())
        self._years = {name: died - born for name, _, born, died in people}
        self._lifespan = lifespan

    def is_goal(self, state: str) -> bool:
        return self._years.get(state) == self._lifespan
