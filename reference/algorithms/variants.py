"""The procedures that a set of rules allows."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Any

from reference.algorithms.model import Algorithm
from reference.search import repeats
from reference.search.engine import Procedure
from reference.search.rules import Repeats, Rules, Ties


def conventions(algorithm: Algorithm, rules: Rules) -> list[Rules]:
    """Each way to fix the rules that are left free, the algorithm's default first."""

    def values(given: Any, default: Any, sound: tuple[Any, ...]) -> list[Any]:
        return [given] if given else sorted(sound, key=lambda value: value is not default)

    default = algorithm.rules
    return [
        Rules(goal_test, repeat, rules.ties)
        for repeat in values(rules.repeats, default.repeats, algorithm.sound_repeats)
        for goal_test in values(rules.goal_test, default.goal_test, algorithm.goal_tests)
    ]


@cache
def procedures(algorithm: Algorithm, rules: Rules) -> tuple[Procedure, ...]:
    """Every procedure that obeys the rules. The first is the canonical one."""
    found, loosest = [], min(algorithm.sound_repeats, key=list(Repeats).index)
    for fixed in conventions(algorithm, rules):
        assert fixed.goal_test and fixed.repeats
        plain = Procedure(
            algorithm.rank, fixed.ties, fixed.goal_test, repeats.keep_all, **algorithm.parts
        )
        ages_matter = fixed.ties in (Ties.EARLIEST, Ties.LATEST)
        found += [
            replace(plain, **habit)
            for habit in algorithm.habits[fixed.repeats]
            if ages_matter or "inherits_age" not in habit
            if habit.get("goal_test", fixed.goal_test) is fixed.goal_test
        ]
        # Where no state need be remembered at all, dropping only some repeats is right too.
        if rules.repeats is None and fixed.repeats is loosest:
            found += [replace(plain, admit=admit) for admit in algorithm.partial_filters]
    return tuple(dict.fromkeys(found))


def tie_orders(procedure: Procedure) -> list[Procedure]:
    """The procedure as different students would settle the ties that it leaves open."""
    if procedure.ties not in (Ties.ANY, Ties.GOAL_FIRST):
        return [procedure]
    return [replace(procedure, prefer=order) for order in (Ties.EARLIEST, Ties.LATEST, Ties.NAME)]
