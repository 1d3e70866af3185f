"""Checks what a run returned against the algorithm's promise, however it was found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from exercises.problems.actions import walk
from reference.algorithms import BFS, UCS, Algorithm, Promise, procedures
from reference.check.difference import cost_text, some
from reference.check.run import Run
from reference.search.engine import Search, same_cost
from reference.search.space import SearchTask, Space


@dataclass(frozen=True)
class WrongAnswer:
    expected: str
    seen: str


def path_text(path: Sequence[str]) -> str:
    return " > ".join(path if len(path) <= 8 else [*path[:3], "...", *path[-3:]])


def best_search(algorithm: Algorithm, task: SearchTask) -> Search:
    """A finished search that shows what can be reached, and at what least length or cost."""
    oracle = UCS if algorithm.promise is Promise.LEAST_COST else BFS
    return Search(procedures(oracle, oracle.rules)[0], task).run()


def path_cost(space: Space, path: Sequence[str]) -> float | WrongAnswer:
    """The cost of a path from the start to a goal, or why it is none."""
    if path[0] != space.start:
        seen = f"the returned node's parents lead back only to {path[0]}"
        return WrongAnswer(f"a path from {space.start}", seen)
    total: float = 0
    for state, following in pairwise(path):
        costs = [cost for child, _, cost in space.successors(state) if child == following]
        if not costs:
            seen = f"{path_text(path)}, but no step leads from {state} to {following}"
            return WrongAnswer("a path of real steps", seen)
        total += min(costs)
    if not space.is_goal(path[-1]):
        return WrongAnswer("a goal", f"{path_text(path)}, and {path[-1]} is no goal")
    return total


def check_answer(
    algorithm: Algorithm, task: SearchTask, run: Run, best: Search
) -> WrongAnswer | None:
    """An answer counts only if the search earned it: the problem saw the expansions it needs."""
    expanded = run.expanded
    if run.path is None:
        if best.goals:
            return WrongAnswer(f"a path, such as {path_text(best.goals[0].path())}", "None")
        needed = [node.state for node in best.taken if node.expanded]
        return _unearned("None", [state for state in needed if state not in expanded])
    path, steps = run.path, len(run.path) - 1
    cost = path_cost(task.space, path) if run.cost is None else run.cost
    if isinstance(cost, WrongAnswer):
        return cost if best.goals else WrongAnswer("None: there is no path", cost.seen)
    if task.limit is not None and steps > task.limit:
        wanted = f"at most {_steps(task.limit)}" + (", so None" if not best.goals else "")
        return WrongAnswer(wanted, f"{path_text(path)}, {_steps(steps)}")
    goal = best.goals[0]
    if algorithm.promise is Promise.FEWEST_STEPS and steps > goal.depth:
        wanted = f"{path_text(goal.path())}, {_steps(goal.depth)}"
        return WrongAnswer(wanted, f"{path_text(path)}, {_steps(steps)}")
    if algorithm.promise is Promise.LEAST_COST and not same_cost(cost, goal.g):
        wanted = f"{path_text(goal.path())}, cost {cost_text(goal.g)}"
        return WrongAnswer(wanted, f"{path_text(path)}, cost {cost_text(cost)}")
    return _unearned(path_text(path), [state for state in path[:-1] if state not in expanded])


def _steps(count: int) -> str:
    return "1 step" if count == 1 else f"{count} steps"


def _unearned(answer: str, skipped: list[str]) -> WrongAnswer | None:
    if not skipped:
        return None
    return WrongAnswer(f"a search that expands {some(skipped)}", f"{answer}, without it")


def reach_goal(search: Search, actions: Sequence[str]) -> bool:
    return walked(search.space, Run((), answer=actions)).path is not None


def walked(space: Space, run: Run) -> Run:
    """With a path and its cost, if the actions lead to a goal. An empty list may mean no path."""
    if run.answer is None:
        return replace(run, path=None)
    moves = walk(space, run.answer)
    path = [space.start, *(state for state, _, _ in moves)]
    if len(moves) == len(run.answer) and space.is_goal(path[-1]):
        return replace(run, path=path, cost=sum(cost for _, _, cost in moves))
    return replace(run, path=None, answer=run.answer or None)
