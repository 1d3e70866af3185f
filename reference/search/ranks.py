"""The orders of OPEN. The node of least rank is taken first."""

from __future__ import annotations

from exercises.evaluation import evaluate
from reference.search.engine import Node, Search


def by_depth(search: Search, node: Node) -> float:
    return node.depth


def deepest_first(search: Search, node: Node) -> float:
    return -node.depth


def by_cost(search: Search, node: Node) -> float:
    return node.g


def by_estimate(search: Search, node: Node) -> float:
    return search.space.heuristic(node.state)


def by_cost_and_estimate(search: Search, node: Node) -> float:
    return node.g + search.space.heuristic(node.state)


def by_evaluation(search: Search, node: Node) -> float:
    return evaluate(node.g, search.space.heuristic(node.state))
