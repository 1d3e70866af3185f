"""What a search can return, one row each: how it is read from a run, and how it is checked."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

from exercises.cs188.problem import walk
from exercises.problems.andor import arc
from reference import andor
from reference.actions import walked
from reference.algorithms import Algorithm, Returns
from reference.answers import WrongAnswer, best_search, check_answer
from reference.difference import some
from reference.run import Run
from reference.space import Question, Space


class Reader(NamedTuple):
    read: Callable[[Space, Run], Run]
    """Keeps only the fields that carry this kind of answer: a record may have been forged."""
    check: Callable[[Algorithm, Question, Run], WrongAnswer | None]


def _check_path(algorithm: Algorithm, question: Question, run: Run) -> WrongAnswer | None:
    return check_answer(algorithm, question, run, best_search(algorithm, question))


def _check_actions(algorithm: Algorithm, question: Question, run: Run) -> WrongAnswer | None:
    if run.path is not None or run.answer is None:
        return _check_path(algorithm, question, run)
    moves = walk(question.space, run.answer)
    end = moves[-1][0] if moves else question.space.start
    rest = run.answer[len(moves) :]
    flaw = f"{rest[0]} is not an action in {end}" if rest else f"they end at {end}, no goal"
    listed = ", ".join([*run.answer[:6], *["..."] * (len(run.answer) > 6)])
    return WrongAnswer("the actions from the start to a goal", f"[{listed}], but {flaw}")


def _check_tree(algorithm: Algorithm, question: Question, run: Run) -> WrongAnswer | None:
    space, expanded = question.space, run.expanded
    if run.answer is not None:
        arcs = "{" + some(run.answer, most=8) + "}"
        if flaw := andor.tree_flaw(space, question.limit, run.answer):
            is_solvable = not _is_refuted(question, space.start, 0, None)
            wanted = "a solution tree" if is_solvable else "None: the start is unsolvable"
            return WrongAnswer(wanted, f"{arcs}, but {flaw}")
        seen = {arc(s, child) for s in expanded for child in andor.children(space, s)}
        if seen.issuperset(run.answer):
            return None
        return WrongAnswer("a search that expands the tree's inner nodes", f"{arcs}, without it")
    if not _is_refuted(question, space.start, 0, None):
        return WrongAnswer("a solution tree", "None")
    if not _is_refuted(question, space.start, 0, expanded):
        return WrongAnswer("a search that shows the start to be unsolvable", "None, without it")
    return None


def _is_refuted(
    question: Question, state: str, depth: int, expanded: Container[str] | None
) -> bool:
    """Whether expanding these states, or all of them, shows a state to be unsolvable."""
    space = question.space
    if space.is_goal(state):
        return False
    if question.limit is not None and depth >= question.limit:
        return True
    if expanded is not None and state not in expanded:
        return False
    below = [_is_refuted(question, c, depth + 1, expanded) for c in andor.children(space, state)]
    return any(below) if andor.is_and(space, state) else all(below)


READERS = {
    Returns.NODE: Reader(
        lambda space, run: run if run.answer is None else replace(run, answer=None), _check_path
    ),
    Returns.ACTIONS: Reader(walked, _check_actions),
    Returns.TREE: Reader(lambda space, run: replace(run, path=None), _check_tree),
}
