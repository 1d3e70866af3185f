"""The gravest thing wrong with a search, which sets the band that its score falls in."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from grader.kinds.model import Case
from grader.kinds.search import SearchExercise
from grader.kinds.weights import Gravity
from reference.algorithms import BFS, Returns, procedures
from reference.algorithms.effort import finished
from reference.check.recognition import other_algorithm
from reference.check.verdict import Attempt, Verdict
from reference.search.engine import Procedure, Search
from reference.search.space import SearchTask

MOST_NODES = 5000
"""A search that needs more is of extreme size."""


def gravity_of(
    exercise: SearchExercise,
    procedure: Procedure,
    attempts: Mapping[Case, Attempt],
    verdicts: Mapping[Case, Verdict],
) -> Gravity:
    """For a solution that has lost points."""
    lost = {case: v for case, v in verdicts.items() if exercise.weights.share(v) < 1}
    has_searched = any(
        _needs_search(procedure, case)
        if verdict.result and not attempts[case].run.is_witnessed and attempts[case].run.path
        else (verdict.result or verdict.order) and len(attempts[case].run.expanded) > 1
        for case, verdict in verdicts.items()
    )
    if not has_searched and any(_needs_search(procedure, case) for case in lost):
        return Gravity.NO_SEARCH
    gravity = gravity_by_cases(exercise, lost)
    counted = {case: attempts[case] for case in verdicts}
    if gravity is not Gravity.EDGE and algorithm_followed(exercise, procedure, counted):
        return Gravity.OTHER_ALGORITHM
    return gravity


def gravity_by_cases(exercise: SearchExercise, lost: Mapping[Case, Verdict]) -> Gravity:
    ordinary = [verdict for case, verdict in lost.items() if not is_edge(exercise, case)]
    if not ordinary:
        return Gravity.EDGE
    return Gravity.PROCESS if all(verdict.result for verdict in ordinary) else Gravity.WRONG_ANSWER


def algorithm_followed(
    exercise: SearchExercise, procedure: Procedure, attempts: Mapping[Case, Attempt]
) -> str | None:
    """The other algorithm that the runs on ordinary problems follow, if there is one."""
    runs = [attempt for case, attempt in attempts.items() if not is_edge(exercise, case)]
    return other_algorithm(exercise.algorithm, procedure, runs)


@lru_cache(maxsize=4096)
def is_edge(exercise: SearchExercise, case: Case) -> bool:
    """Marked so; or the start is a goal, the limit 0, a step free, the size extreme, or no path."""
    algorithm, space = exercise.algorithm, case.task.space
    if case.edge or case.limit == 0 or space.is_goal(space.start):
        return True
    if algorithm.has_costs and any(edge[2] == 0 for edge in case.problem.get("edges", ())):
        return True
    if algorithm.returns is Returns.TREE:
        return False
    own = finished(procedures(algorithm, algorithm.rules)[0], case.task, MOST_NODES)
    if own is None or own.goals or exercise.no_path == "ordinary":
        return own is None
    search = finished(procedures(BFS, BFS.rules)[0], SearchTask(space), MOST_NODES)
    return search is not None and not search.goals


def _needs_search(procedure: Procedure, case: Case) -> bool:
    return (
        len({node.state for node in Search(procedure, case.task).run(20).taken if node.expanded})
        > 1
    )
