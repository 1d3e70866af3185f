"""Run as a program: walks the first states of a class, and prints them or the first fault."""

from __future__ import annotations

import io
import json
import sys
import traceback
from collections import deque
from collections.abc import Hashable, Iterable
from contextlib import redirect_stdout
from itertools import islice
from typing import Any

from exercises.problems.base import label
from exercises.problems.custom import FILENAME, load
from grader.errors import Refusal, at, hint
from grader.messages import Message, say
from grader.problems import values
from grader.problems.values import shown

STATES = 2000
MAX_SUCCESSORS = 10_000
MAX_LABEL = 200


class Labels:
    """Traces know a state only by its label, so the two must match one to one."""

    def __init__(self, start: object) -> None:
        self._textual = isinstance(start, str)
        self._by_state: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def is_new(self, state: Any) -> bool:
        text = label(state)
        try:
            known = self._by_state.get(state)
        except TypeError:
            raise Refusal("problem-class:unhashable", state=shown(state)) from None
        if " at 0x" in text:
            raise Refusal("problem-class:address")
        if len(text) > MAX_LABEL:
            raise Refusal("problem-class:long-label", state=shown(text), most=MAX_LABEL)
        if isinstance(state, str) != self._textual:
            raise Refusal("problem-class:mixed-states", state=shown(state))
        if known is None and text in self._taken:
            raise Refusal("problem-class:same-label", label=shown(text))
        if known not in (None, text):
            raise Refusal("problem-class:two-labels", one=shown(known), other=shown(text))
        self._by_state[state] = text
        self._taken.add(text)
        return known is None


def walk(problem: Any) -> list[list[object]]:
    for needed in ("start", "is_goal", "successors"):
        if not hasattr(problem, needed):
            raise Refusal("problem-class:lacks", name=needed)
    labels = Labels(problem.start)
    labels.is_new(problem.start)
    waiting = deque([problem.start])
    seen: list[list[object]] = []
    while waiting and len(seen) < STATES and len(waiting) < STATES * 50:
        state = waiting.popleft()
        with at(Message("problem-class:at-state", state=shown(label(state)))):
            moves = _moves(problem, state)
            waiting += [child for child, _, _ in moves if labels.is_new(child)]
            if moves != _moves(problem, state):
                raise Refusal("problem-class:successors-vary")
            estimate = problem.heuristic(state) if hasattr(problem, "heuristic") else 0
            _check_number(estimate, "quantity:estimate")
        written = [(label(child), action, cost) for child, action, cost in moves]
        seen.append([label(state), bool(problem.is_goal(state)), estimate, written])
    return seen


def _moves(problem: Any, state: object) -> list[tuple[Any, str, float]]:
    answer = problem.successors(state)
    if not isinstance(answer, Iterable):
        raise Refusal("problem-class:not-a-list", value=shown(answer))
    moves = list(islice(answer, MAX_SUCCESSORS + 1))
    if len(moves) > MAX_SUCCESSORS:
        raise Refusal("problem-class:many-successors", most=MAX_SUCCESSORS)
    for move in moves:
        if not isinstance(move, tuple | list) or len(move) != 3:
            raise Refusal("problem-class:bad-successor", value=shown(move))
        _check_number(move[2], "quantity:cost")
    return [(child, str(action), cost) for child, action, cost in moves]


def _check_number(value: object, what: str) -> None:
    if not isinstance(value, int | float):
        raise Refusal("problem-class:not-a-number", what=Message(what), value=shown(value))
    values.cost(value, what)


def report(source: str, name: str) -> object:
    try:
        with redirect_stdout(io.StringIO()) as printed:
            classes = {k: v for k, v in vars(load(source)).items() if isinstance(v, type)}
            if name not in classes:
                raise Refusal("problem-class:no-such-class", name=name, hint=hint(name, classes))
            seen = walk(classes[name]())
    except Refusal as refusal:
        return str(refusal)
    except SyntaxError as error:
        return say("problem-class:at-line", line=error.lineno, cause=error.msg)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == FILENAME]
        return (
            say("problem-class:at-line", line=lines[-1], cause=shown(error))
            if lines
            else shown(error)
        )
    return say("problem-class:prints") if printed.getvalue() else seen


if __name__ == "__main__":
    json.dump(report(*json.load(sys.stdin)), sys.stdout)
