"""Witnesses a search: every expansion it asks for, and the tables it shows."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from exercises.containers import Rows, Text, read_closed, read_open
from exercises.faults import Faulty
from exercises.message import Message
from exercises.naming import known_as
from exercises.problems.base import Problem, label

EARLY_PASSES = 40
EARLY_QUESTIONS = 40
ANY_TEXT = Text()


def is_read(call: int) -> bool:
    """Whether the tables are read at this `trace` call, counted from 1.

    All the early ones are, and then each power of four, so that reading stays linear.
    """
    return call <= EARLY_PASSES or (call & (call - 1) == 0 and call.bit_length() % 2 == 1)


class OutOfSteps(BaseException):
    """The search ran past its budget. Not an Exception, so `except Exception` lets it through."""


class Asked(NamedTuple):
    """A question to the problem, and the line that asked it."""

    value: Any
    file: str
    line: int
    is_expansion: bool = False
    moves: tuple[tuple[Any, str, float], ...] = ()


def _caller() -> tuple[str, int]:
    """The line outside this package that is running."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("exercises."):
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


class Recorder:
    """Keeps the events of one run: a state for an expansion, tables or 0 for a `trace` call."""

    def __init__(self, problem: Problem, steps: int, costs: bool) -> None:
        self.events: list[object] = []
        self.rows = Rows()
        """The tables give each entry of OPEN as its number among these."""
        self.tested = False
        self.changed_at: tuple[str, int] | None = None
        """Where the code first took something out of a list of successors."""
        self.asked: list[Asked] = []
        """The first questions. A slip shows in these, if at all."""
        self.most_asked = EARLY_QUESTIONS
        self.is_early = True
        """Whether that is all of them so far."""
        self.first_trace: tuple[int, str, int] | None = None
        """The index of its event, and its line."""
        self.problem = WitnessedProblem(self, problem)
        self.source = problem
        self._steps = steps
        self._costs = costs
        self._calls = 0
        self._states: set[Hashable] = {problem.start}
        self._textual = isinstance(problem.start, str)

    @property
    def is_spent(self) -> bool:
        return len(self.events) >= self._steps

    def __repr__(self) -> str:
        return "problem"  # in the repr of its methods

    @known_as("trace")
    def trace(self, open: object, closed: object) -> None:
        if len(self.events) >= self._steps:
            raise OutOfSteps
        if not self._calls:
            self.first_trace = (len(self.events), *_caller())
        self._calls += 1
        self.events.append(self._tables(open, closed) if is_read(self._calls) else 0)

    @known_as("problem.successors")
    def successors(self, state: Hashable) -> list[tuple[Any, str, float]]:
        if len(self.events) >= self._steps:
            raise OutOfSteps
        if type(state) is not str:
            _refuse_node(state)
        moves = Successors(self.source.successors(state))
        moves.recorder = self
        if self.is_early:
            self._keep(Asked(state, *_caller(), True, tuple(moves)))
        self.events.append(state if type(state) is str else label(state))
        if not self._textual:
            self._states.update([move[0] for move in moves])
        return moves

    @known_as("problem.is_goal")
    def is_goal(self, state: Hashable) -> bool:
        if type(state) is not str:
            _refuse_node(state)
        self.tested = True
        if self.is_early:
            self._keep(Asked(state, *_caller()))
        return self.source.is_goal(state)

    def _keep(self, asked: Asked) -> None:
        self.asked.append(asked)
        self.is_early = len(self.asked) < self.most_asked

    def _tables(self, open: object, closed: object) -> dict[str, object]:
        states = ANY_TEXT if self._textual else self._states
        try:
            numbers = read_open(open, self._costs, self.rows)
            return {"open": numbers, "closed": read_closed(closed, states, self.events)}
        except Faulty as unreadable:
            return {"unreadable": unreadable.fault.message}


class Uncopied:
    """A problem never changes, so it is its own copy; and a true copy would go unwitnessed."""

    def __deepcopy__(self, memo: object) -> Uncopied:
        return self


class GivenProblem(Uncopied):
    """A problem whose successors are (state, action, cost) triples."""

    members: tuple[str, ...] = ("start", "is_goal", "successors")
    """What its interface calls the start, the goal test and the moves."""

    def __repr__(self) -> str:
        return "problem"


@known_as("Problem")
class WitnessedProblem(GivenProblem, Problem):
    """The problem as a student's function gets it."""

    def __init__(self, recorder: Recorder, source: Problem) -> None:
        self.start = source.start
        vars(self).update(
            successors=recorder.successors, is_goal=recorder.is_goal, heuristic=source.heuristic
        )
        vars(self).update({name: getattr(source, name) for name in source.extras})


def _noting(change: Callable[..., Any]) -> Any:
    def noted(self: Successors, *arguments: object) -> Any:
        if (recorder := getattr(self, "recorder", None)) and recorder.changed_at is None:
            recorder.changed_at = _caller()
        return change(self, *arguments)

    return known_as(f"list.{change.__name__}")(noted)


@known_as("list")
class Successors(list[tuple[Any, str, float]]):
    """A fresh list, so it may be changed; but that is a likely cause when children go missing."""

    __slots__ = ("recorder",)
    recorder: Recorder
    remove = _noting(list.remove)
    pop = _noting(list.pop)
    clear = _noting(list.clear)
    __delitem__ = _noting(list.__delitem__)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _refuse_node(state: object) -> None:
    if hasattr(state, "state") and hasattr(state, "parent"):
        raise Faulty("slip", Message("faults:slip-node-as-state"), "TypeError")
