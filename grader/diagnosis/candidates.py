"""The catalogue as procedures to try on a student's runs: one mistake, or several together."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property

from reference.algorithms import Algorithm, Swap
from reference.mistakes import Mistake, mistakes_of
from reference.mistakes.shared import JOINT
from reference.search.engine import Procedure
from reference.search.rules import Rules

ENDINGS = frozenset({"crash", "guesses", "links", "is_disordered"})
"""Parts that only the ending of a run can show. A disordered OPEN fits any passes at all."""
ORDER = frozenset({"rank", "step"})
"""Two mistakes in these would mimic a third order: the most steps first is depth-first search."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A right procedure, with each of some mistakes written into it in one way."""

    base: Procedure
    mistakes: tuple[Mistake, ...] = ()
    swaps: tuple[Swap, ...] = ()
    needs_tables: bool = False

    @cached_property
    def parts(self) -> Swap:
        return {name: part for swap in self.swaps for name, part in swap.items()}

    @cached_property
    def procedure(self) -> Procedure:
        return replace(self.base, **self.parts)

    @cached_property
    def shows_in_passes(self) -> bool:
        return all(ENDINGS.isdisjoint(swap) and swap.keys() != {"answer"} for swap in self.swaps)


@cache
def right(base: Procedure) -> Candidate:
    return Candidate(base)


@cache
def candidates(algorithm: Algorithm, rules: Rules, base: Procedure) -> list[Candidate]:
    """Each way to write each single mistake."""
    return [
        Candidate(base, (mistake,), (swap,), swap in form.traced_ways)
        for mistake in mistakes_of(algorithm, rules)
        if not mistake.needs_rerun
        for form in [mistake.forms[algorithm.id]]
        for swap in form.ways + form.rarer_ways + form.traced_ways
    ]


@cache
def joint_candidates(algorithm: Algorithm, rules: Rules, base: Procedure) -> list[Candidate]:
    possible = {mistake.id: mistake for mistake in mistakes_of(algorithm, rules)}
    return [
        Candidate(base, tuple(possible[name] for name in names), (swap, swap))
        for names, swap in JOINT.items()
        if all(name in possible for name in names)
    ]


@cache
def with_another(algorithm: Algorithm, rules: Rules, partial: Candidate) -> list[Candidate]:
    """With one more mistake, in a part that is still right."""
    return [
        Candidate(
            partial.base,
            partial.mistakes + other.mistakes,
            partial.swaps + other.swaps,
            partial.needs_tables or other.needs_tables,
        )
        for other in candidates(algorithm, rules, partial.base)
        if other.mistakes[0] not in partial.mistakes
        and partial.parts.keys().isdisjoint(other.parts)
        and not (ORDER & partial.parts.keys() and ORDER & other.parts.keys())
    ]
