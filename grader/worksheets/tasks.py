"""Which searches a worksheet asks for, by which rules, and on which problems of one's own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from exercises.problems import build
from grader.assignment import Assignment
from grader.errors import Refusal, at
from grader.kinds.search import SearchExercise
from grader.kinds.search.settings import algorithm_named, algorithms_of, rules_from, settings_of
from grader.problems import read_problem
from grader.problems.graphs import states_of
from grader.rendering.figures.neighbourhood import MOST_EDGES, MOST_STATES
from grader.traces.choosing import Options
from grader.worksheets.key import Task
from reference.algorithms import ALGORITHMS, Algorithm, conventions
from reference.check.worksheet import is_markable
from reference.search.rules import Ties
from reference.search.space import space_of

LIMIT = 4
MOST_PASSES = 40
MOST_SQUARES = 20
KINDS = ("graph", "maze", "puzzle")


def suits_a_worksheet(algorithm: Algorithm) -> bool:
    """Its tables tell all of it, and a sheet can state all that it is given."""
    is_stated = set(algorithm.inputs) <= {"limit", "heuristic"}
    return algorithm.id in ALGORITHMS and is_stated and is_markable(algorithm)


def left_out(assignment: Assignment) -> tuple[str, ...]:
    asked = {
        each.id
        for each in assignment.of_kind(SearchExercise)
        if suits_a_worksheet(_plain(each.algorithm))
    }
    return tuple(each.id for each in assignment.exercises if each.id not in asked)


def choose_tasks(
    assignment: Assignment, names: Sequence[str], options: Options, may_tie: bool = False
) -> list[Task]:
    """Every free rule is fixed, so that no choice makes one student's table shorter.

    `may_tie`: whether costs may tie in the problems, as they never do in a generated graph.
    """
    stated = {
        _plain(e.algorithm): conventions(e.algorithm, e.rules)[0]
        for e in assignment.of_kind(SearchExercise)
    }
    named = [algorithm_named(name.lower()) for name in names]
    algorithms = dict.fromkeys(named or filter(suits_a_worksheet, stated))
    if not algorithms or not all(map(suits_a_worksheet, algorithms)):
        known = tuple(name for name, each in ALGORITHMS.items() if suits_a_worksheet(each))
        raise Refusal("printing:other-search" if named else "printing:no-searches", names=known)
    if options.convention:
        book = algorithms_of(options.convention).values()
        stated = {ALGORITHMS[row.id]: conventions(row, row.rules)[0] for row in book}
    tasks = []
    unused = dict.fromkeys([*options.rules, *["limit"] * (options.limit is not None)])
    for algorithm in algorithms:
        settings = settings_of(algorithm, stated.get(algorithm, algorithm.rules))
        settings |= {key: value for key, value in options.rules.items() if key in settings}
        rules = conventions(algorithm, rules_from(algorithm, settings))[0]
        if rules.ties is Ties.ANY and (may_tie or not algorithm.has_costs):
            rules = replace(rules, ties=Ties.EARLIEST)
        limit = LIMIT if options.limit is None else options.limit
        tasks.append(Task(algorithm, rules, limit if algorithm.is_bounded else None))
        for key in [*settings, *algorithm.inputs]:
            unused.pop(key, None)
    if unused:
        raise Refusal("printing:unused-option", option=next(iter(unused)))
    return tasks


def own_problem(source: str, tasks: Sequence[Task], options: Options) -> Mapping[str, Any]:
    """The instructor's problem, if a sheet can show all of it and hold every search's table."""
    spec = read_problem(
        source, Path(), options.start, options.goals, options.directed, layout=options.layout
    )
    with at(source[:60]):
        if spec["kind"] not in KINDS:
            raise Refusal("printing:other-kind", kind=spec["kind"])
        if _is_too_large(spec):
            raise Refusal(
                "printing:too-large", states=MOST_STATES, edges=MOST_EDGES, squares=MOST_SQUARES
            )
        informed = [task.algorithm.id for task in tasks if task.is_informed]
        if not informed:
            spec.pop("heuristic", None)
        elif spec["kind"] == "graph":
            if not spec.get("heuristic"):
                raise Refusal("printing:no-heuristic", algorithm=informed[0])
            spec["heuristic"] = dict.fromkeys(states_of(spec), 0) | spec["heuristic"]
        for task in tasks:
            search = task.search(space_of(build(spec)), MOST_PASSES)
            if search.first() is not None:
                raise Refusal("printing:too-long", algorithm=task.algorithm.id, most=MOST_PASSES)
    return spec


def _plain(algorithm: Algorithm) -> Algorithm:
    """A sheet takes a textbook's rules, but is written with OPEN and CLOSED."""
    return ALGORITHMS.get(algorithm.id, algorithm)


def _is_too_large(spec: Mapping[str, Any]) -> bool:
    if spec["kind"] == "maze":
        return max(len(spec["rows"]), *map(len, spec["rows"])) > MOST_SQUARES
    return spec["kind"] == "graph" and (
        len(states_of(dict(spec))) > MOST_STATES or len(spec["edges"]) > MOST_EDGES
    )
