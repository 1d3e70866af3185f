"""Settles what is searched, and how, from a command line and what a trace says of itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.authoring.loading import load_assignment
from grader.errors import Refusal
from grader.kinds.search import SearchExercise
from grader.kinds.search.settings import (
    algorithm_named,
    algorithms_of,
    check_kind,
    rules_from,
    settings_of,
)
from grader.messages import Message
from grader.problems import BUILT_IN, read_problem
from grader.problems.kinds import KINDS
from grader.traces.model import Setting


@dataclass(frozen=True)
class Options:
    """What the command line says. None is "not given"."""

    algorithm: str | None = None
    problem: str | None = None
    start: str | None = None
    goals: Sequence[str] = ()
    directed: bool | None = None
    limit: int | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    assignment: str | None = None
    convention: str | None = None
    staff: bool = False
    """Whether a hidden case may be named."""
    layout: str | None = None


def choose(options: Options, document: Mapping[str, Any] | None = None) -> Setting:
    """Options come first, then --assignment, then the document, then the folder's assignment."""
    document = document or {}
    name = options.algorithm or document.get("algorithm")
    if name is None:
        raise Refusal("verify:no-algorithm")
    exercises = _named(name, load_assignment(options.assignment).of_kind(SearchExercise))
    exercise = exercises[0] if exercises else None
    algorithm = algorithm_named(_algorithm_of(exercise) if exercise else name.lower())
    if exercise is None and options.assignment is not None:
        raise Refusal("verify:no-exercise", assignment=options.assignment, algorithm=algorithm.id)
    usual = exercise.algorithm.convention if exercise else None
    convention = options.convention or _stated(options, document).get("convention", usual)
    algorithm = algorithms_of(convention)[algorithm.id]
    problem, limit = _problem(options, document, exercises)
    check_kind(algorithm, problem)
    is_own = _is_own_algorithm(options, document)
    if options.limit is not None or not (is_own or algorithm.is_bounded):
        limit = options.limit
    if limit is not None and not algorithm.is_bounded:
        raise Refusal("verify:no-limit", algorithm=algorithm.id)
    base = settings_of(algorithm, exercise.rules) if exercise and convention == usual else {}
    stated = _stated(options, document).get("rules", {}) if is_own else {}
    rules = rules_from(algorithm, {**base, **stated, **options.rules})
    return Setting(algorithm, rules, problem, limit)


def _named(name: str, exercises: Sequence[SearchExercise]) -> list[SearchExercise]:
    """The exercise with that id, or else those with that algorithm, if their rules agree."""
    for id in (name, name.lower()):
        if found := [exercise for exercise in exercises if exercise.id == id]:
            return found
    found = [exercise for exercise in exercises if _algorithm_of(exercise) == name.lower()]
    if any((e.convention, e.rules) != (found[0].convention, found[0].rules) for e in found):
        raise Refusal("verify:which-exercise", algorithm=name, ids=tuple(e.id for e in found))
    return found


def _algorithm_of(exercise: SearchExercise) -> str:
    """Its name in the assignment, which is the same under every convention."""
    return str(exercise.settings()["algorithm"])


def _stated(options: Options, document: Mapping[str, Any]) -> Mapping[str, Any]:
    """The document, unless the command line overrules its convention and rules."""
    is_overruled = options.convention not in (None, document.get("convention"))
    return {} if is_overruled or options.assignment is not None else document


def _is_own_algorithm(options: Options, document: Mapping[str, Any]) -> bool:
    """A trace's rules are those of the algorithm that it names, and of no other."""
    given, own = options.algorithm, document.get("algorithm")
    return not (given and own) or given.lower() == own.lower()


def _problem(
    options: Options, document: Mapping[str, Any], exercises: Sequence[SearchExercise]
) -> tuple[Mapping[str, Any], int | None]:
    """The spec, and the limit that comes with it."""
    source = options.problem or document.get("problem")
    if source is None:
        raise Refusal("verify:no-problem")
    limit = document.get("limit")
    is_trusted = options.problem is not None
    cases = [case for each in exercises for case in each.cases] if options.assignment else []
    if case := next(
        (c for c in cases if c.name == source and (options.staff or not c.hidden)), None
    ):
        source, limit, is_trusted = case.problem, case.limit, True
    if not is_trusted and isinstance(source, str) and _is_file_name(source):
        raise Refusal("verify:problem-is-file")
    spec = read_problem(
        source, Path(), options.start, options.goals, options.directed, is_trusted, options.layout
    )
    return spec, None if limit is None else int(limit)


def _is_file_name(source: str) -> bool:
    kind, colon, _ = source.lower().partition(":")
    return kind not in (KINDS if colon else BUILT_IN)


def remarks(options: Options, document: Mapping[str, Any], setting: Setting) -> list[Message]:
    """What the trace chose for itself, and where it was overruled."""
    algorithm = setting.algorithm
    used, stated = settings_of(algorithm, setting.rules), document.get("rules", {})
    usual = settings_of(algorithm, choose(options, {**document, "rules": {}}).rules)
    texts = [
        Message("verify:own-rule", key=key, value=value, usual=usual[key])
        for key, value in used.items()
        if usual[key] not in (value, "any")
    ]
    texts += [
        Message("verify:overruled", key=key, value=value, used=used[key])
        for key, value in stated.items()
        if used.get(key, value) != value
    ]
    own = [
        key
        for key in ("algorithm", "convention", "problem", "limit")
        if getattr(options, key) is None and document.get(key) is not None
        if key != "convention" or options.assignment is None
        if key != "limit" or setting.limit is not None
    ]
    return texts + [Message("verify:from-trace", keys=tuple(own))] * bool(own)
