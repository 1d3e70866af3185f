"""The problems that go with a request."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from exercises.problems import build
from exercises.states import KnownStates

GRAPHS = ("graph", "typed", "and-or", "family")
"""These kinds hold no code, and a search changes nothing in them."""


class Problems:
    def __init__(self, specs: Sequence[Mapping[str, Any]]) -> None:
        self._specs = specs
        self._graphs: dict[int, KnownStates] = {}
        self.classes: list[str] = [spec["source"] for spec in specs if "source" in spec]
        """The sources of the instructor's problem classes."""

    def build_graphs(self) -> None:
        """Does once, for all the students to come, what each one's process would do."""
        kinds = enumerate(spec["kind"] for spec in self._specs)
        self._graphs = {index: self[index] for index, kind in kinds if kind in GRAPHS}

    def __getitem__(self, index: int) -> KnownStates:
        return self._graphs.get(index) or KnownStates(build(self._specs[index]))
