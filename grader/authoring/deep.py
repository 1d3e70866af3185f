"""Deep cases: dense and long problems, on which a mistake that nobody listed will show."""

from __future__ import annotations

from dataclasses import replace

from grader.authoring.dice import Dice
from grader.authoring.graphs import random_graph
from grader.authoring.mutants import loses_points, mutants_of
from grader.authoring.shapes import SHAPES, Shape
from grader.authoring.trees import TREES, random_tree
from grader.kinds.model import Case
from grader.kinds.search import SearchExercise
from reference.algorithms import procedures, tie_orders
from reference.search.engine import Search

WEIGHT = 0.25
"""One that is failed sets the band of the score, so it need not weigh much."""
MOST_DRAWS = 5
DRAWN_STATES = 130
"""A shape is drawn again and again until this many states have been, and the best draw is kept."""
LARGE = 200
"""A larger shape, like a chain, tests what one public case tests as well as any number."""


def deep_cases(exercise: SearchExercise, seed: str, hidden: bool) -> list[Case]:
    """For each shape, the draw that catches most of the mutants that are still at large."""
    prefix = "hidden-deep" if hidden else "deep"
    alive, cases = set(mutants_of(exercise)), []
    for shape in shapes_for(exercise):
        if hidden and (shape.states > LARGE or shape.reach == 1):
            continue
        name = f"{prefix}-{shape.name}"
        dice = Dice(f"{seed}/{exercise.id}/{name}")
        count = min(MOST_DRAWS, DRAWN_STATES // shape.states) if shape.reach > 1 else 1
        best = random_case(exercise, shape, dice)
        if count > 1:
            draws = [best, *(random_case(exercise, shape, dice) for _ in range(count - 1))]
            caught = {c: {m for m in alive if loses_points(exercise, m, c)} for c in draws}
            best = max(draws, key=lambda case: (len(caught[case]), _fewest_passes(exercise, case)))
            alive -= caught[best]
        cases.append(replace(best, name=name, hidden=hidden, weight=WEIGHT))
    return cases


def shapes_for(exercise: SearchExercise) -> list[Shape]:
    shapes = TREES if exercise.algorithm.kind == "and-or" else SHAPES
    return [shape for shape in shapes if shape.suits(exercise.algorithm)]


def random_case(exercise: SearchExercise, shape: Shape, dice: Dice) -> Case:
    draw = random_tree if exercise.algorithm.kind == "and-or" else random_graph
    return draw(exercise, shape, dice)


def _fewest_passes(exercise: SearchExercise, case: Case) -> int:
    """Of the canonical search, in its luckiest order of ties."""
    orders = tie_orders(procedures(exercise.algorithm, exercise.rules)[0])
    return min(len(Search(order, case.task).run().taken) for order in orders)
