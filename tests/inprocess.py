"""Runs a trusted solution in this process, and judges it. That is quick enough for many graphs."""

import json

from exercises.interfaces.kit import Kit
from exercises.interfaces.model import Given
from exercises.problems.graph import Graph
from exercises.recorder import Recorder
from exercises.states import KnownStates
from grader.kinds.records import read_run
from grader.messages import worded
from reference.check.verdict import Attempt
from reference.search.space import SearchTask
from tests.graphs import random_edges

COSTS = [(1,), (1, 1, 2, 3, 5), (0.1, 0.2, 0.3, 0.7), (0, 1, 2)]


def attempt_by(function, algorithm, task):
    recorder = Recorder(KnownStates(task.space), 50_000, algorithm.has_costs)
    given = Given(recorder, algorithm.inputs, task.limit, {})
    answer = Kit().call(function, given)
    record = {"events": recorder.events, "tested": recorder.tested, **answer}
    record["rows"] = recorder.tables.rows
    record |= {"keeps_taken": True} if recorder.tables.keeps_taken else {}
    return Attempt(algorithm, task, read_run(json.dumps(record).encode()))


def random_task(random, algorithm, acyclic=False):
    """Its heuristic is admissible, and often not consistent."""
    edges = random_edges(random, random.choice(COSTS), acyclic)
    distance = {"G": 0}
    for _ in edges:
        for source, target, cost in edges:
            if target in distance:
                distance[source] = min(distance.get(source, 99), distance[target] + cost)
    estimates = {state: distance.get(state, 3) * random.choice([0, 0.5, 1]) for state in "SABCDEG"}
    limit = random.randint(0, 4) if algorithm.is_bounded else None
    return SearchTask(Graph(edges, "S", ["G"], heuristic=estimates), limit)


def told(attempt, verdict):
    """All that is needed to see why a run lost points, on one line."""
    found, task = verdict.difference, attempt.task
    edges = [f"{s}-{t} {cost}" for s in "SABCDEG" for t, _, cost in task.space.successors(s)]
    estimates = {state: task.space.heuristic(state) for state in "SABCDEG"}
    events = [e if isinstance(e, str | int) else e.open for e in attempt.run.events]
    why = found and (found.number, worded(found.expected), worded(found.seen))
    return f"{why} {edges} {estimates} limit {task.limit}: {events} {attempt.run.path}"
