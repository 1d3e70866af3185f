"""What the peers check, in the student's own process: one stored path and one stored order."""

import json
import os
import sys
from importlib import import_module

from exercises.problems import build
from exercises.problems.base import label

with open(os.path.join(os.path.dirname(__file__), "cases.json")) as file:
    CASES = json.load(file)
sys.path.insert(0, os.getcwd())


def check(case):
    problem, order = build(case["problem"]), []
    successors = problem.successors

    def witnessed(state):
        order.append(label(state))
        assert len(order) < case["steps"] / 2, "the search does not stop"
        return successors(state)

    problem.successors = witnessed
    search = getattr(import_module(case["exercise"]), case["exercise"])
    limit = [] if case["limit"] is None else [case["limit"]]
    node, path = search(problem, lambda open, closed: None, *limit), []
    while node is not None and len(path) < case["steps"]:
        path.append(label(node.state))
        node = node.parent
    assert (path[::-1] or None, order) == (case["path"], case["order"])
