"""Rules as instructors write them, in an assignment or on the command line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from exercises.problems.backward import REVERSIBLE_KINDS
from grader.errors import Refusal, hint
from reference.algorithms import ALGORITHMS, Algorithm
from reference.algorithms.textbooks import CONVENTIONS, TEXTBOOKS
from reference.search.rules import GoalTest, Repeats, Rules, Ties

T = TypeVar("T")
SIBLINGS = {"first-first": Ties.EARLIEST, "last-first": Ties.LATEST, "any": Ties.ANY}


def algorithm_named(name: str, known: Mapping[str, Algorithm] = ALGORITHMS) -> Algorithm:
    return _one_of("algorithm", name, known)


def algorithms_of(convention: str | None) -> Mapping[str, Algorithm]:
    """As the textbook of that name sets them."""
    if convention is not None:
        _one_of("convention", convention, TEXTBOOKS)
    return CONVENTIONS[convention]


def check_kind(algorithm: Algorithm, problem: Mapping[str, Any]) -> None:
    """A kind that has algorithms of its own is searched by them alone."""
    if algorithm.is_two_way and problem["kind"] not in REVERSIBLE_KINDS:
        raise Refusal("rules:no-predecessors", algorithm=algorithm.id, kind=problem["kind"])
    own_kinds = {row.kind for row in ALGORITHMS.values()}
    if algorithm.kind != (problem["kind"] if problem["kind"] in own_kinds else "graph"):
        example = f"{algorithm.kind}:{algorithm.worked}"
        raise Refusal(
            "assignment:other-kind", algorithm=algorithm.id, kind=problem["kind"], example=example
        )


def rules_from(algorithm: Algorithm, settings: Mapping[str, Any]) -> Rules:
    """The algorithm's default rules, changed by whichever settings are given."""
    values = choices_of(algorithm)
    for key in ("ties", "siblings"):
        if settings.get(key) is not None and key not in values:
            raise Refusal(
                "assignment:no-such-rule", algorithm=algorithm.id, key=key, keys=tuple(values)
            )
    chosen = {
        key: _one_of(key, settings[key], options)
        for key, options in values.items()
        if settings.get(key) is not None
    }
    default = algorithm.rules
    return Rules(
        chosen.get("goal_test", default.goal_test),
        chosen.get("repeats", default.repeats),
        chosen.get("ties", chosen.get("siblings", default.ties)),
    )


def settings_of(algorithm: Algorithm, rules: Rules) -> dict[str, str]:
    """The settings that `rules_from` reads back to these rules."""
    current = {"goal_test": rules.goal_test, "repeats": rules.repeats}
    return {
        key: next(word for word, value in options.items() if value is current.get(key, rules.ties))
        for key, options in choices_of(algorithm).items()
    }


def choices_of(algorithm: Algorithm) -> dict[str, Mapping[str, Any]]:
    values: dict[str, Mapping[str, Any]] = {
        "goal_test": {**{value.value: value for value in GoalTest}, "any": None},
        "repeats": {
            **{value.value: value for value in Repeats if value in algorithm.habits},
            "any": None,
        },
    }
    if "goal" in algorithm.words:  # it has a goal test of its own, which cannot be moved
        values["goal_test"] = {value.value: value for value in algorithm.goal_tests}
    if set(algorithm.tie_rules) == set(SIBLINGS.values()):
        values["siblings"] = SIBLINGS
    elif len(algorithm.tie_rules) > 1:
        values["ties"] = {value.value: value for value in algorithm.tie_rules}
    return values


def _one_of(key: str, word: str, options: Mapping[str, T]) -> T:
    if word not in options:
        raise Refusal("assignment:not-allowed", key=key, word=word, hint=hint(word, options))
    return options[word]
