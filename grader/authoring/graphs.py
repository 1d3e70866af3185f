"""A random graph of a given shape, made as large and dense as an exercise's rules can bear."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Any

from exercises.problems.graph import Graph
from grader.authoring.dice import Dice
from grader.authoring.ending import MOST_PASSES, ends, is_unambiguous, may_wander, survives_cycles
from grader.authoring.shapes import Goal, Shape
from grader.kinds.model import MADE_UP, Case
from grader.kinds.search import SearchExercise
from grader.problems import read_problem
from reference.algorithms import BFS, UCS, Algorithm, procedures
from reference.search.engine import Node, Search
from reference.search.space import SearchTask, space_of

Edges = list[Any]

FEWEST_STATES = 6
TOLL = 400
LONGEST_IN_ROUNDS = 104
"""Iterative deepening needs the square of a path's length, halved, in passes."""


def random_graph(exercise: SearchExercise, shape: Shape, dice: Dice) -> Case:
    canonical = procedures(exercise.algorithm, exercise.rules)[0]
    if exercise.algorithm.has_rounds and shape.reach == 1 and shape.states > LONGEST_IN_ROUNDS:
        shape = replace(shape, states=LONGEST_IN_ROUNDS, density=0)
    if may_wander(exercise.algorithm) and shape.states > 1000 and not exercise.needs_path:
        shape = replace(shape, goal=Goal.NONE)  # or a lucky order would make a short search of it
    for lighter, has_cycles in _ever_lighter(shape, survives_cycles(exercise)):
        case = _case(exercise.algorithm, lighter, has_cycles, dice)
        is_short = Search(canonical, case.task).run(shape.passes).is_over
        is_checkable = is_short and is_unambiguous(exercise, case)
        if is_checkable and ends(exercise, case, min(MOST_PASSES, 5 * shape.passes)):
            break
    return case


def _ever_lighter(shape: Shape, survives_cycles: bool) -> Iterator[tuple[Shape, bool]]:
    """The last is a tree, which every search gets through."""
    # A search that drops no repeats gets out of a cycle only if going round it costs something.
    for has_cycles in (True, False) if survives_cycles or not shape.edge else (False,):
        lighter = shape
        while lighter.states >= FEWEST_STATES and lighter.states * lighter.density >= 2:
            yield lighter, has_cycles
            if shape.keeps_size:
                lighter = replace(lighter, density=lighter.density / 2)
            else:
                states = lighter.states * 5 // 6
                lighter = replace(lighter, states=states, reach=min(shape.reach, 2 + states // 5))
    yield replace(shape, density=0), False


def _case(algorithm: Algorithm, shape: Shape, has_cycles: bool, dice: Dice) -> Case:
    start, *_, apart = names = shape.names(dice, shape.states + 1)
    edges = [
        [names[source], names[target], shape.costs(dice, target - source)]
        for source, target in dice.shuffled(_pairs(shape, has_cycles, dice))
    ]
    if shape.goal is Goal.DEAR:
        edges.append([names[-2], apart, TOLL])
    by_depth = _reached(BFS, edges, start)
    order = _reached(UCS, edges, start) if algorithm.has_costs else by_depth
    goals = [node.state for node in _goals(order, shape.goal, dice)]
    depth = min(node.depth for node in by_depth if node.state in goals)
    limit = depth + shape.spare_depth - (shape.goal is Goal.PAST_LIMIT)
    fields: dict[str, Any] = {"kind": shape.kind, "edges": edges, "start": start, "goals": goals}
    if shape.goal is Goal.NONE:
        fields |= {"edges": [*edges, [apart, start, 1]], "goals": [apart]}
        if algorithm.is_informed and shape.estimates[1:]:  # with no way to a goal, none is too high
            fields["heuristic"] = {node.state: dice.below(24) / 8 for node in order}
    elif algorithm.is_informed and any(shape.estimates):
        true = _costs_to(goals, edges)
        fields["heuristic"] = {
            node.state: round(true.get(node.state, max(true.values())) * part, 9)
            for node in order
            if (part := dice.pick(shape.estimates))
        }
    problem = read_problem(fields, Path())
    return Case(MADE_UP, problem, limit if algorithm.is_bounded else None, edge=shape.edge)


def _goals(order: list[Node], goal: Goal, dice: Dice) -> list[Node]:
    if goal in (Goal.LAST, Goal.DEAR):
        return order[-1:]
    if goal is Goal.CLOSE:
        pairs = pairwise(order[len(order) // 2 :])
        return [min(pairs, key=lambda pair: round(pair[1].g - pair[0].g, 9) or inf)[1]]
    return dice.shuffled(order[-max(2, len(order) // 6) :])[: 3 if goal is Goal.SEVERAL else 1]


def _pairs(shape: Shape, has_cycles: bool, dice: Dice) -> Iterator[tuple[int, int]]:
    """States are numbered from the start on. Loops and parallel edges come about by chance."""
    for state in range(1, shape.states):
        if not shape.fan or state <= shape.fan_at:
            yield state - 1 - dice.below(min(state, shape.reach)), state
        else:
            yield shape.fan_at if state <= shape.fan_at + shape.fan else state - 1, state
    for _ in range(int(shape.states * shape.density)):
        source = dice.below(shape.states - 1)
        if has_cycles and dice.below(3) == 0:
            yield source, dice.below(source + 1)
        else:
            yield source, source + 1 + dice.below(min(shape.reach, shape.states - 1 - source))


def _reached(algorithm: Algorithm, edges: Edges, start: str) -> list[Node]:
    task = SearchTask(space_of(Graph(edges, start, ())))
    return Search(procedures(algorithm, algorithm.rules)[0], task).run().taken


def _costs_to(goals: list[str], edges: Edges) -> dict[str, float]:
    backward = [*([b, a, cost] for a, b, cost in edges), *(["", goal, 0] for goal in goals)]
    return {node.state: node.g for node in _reached(UCS, backward, "")}
