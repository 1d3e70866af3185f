"""The labels of an AND/OR tree, for both of its searches."""

from typing import Any

from exercises import Node
from exercises.problems.andor import AndOrTree

Tree = dict[str, list[str]]


class LabelledTree:
    def __init__(self, problem: AndOrTree) -> None:
        self.problem = problem
        self.children: Tree = {}
        self.labels: dict[str, bool] = {}

    def label(self, state: Any) -> bool | None:
        """True is solved, False unsolvable, None not known yet."""
        return self.problem.is_goal(state) or self.labels.get(state)

    def grow(self, node: Node, children: list[str]) -> None:
        self.children[str(node.state)] = children
        for state in map(str, reversed(node.path())):
            marks = [self.label(child) for child in self.children[state]]
            if self.problem.is_and(state) and marks:
                solved, unsolvable = all(marks), False in marks
            else:
                solved, unsolvable = any(marks), all(mark is False for mark in marks)
            if solved or unsolvable:
                self.labels[state] = solved

    def matters(self, node: Node) -> bool:
        return all(self.label(state) is None for state in node.path())

    def solution(self, state: Any) -> Tree:
        if self.problem.is_goal(state):
            return {}
        solved = [child for child in self.children[state] if self.label(child)]
        tree = {state: solved if self.problem.is_and(state) else solved[:1]}
        for child in tree[state]:
            tree |= self.solution(child)
        return tree
