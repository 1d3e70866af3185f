"""Breadth-first search of an AND/OR tree."""

from labelled_tree import LabelledTree, Tree  # type: ignore[import-not-found]

from exercises import Node, Trace
from exercises.problems.andor import TypedTree


def and_or_bfs(problem: TypedTree, trace: Trace) -> Tree | None:
    tree = LabelledTree(problem)
    open = [Node(problem.start)]  # step 1
    closed: list[Node] = []
    while tree.label(problem.start) is None:  # step 2
        trace(open, closed)
        node = open.pop(0)
        closed.append(node)
        children = [state for state, _, _ in problem.successors(node.state)]  # step 3
        open.extend(Node(state, node) for state in children)
        tree.grow(node, children)  # step 4
        open = [waiting for waiting in open if tree.matters(waiting)]
    return tree.solution(problem.start) if tree.label(problem.start) else None
