"""The labels of an AND/OR tree, for both of its searches."""

from collections.abc import Hashable

from exercises import Node
from exercises.problems.andor import TypedTree

Tree = dict[Hashable, list[Hashable]]


class LabelledTree:
    def __init__(self, problem: TypedTree) -> None:
        self.problem = problem
        self.children: Tree = {}
        self.labels: dict[Hashable, bool] = {}

    def label(self, state: Hashable) -> bool | None:
        """True is solved, False unsolvable, None not known yet."""
        return self.problem.is_goal(state) or self.labels.get(state)

    def grow(self, node: Node, children: list[Hashable]) -> None:
        self.children[node.state] = children
        for state in reversed(node.path()):
            marks = [self.label(child) for child in self.children[state]]
            if self.problem.is_and(state) and marks:
                solved, unsolvable = all(marks), False in marks
            else:
                solved, unsolvable = any(marks), all(mark is False for mark in marks)
            if solved or unsolvable:
                self.labels[state] = solved

    def matters(self, node: Node) -> bool:
        return all(self.label(state) is None for state in node.path())

    def solution(self, state: Hashable) -> Tree:
        if self.problem.is_goal(state):
            return {}
        solved = [child for child in self.children[state] if self.label(child)]
        tree = {state: solved if self.problem.is_and(state) else solved[:1]}
        for child in tree[state]:
            tree |= self.solution(child)
        return tree
