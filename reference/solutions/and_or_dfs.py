"""Depth-first search of an AND/OR tree, with a limit."""

from labelled_tree import LabelledTree, Tree  # type: ignore[import-not-found]

from exercises import Node, Trace
from exercises.problems.andor import AndOrTree


def and_or_dfs(problem: AndOrTree, trace: Trace, limit: int) -> Tree | None:
    tree = LabelledTree(problem)
    open = [Node(problem.start)]  # step 1; the end of the list is the front of OPEN
    closed: list[Node] = []
    while tree.label(problem.start) is None:  # step 2
        trace(open, closed)
        node = open.pop()
        closed.append(node)
        moves = problem.successors(str(node.state)) if node.depth < limit else []  # steps 3, 4
        open.extend(Node(state, node) for state, _, _ in reversed(moves))
        tree.grow(node, [state for state, _, _ in moves])  # step 5
        open = [waiting for waiting in open if tree.matters(waiting)]
    return tree.solution(problem.start) if tree.label(problem.start) else None
