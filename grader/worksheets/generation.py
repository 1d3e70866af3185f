"""A graph for each student: all take the same number of passes, and all show up common mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from random import Random
from typing import Any

from exercises.problems.graph import Graph
from grader.assignment import Assignment
from grader.assignment.search import searches
from grader.classroom.stems import file_stems
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.worksheets.key import Key, Task, Worksheet
from reference.algorithms import BFS, DFS, DFS_UNLIMITED, UCS, conventions, procedures
from reference.mistakes import mistakes_of
from reference.search.engine import Search
from reference.search.rules import Ties
from reference.search.space import SearchTask, space_of

SEARCHES = (BFS, DFS, DFS_UNLIMITED, UCS)
EXPOSED = {
    "wrong-end", "siblings-reversed", "goal-test-late", "limit-too-deep", "limit-too-shallow",
    "limit-ignored", "goal-test-early", "no-cheaper-update", "step-cost", "unit-cost",
    "highest-first",
}  # fmt: skip
LIMIT = 4
FEWEST_PASSES, MOST_PASSES = 5, 12
MOST_STUDENTS = 2000
SAMPLES = 30
TRIES = 20_000
COST_TRIES = 30

# Nine places in three rows. With at most one diagonal in a square, no edges need cross.
SIDES = [(n, n + 1) for n in range(9) if n % 3 < 2] + [(n, n + 3) for n in range(6)]
DIAGONALS = [((n, n + 4), (n + 1, n + 3)) for n in (0, 1, 3, 4)]
EDGES = 12
NAMES = "ABCDEFH"
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ"

Edges = list[list[Any]]
Profile = tuple[int, ...]
"""The number of passes in each search."""


def make_key(assignment: Assignment, students: Sequence[Student], seed: str) -> Key:
    if len(students) > MOST_STUDENTS:
        raise Refusal("printing:too-many-students", most=MOST_STUDENTS)
    tasks = _tasks(assignment)
    samples = islice(_graphs(tasks, Random("profile"), None), SAMPLES)
    profile = Counter(profile for _, profile in samples).most_common(1)[0][0]
    labels = _labels(students)
    used: set[str] = set()
    worksheets = []
    for student, label, stem in zip(students, labels, file_stems(labels), strict=True):
        # A text seed goes through SHA-512, so one sheet says nothing about another.
        random = Random(f"{seed}/{student.id or student.email or label}")
        edges = next(e for e, _ in _graphs(tasks, random, profile) if _shape(e) not in used)
        used.add(_shape(edges))
        code = "".join(CODE_LETTERS[_below(random, len(CODE_LETTERS))] for _ in range(8))
        problem = {"kind": "graph", "edges": edges, "start": "S", "goals": ["G"], "directed": False}
        worksheets.append(Worksheet(replace(student, label=label), code, stem, problem))
    return Key(assignment.title, seed, tasks, worksheets)


def _tasks(assignment: Assignment) -> list[Task]:
    """Every free rule is fixed, so that no choice makes one student's table shorter."""
    tasks = {}
    for exercise in searches(assignment):
        if (algorithm := exercise.algorithm) in SEARCHES:
            rules = conventions(algorithm, exercise.rules)[0]
            if rules.ties is Ties.ANY and algorithm is not UCS:
                rules = replace(rules, ties=Ties.EARLIEST)
            tasks[algorithm] = Task(algorithm, rules, LIMIT if algorithm.is_bounded else None)
    if not tasks:
        names = tuple(algorithm.id for algorithm in SEARCHES)
        raise Refusal("printing:no-searches", names=names)
    return list(tasks.values())


def _labels(students: Sequence[Student]) -> list[str]:
    """Namesakes are told apart by their numbers."""
    uses = Counter(student.label for student in students)
    return [
        s.label if uses[s.label] == 1 else f"{s.label} ({s.id or s.email or s.canvas_id or n})"
        for n, s in enumerate(students, 1)
    ]


def _shape(edges: Edges) -> str:
    return " ".join(one + other for one, other, _ in edges)


def _graphs(
    tasks: Sequence[Task], random: Random, wanted: Profile | None
) -> Iterator[tuple[Edges, Profile]]:
    """Shapes are tried first, and costs only on a shape that suits the searches without them."""
    passes = dict(zip(tasks, wanted or [None] * len(tasks), strict=True))
    blind = [task for task in tasks if task.algorithm is not UCS]
    costed = [task for task in tasks if task.algorithm is UCS]
    misses = 0
    while (misses := misses + 1) <= TRIES:
        pairs = _pairs(random)
        found: dict[Task, Search] = {}
        if not _suits(blind, [[*pair, 1] for pair in pairs], passes, found):
            continue
        for _ in range(COST_TRIES):
            edges: Edges = [[*pair, 1 + _below(random, 9)] for pair in pairs]
            if _suits(costed, edges, passes, both := dict(found)):
                misses = 0
                yield edges, tuple(len(both[task].taken) for task in tasks)
                break
    raise Refusal("printing:no-graph", tries=TRIES, fewest=FEWEST_PASSES, most=MOST_PASSES)


def _suits(
    tasks: Sequence[Task], edges: Edges, passes: dict[Task, int | None], found: dict[Task, Search]
) -> bool:
    """Adds each task's search to `found`, for as long as they are all good exercises."""
    graph = Graph([(one, other, cost) for one, other, cost in edges], "S", ["G"], directed=False)
    for task in tasks:
        procedure = procedures(task.algorithm, task.rules)[0]
        search = Search(procedure, SearchTask(space_of(graph), task.limit)).run(MOST_PASSES)
        count = len(search.taken)
        if not search.goals or count < FEWEST_PASSES or passes[task] not in (None, count):
            return False
        path = search.goals[0].path()
        if any(path == other.goals[0].path() for other in found.values()):
            return False
        if procedure.costs and _has_ties(search):
            return False
        found[task] = search
    return all(_exposes(task, found[task]) for task in tasks)


def _has_ties(search: Search) -> bool:
    """Whether a student would ever have to choose between nodes, or between equal paths."""
    return bool(search.equal_parents) or any(
        other.g == node.g and other.born < node.left <= (other.left or node.left)
        for node in search.taken
        for other in search.nodes
        if other is not node and node.left
    )


def _exposes(task: Task, search: Search) -> bool:
    return all(
        _answer(Search(replace(search.procedure, **way), search.task).run(2 * MOST_PASSES))
        != _answer(search)
        for mistake in mistakes_of(task.algorithm, task.rules)
        if mistake.id in EXPOSED
        for way in mistake.forms[task.algorithm.id].ways
    )


def _answer(search: Search) -> tuple[list[str], list[list[str]]]:
    return [node.state for node in search.taken], [goal.path() for goal in search.goals[:1]]


def _pairs(random: Random) -> list[tuple[str, str]]:
    """Sorted, so that every state's successors come in alphabetical order."""
    names = ["S", *sorted(NAMES, key=lambda _: random.random()), "G"]
    lines = _plans()[_below(random, len(_plans()))]
    ends = ((names[a], names[b]) for a, b in lines)
    return sorted((one, other) if one < other else (other, one) for one, other in ends)


@cache
def _plans() -> list[tuple[tuple[int, int], ...]]:
    """Every way to join the places that leaves none a dead end."""
    plans = []
    for choice in product(*((None, *pair) for pair in DIAGONALS)):
        diagonals = [line for line in choice if line]
        for sides in combinations(SIDES, EDGES - len(diagonals)):
            ends = [place for line in (*sides, *diagonals) for place in line]
            if all(ends.count(place) >= 2 for place in range(9)):
                plans.append((*sides, *diagonals))
    return plans


def _below(random: Random, bound: int) -> int:
    return int(random.random() * bound)  # only random() is the same in every Python
