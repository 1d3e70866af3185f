"""Searches of the puzzle with no solution, each run as `python -m benchmarks.sweeps NAME [N]`."""

from __future__ import annotations

import gc
import sys
from collections import deque

from exercises.problems.puzzle import Puzzle

START, GOAL, STATES = "120834765", "123804765", 181_440
PUZZLE = Puzzle(START, GOAL, 3)


def plain(passes: int) -> None:
    """A deque loop that keeps parents and no trace."""
    parents: dict[str, str | None] = {START: None}
    waiting = deque([START])
    while waiting:
        state = waiting.popleft()
        for child, _, _ in PUZZLE.successors(state):
            if child not in parents:
                parents[child] = state
                assert not PUZZLE.is_goal(child)
                waiting.append(child)
    assert len(parents) == passes


def reference(passes: int) -> None:
    from reference.algorithms import BFS, procedures
    from reference.search.engine import Search
    from reference.search.space import SearchTask

    search = Search(procedures(BFS, BFS.rules)[0], SearchTask(PUZZLE)).run(passes)  # type: ignore[arg-type]
    assert len(search.taken) == passes


def solution(passes: int) -> None:
    from reference.solutions.bfs import bfs

    assert bfs(PUZZLE, lambda open, closed: None) is None


def simpleai(passes: int) -> None:
    from simpleai.search import SearchProblem, breadth_first

    class Problem(SearchProblem):  # type: ignore[misc]
        left = passes

        def actions(self, state: str) -> list[str]:
            return [child for child, _, _ in PUZZLE.successors(state)]

        def result(self, state: str, action: str) -> str:
            return action

        def is_goal(self, state: str) -> bool:
            self.left -= 1
            return self.left == 0

    assert breadth_first(Problem(START), graph_search=True)


if __name__ == "__main__":
    gc.disable()  # for all alike; `grade` makes collections rare, to the same effect
    globals()[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else STATES)
