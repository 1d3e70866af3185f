"""Stubs for heuristics, formulations and plain functions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from reprlib import Repr
from textwrap import indent

from wcwidth import wrap

from grader.assignment.formulation import FormulationExercise
from grader.assignment.function import FunctionExercise, written
from grader.assignment.heuristic import HeuristicExercise
from grader.assignment.kinds import ValueExercise
from grader.errors import Refusal
from grader.messages import say, translated

WIDTH = 84
PACMAN_HEADING = """\
{about}

import search
import util
from game import Actions, Directions
"""
FUNCTION = """
def {name}({parameters}):
{about}
    raise NotImplementedError
"""
FORMULATION = """
class {name}:
{about}

    def __init__({parameters}):
        self.start = ...

    def is_goal(self, state):
        raise NotImplementedError

    def successors(self, state):
        raise NotImplementedError
"""
PACMAN_FORMULATION = """
class {name}:
{about}

    def __init__(self, startingGameState):
        raise NotImplementedError

    def getStartState(self):
        raise NotImplementedError

    def isGoalState(self, state):
        raise NotImplementedError

    def getSuccessors(self, state):
        raise NotImplementedError
"""
PACMAN_PATH = """
class {name}:
{about}

    def findPathToClosestDot(self, gameState):
        raise NotImplementedError
"""


def with_stub(text: str, exercise: ValueExercise) -> str:
    """A file's text so far, and then this exercise's stub."""
    if not (public := tuple(case for case in exercise.cases if not case.hidden)):
        raise Refusal("assignment:all-hidden", exercise=exercise.id)
    exercise = replace(exercise, cases=public)
    if not text and exercise.is_pacman:
        text = PACMAN_HEADING.format(about=_docstring([say("kinds:stub.agents")]))
    template, parameters, paragraphs = _parts(exercise)
    task = translated(f"task:{exercise.id}", exercise.instructions.strip())
    about = indent(_docstring([*task.splitlines(), *paragraphs]), "    ")
    stub = template.format(name=exercise.function, parameters=", ".join(parameters), about=about)
    return f"{text}\n{stub}".lstrip()


def _parts(exercise: ValueExercise) -> tuple[str, list[str], list[str]]:
    """The template, the parameters, and the paragraphs that state the rules."""
    case = exercise.cases[0]
    if isinstance(exercise, HeuristicExercise):
        return FUNCTION, ["state", "problem"], list(_heuristic(exercise))
    if isinstance(exercise, FormulationExercise):
        states = [say("kinds:stub.states")] if dict(exercise.weights.parts)["states"] else []
        if exercise.is_pacman:
            return PACMAN_FORMULATION, [], [say(f"kinds:stub.{case.problem['kind']}"), *states]
        actions = tuple(f'"{action}"' for action, _, _ in exercise.graph(case).moves[0])
        example = say("kinds:stub.example", call=exercise.describe(case)[:300], actions=actions)
        rules = [say("kinds:stub.formulation"), *states, *[example] * bool(actions)]
        return FORMULATION, ["self", *exercise.arguments(case)], rules
    if isinstance(exercise, FunctionExercise):
        example = say("kinds:stub.function", call=exercise.describe(case), value=written(case))
        return FUNCTION, _parameters(exercise), [example]
    return PACMAN_PATH, [], [say("kinds:stub.path")]


def _heuristic(exercise: HeuristicExercise) -> Iterable[str]:
    case = exercise.cases[0]
    if exercise.is_pacman:
        yield say(f"kinds:stub.{case.problem['kind']}-state")
    yield say("kinds:stub.heuristic")
    if dict(exercise.weights.parts)["consistent"]:
        yield say("kinds:stub.consistent")
    for each in exercise.cases:
        if thresholds := each.terms.get("thresholds"):
            yield say("kinds:stub.thresholds", case=each.name, thresholds=tuple(thresholds))
    if not exercise.is_pacman:
        short = Repr().repr
        yield say("kinds:stub.state", case=case.name, state=repr(exercise.graph(case).states[0]))
        if facts := tuple(f"{name} = {short(v)}" for name, v in exercise.facts(case).items()):
            yield say("kinds:stub.facts", facts=facts)


def _parameters(exercise: FunctionExercise) -> list[str]:
    """One that some call leaves out gets a default."""
    calls = [{**given, **named} for given, named in map(exercise.arguments, exercise.cases)]
    names = dict.fromkeys([*(exercise.parameters or ()), *(n for call in calls for n in call)])
    parameters, is_optional = [], False
    for name in names:
        is_optional |= any(name not in call for call in calls)
        parameters.append(f"{name}=None" if is_optional else name)
    return parameters


def _docstring(paragraphs: Iterable[str]) -> str:
    text = "\n\n".join("\n".join(wrap(each, WIDTH)) for each in paragraphs if each.strip())
    return '"""' + text.replace("\\", "\\\\").replace('"""', "'''") + '\n"""'
