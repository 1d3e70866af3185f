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
from grader.errors import Refusal, at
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
            raise Refusal(f"the state {shown(state)} is not hashable; use tuples") from None
        if " at 0x" in text:
            raise Refusal("a state is written as its address; make it a frozen dataclass")
        if len(text) > MAX_LABEL:
            raise Refusal(f"the state {shown(text)} is longer than {MAX_LABEL} characters")
        if isinstance(state, str) != self._textual:
            raise Refusal(f"all states or none must be strings, and {shown(state)} differs")
        if known is None and text in self._taken:
            raise Refusal(f"two unequal states are both written {shown(text)}")
        if known not in (None, text):
            raise Refusal(f"equal states are written both {shown(known)} and {shown(text)}")
        self._by_state[state] = text
        self._taken.add(text)
        return known is None


def walk(problem: Any) -> list[list[object]]:
    for needed in ("start", "is_goal", "successors"):
        if not hasattr(problem, needed):
            raise Refusal(f"the class has no {needed}")
    labels = Labels(problem.start)
    labels.is_new(problem.start)
    waiting = deque([problem.start])
    seen: list[list[object]] = []
    while waiting and len(seen) < STATES and len(waiting) < STATES * 50:
        state = waiting.popleft()
        with at(f"at the state {shown(label(state))}"):
            moves = _moves(problem, state)
            waiting += [child for child, _, _ in moves if labels.is_new(child)]
            if moves != _moves(problem, state):
                raise Refusal("successors gives another answer when asked again")
            estimate = problem.heuristic(state) if hasattr(problem, "heuristic") else 0
            _check_number(estimate, "estimate")
        written = [(label(child), action, cost) for child, action, cost in moves]
        seen.append([label(state), bool(problem.is_goal(state)), estimate, written])
    return seen


def _moves(problem: Any, state: object) -> list[tuple[Any, str, float]]:
    answer = problem.successors(state)
    if not isinstance(answer, Iterable):
        raise Refusal(f"successors must give a list, not {shown(answer)}")
    moves = list(islice(answer, MAX_SUCCESSORS + 1))
    if len(moves) > MAX_SUCCESSORS:
        raise Refusal(f"there are more than the limit of {MAX_SUCCESSORS:,} successors")
    for move in moves:
        if not isinstance(move, tuple | list) or len(move) != 3:
            raise Refusal(f"a successor must be (state, action, cost), not {shown(move)}")
        _check_number(move[2], "cost")
    return [(child, str(action), cost) for child, action, cost in moves]


def _check_number(value: object, what: str) -> None:
    if not isinstance(value, int | float):
        raise Refusal(f"the {what} {shown(value)} is not an int or a float")
    values.cost(value, what)


def report(source: str, name: str) -> object:
    try:
        with redirect_stdout(io.StringIO()) as printed:
            classes = {k: v for k, v in vars(load(source)).items() if isinstance(v, type)}
            if name not in classes:
                raise Refusal(f"there is no class {name}{values.nearest(name, classes)}")
            seen = walk(classes[name]())
    except Refusal as refusal:
        return str(refusal)
    except SyntaxError as error:
        return f"line {error.lineno}: {error.msg}"
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"line {frame.lineno}: " for frame in frames if frame.filename == FILENAME]
        return f"{''.join(places[-1:])}{shown(error)}"
    return "the class prints, which would garble reports" if printed.getvalue() else seen


if __name__ == "__main__":
    json.dump(report(*json.load(sys.stdin)), sys.stdout)
