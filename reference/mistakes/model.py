"""What a known mistake is: the engine with a part swapped. Its words are in mistakes.po."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from exercises.message import Message
from reference.algorithms import Swap
from reference.search.rules import Repeats, Rules


@dataclass(frozen=True)
class Form:
    """A mistake as it appears in one algorithm."""

    example: str
    """A small graph that shows it, in the short notation."""
    ways: tuple[Swap, ...]
    """The ways it gets written. An assignment's cases must expose each."""
    rarer_ways: tuple[Swap, ...] = ()
    """Recognised, but not demanded of the cases."""
    traced_ways: tuple[Swap, ...] = ()
    """Recognised only from tables, since they fit any order of expansions."""
    limit: int = 3
    """The example's depth limit, where the search has one."""


def rare(example: str, *ways: Swap, limit: int = 3) -> Form:
    """A form that is recognised, but that an assignment's cases need not expose."""
    return Form(example, (), ways, limit=limit)


def under_any_rules(rules: Rules) -> bool:
    return True


def where_states_are_expanded_once(rules: Rules) -> bool:
    return rules.repeats in (None, Repeats.ONCE, Repeats.REOPEN)


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """Something that a student can be told is wrong, under an id."""

    id: str

    @property
    def title(self) -> Message:
        return self._words("title")

    @property
    def explanation(self) -> Message:
        return self._words("explanation")

    @property
    def question(self) -> Message:
        return self._words("question")

    def _words(self, part: str) -> Message:
        return Message(f"mistakes:{self.id}.{part}")


@dataclass(frozen=True, eq=False)
class Mistake(Diagnosis):
    forms: Mapping[str, Form] = field(repr=False)
    """By algorithm id."""
    applies: Callable[[Rules], bool] = under_any_rules
    needs_example: bool = False
    """It fits so many runs that it is named only if the code also fails its example."""
    needs_rerun: bool = False
    """It shows only when the code is run twice, so no single run can match it."""
