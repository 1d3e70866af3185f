"""From the TOML file to an Assignment."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

import assignments
from exercises.interfaces import INTERFACES
from grader.assignment.limits import Limits
from grader.assignment.model import Assignment, Case, Exercise, Weights
from grader.assignment.settings import algorithm_named, check_kind, rules_from
from grader.errors import Refusal, at, hint
from grader.messages import Message, say
from grader.problems import read_problem
from grader.schemas import violation
from reference.algorithms.textbooks import CONVENTIONS

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Table = Mapping[str, Any]
BUILT_IN = Path(assignments.__file__).parent


class Recipe(NamedTuple):
    """The cases that an exercise asks to have generated."""

    seed: str
    public: int = 0
    hidden: int = 0
    large: bool = False


Generate = Callable[[Exercise, Recipe], list[Case]]


def read_document(path: Path) -> dict[str, Any]:
    """The file's tables, checked against the schema."""
    with at(str(path)):
        try:
            document = tomllib.loads(_text(path), parse_float=_finite)
        except RecursionError:
            raise Refusal("assignment:too-deep") from None
        except ValueError as error:
            raise Refusal("assignment:not-toml", cause=str(error)) from error
        if wrong := violation("assignment", document):
            raise Refusal(wrong)
    return document


def read_assignment(path: Path, generate: Generate, runs_code: bool = True) -> Assignment:
    document = read_document(path)
    with at(str(path)):
        cases = [
            (table, _case(table, path.parent, index, document["exercises"], runs_code))
            for index, table in enumerate(document.get("cases", ()))
        ]
        exercises = tuple(
            _exercise(name, document, cases, generate) for name in document["exercises"]
        )
    limits: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in document.get("limits", {}).items()
        if key != "seconds"
    }
    title = document.get("title") or say("assignment:default-title")
    return Assignment(title, exercises, Limits(**limits), document.get("withheld", 0))


def _text(path: Path) -> str:
    if path.is_relative_to(BUILT_IN):  # our own files spare a self-check the import below
        return path.read_text(encoding="utf-8")
    from grader.files.sheets import read_bytes
    from grader.files.text import decode

    return decode(read_bytes(path))


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        # Left as text, it is refused where a number is due, and is "no edge" in a matrix.
        return text  # type: ignore[return-value]
    return number


def _case(table: Table, base: Path, index: int, exercises: Table, runs_code: bool) -> Case:
    with at(f"cases[{index}] ({table['name']})"):
        for name in table.get("exercises", ()):
            if name not in exercises:
                raise Refusal(
                    "assignment:no-such-exercise-listed", name=name, hint=hint(name, exercises)
                )
        goal, start = table.get("goal", []), table.get("start")
        goals = [str(name) for name in (goal if isinstance(goal, list) else [goal])]
        start = None if start is None else str(start)
        problem = read_problem(
            table["problem"], base, start, goals, table.get("directed"), runs_code
        )
    hidden, weight = table.get("hidden", False), table.get("weight", 1)
    return Case(table["name"], problem, table.get("limit"), hidden, weight)


def _exercise(
    name: str, document: Table, written: list[tuple[Table, Case]], generate: Generate
) -> Exercise:
    table = document["exercises"][name]
    with at(f"exercises.{name}"):
        interface = INTERFACES[interface_name := document.get("interface", "kit")]
        algorithm = algorithm_named(name, CONVENTIONS[interface.convention])
        function = interface.functions.get(name, name.replace("-", "_"))
        shares = {**document.get("weights", {}), **table.get("weights", {})}
        if not interface.shows_tables and shares.setdefault("tables", 0):
            raise Refusal("assignment:no-tables")
        weights = Weights(**shares)
        if weights.result + weights.order + weights.tables == 0:
            raise Refusal("assignment:no-weight")
        exercise = Exercise(
            id=name,
            algorithm=algorithm,
            rules=rules_from(algorithm, table),
            file=interface.file.format(function=function),
            function=function,
            interface_name=interface_name,
            needs_path=document.get("no_path", interface.no_path) == "ignored",
            points=table.get("points", Exercise.points),
            weights=weights,
            seconds=document.get("limits", {}).get("seconds", Exercise.seconds),
        )
        cases = [
            _fitted(case, exercise) for row, case in written if name in row.get("exercises", [name])
        ]
        if recipe := _recipe(table, document):
            cases += generate(exercise, recipe)
        if cases and not (cases := list(filter(exercise.counts, cases))):
            raise Refusal("assignment:no-path-anywhere")
        if not cases:
            raise Refusal("assignment:no-cases")
        names: set[str] = set()
        for case in cases:
            if case.name in names:
                raise Refusal("assignment:same-name", name=case.name)
            names.add(case.name)
    return replace(exercise, cases=tuple(cases))


def _fitted(case: Case, exercise: Exercise) -> Case:
    with at(Message("assignment:case", name=case.name)):
        check_kind(exercise.algorithm, case.problem)
    if not exercise.algorithm.is_bounded:
        return replace(case, limit=None)
    if case.limit is None:
        raise Refusal("assignment:no-limit", name=case.name)
    return case


def _recipe(table: Table, document: Table) -> Recipe | None:
    counts = {**document.get("generate", {}), **table.get("generate", {})}
    if not any(counts.values()) and not table.get("large"):
        return None
    if any(counts.values()) and "seed" not in document:
        raise Refusal("assignment:no-seed")
    return Recipe(str(document.get("seed", "")), **counts, large=table.get("large", False))
