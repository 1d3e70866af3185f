"""Cases from a seed. Each grows round the example of the mistake least exposed so far."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import Any

from grader.assignment.model import MADE_UP, Case
from grader.assignment.search import Recipe, SearchExercise
from grader.authoring.proof import EXPOSURES, VISIBLE_SHARE
from grader.authoring.simulation import WrongSolution, verdict_on, wrong_solutions
from grader.errors import Refusal
from grader.grading.catalogue import catalogue_case
from grader.problems import read_problem
from reference.algorithms import procedures
from reference.search.engine import Search

TRIES = 40
SCALES = (1, 1, 2, 3, 0.25, 1.5)
"""Fractions that add up exactly, so that ties stay ties."""
LONGEST_PASSES = 60
# The goal is 21 moves away: tens of thousands of passes, too many for a quadratic solution.
LARGE = "puzzle:204781356:123804765"
LARGE_LIMIT = 17
LARGE_FOR = ("bfs", "dfs", "ucs")


@dataclass
class Exposure:
    cases: int = 0
    loss: float = 0

    def need(self, count: int, gives_wrong_answers: bool) -> float:
        """In cases. The margin allows for other cases that dilute these."""
        short = 1.6 * VISIBLE_SHARE * count - self.loss if gives_wrong_answers else 0
        return max(EXPOSURES - self.cases, short, 0)


def generated_cases(exercise: SearchExercise, recipe: Recipe) -> list[Case]:
    counts = ((recipe.public, False), (recipe.hidden, True))
    cases = [
        case
        for count, hidden in counts
        if count
        for case in generate(exercise, recipe.seed, count, hidden)
    ]
    return [*cases, large_case(exercise, len(cases))] if recipe.large else cases


def generate(exercise: SearchExercise, seed: str, count: int, hidden: bool) -> list[Case]:
    if exercise.algorithm.kind != "graph":
        raise Refusal("proof:only-graphs", exercise=exercise.id)
    kind = "hidden" if hidden else "public"
    # A text seed goes through SHA-512, so the public cases say nothing about the hidden ones.
    random = Random(f"{seed}/{exercise.id}/{kind}")
    known = {
        s: verdict_on(s.procedure, exercise, catalogue_case(s.mistake, exercise.algorithm))
        for s in wrong_solutions(exercise)
    }
    exposures = {s: Exposure() for s in known if exercise.weights.share(known[s]) < 1}
    harmful = {solution.mistake for solution in exposures if not known[solution].result}

    def need(solution: WrongSolution) -> float:
        return exposures[solution].need(count, solution.mistake in harmful)

    targets = list(exposures)
    cases = []
    for number in range(1, count + 1):
        needy = [solution for solution in targets if need(solution)]
        # What is hardest to expose goes first: the rest is mostly exposed along the way.
        target = max(needy[::-1], key=need, default=None)
        case = _aimed(exercise, target or targets[int(random.random() * len(targets))], random)
        cases.append(replace(case, name=f"{kind}-{number}", hidden=hidden))
        for solution in needy:
            verdict, exposure = verdict_on(solution.procedure, exercise, case), exposures[solution]
            loss = 1 - exercise.weights.share(verdict)
            exposure.cases += loss > 0
            exposure.loss += loss
            if not verdict.result:
                harmful.add(solution.mistake)
    return cases


def large_case(exercise: SearchExercise, others: int) -> Case:
    """Worth about a tenth of the exercise."""
    if exercise.algorithm.id not in LARGE_FOR:
        raise Refusal("proof:no-large", names=LARGE_FOR)
    limit = LARGE_LIMIT if exercise.algorithm.is_bounded else None
    return Case("large", read_problem(LARGE, Path()), limit, weight=max(1, round(others / 9)))


def _loss(exercise: SearchExercise, solution: WrongSolution, case: Case) -> float:
    return 1 - exercise.weights.share(verdict_on(solution.procedure, exercise, case))


def _aimed(exercise: SearchExercise, solution: WrongSolution, random: Random) -> Case:
    """The grown example on which the mistake loses most, among those that end under the rules."""
    example = catalogue_case(solution.mistake, exercise.algorithm)
    best, most = _grown(example, 0, random), 0.0
    for _ in range(TRIES):
        case = _grown(example, 2 + int(random.random() * 3), random)
        if (loss := _loss(exercise, solution, case)) > most and _ends(exercise, case):
            best, most = case, loss
        if most == 1:
            break
    return best


def _ends(exercise: SearchExercise, case: Case) -> bool:
    allowed = procedures(exercise.algorithm, exercise.rules)
    return all(Search(each, case.task).run(LONGEST_PASSES).is_over for each in allowed)


def _tidy(cost: float) -> float:
    return int(cost) if cost == int(cost) else cost


def _grown(example: Case, extra: int, random: Random) -> Case:
    """The example under new names, with more states and edges round it."""

    def below(bound: int) -> int:
        return int(random.random() * bound)  # only random() is the same in every Python

    problem = example.problem
    scale = SCALES[below(len(SCALES))]
    edges: list[list[Any]] = [[a, b, cost * scale] for a, b, cost in problem["edges"]]
    states = list(dict.fromkeys([problem["start"], *(s for edge in edges for s in edge[:2])]))
    for index in range(extra):
        source = states[below(len(states))]
        states.append(f"new{index}")
        other = [states[below(len(states))], states[below(len(states))]]
        for pair in ([source, states[-1]], other):
            edges.insert(below(len(edges) + 1), [*pair, (1 + below(4)) * scale])
    letters = sorted(ascii_uppercase, key=lambda _: random.random())
    names = dict(zip(dict.fromkeys([*states, *problem["goals"]]), letters, strict=False))
    grown = {
        **problem,
        "edges": [[names[a], names[b], _tidy(cost)] for a, b, cost in edges],
        "start": names[problem["start"]],
        "goals": [names[goal] for goal in problem["goals"]],
    }
    if "heuristic" in problem:
        grown["heuristic"] = {names[s]: _tidy(h * scale) for s, h in problem["heuristic"].items()}
    return Case(MADE_UP, grown, example.limit)
