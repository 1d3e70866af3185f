"""Bidirectional uniform-cost search."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from math import inf

from exercises import Node, Trace, TwoWayProblem


def bidirectional_ucs(problem: TwoWayProblem, trace: Trace) -> Node | None:
    ticket = count()  # settles ties, so that nodes are never compared
    open: list[list[tuple[float, int, Node]]] = [[], []]
    best: list[dict[Hashable, Node]] = [{}, {}]
    moves = (problem.successors, problem.predecessors)
    least, meeting = inf, None

    def add(half: int, node: Node) -> None:
        nonlocal least, meeting
        state, other = node.state, best[1 - half]
        if state not in best[half] or node.g < best[half][state].g:
            best[half][state] = node
            heappush(open[half], (node.g, next(ticket), node))
            if state in other and node.g + other[state].g < least:
                least, meeting = node.g + other[state].g, (best[0][state], best[1][state])

    if problem.is_goal(problem.start):  # step 1
        return Node(problem.start)
    add(0, Node(problem.start))
    for goal in problem.goals:
        add(1, Node(goal))
    while all(open) and open[0][0][0] + open[1][0][0] < least:  # steps 2 and 4
        half = int(open[1][0][0] < open[0][0][0])
        node = heappop(open[half])[-1]
        if node is best[half][node.state]:  # otherwise superseded by a cheaper path
            for state, _action, cost in moves[half](node.state):  # step 3
                add(half, Node(state, node, node.g + cost))
    if meeting is None:
        return None
    ahead, behind = meeting
    for state in behind.path()[-2::-1]:
        ahead = Node(state, ahead)
    return ahead
