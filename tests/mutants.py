"""Mechanical mutants of a source, and a judge of them that shares no code with the grader."""

import ast
from random import Random

import networkx as nx

from exercises.problems.graph import Graph
from grader.authoring.mutation import mutated
from tests.graphs import random_edges


def mutants(source):
    *head, function = ast.parse(source).body
    return [ast.unparse(ast.Module([*head, each], [])) for each in mutated(function)]


def is_right(name, source):
    """Whether the code obeys the default rules on 400 random graphs, going by networkx."""
    scope = {}
    exec(source, scope)
    random = Random(0)
    for _ in range(400):
        edges, goal = random_edges(random), random.choice("GGGGGCS")
        limit = [random.randint(0, 5)] * (name == "dfs")
        graph, expanded, calls = Graph(edges, "S", [goal]), [], []
        moves = graph.successors
        graph.successors = lambda state, log=expanded, moves=moves: (
            log.append(state) or moves(state)
        )
        found = scope[name](graph, lambda _, closed, log=calls: log.append(len(closed)), *limit)
        known = nx.MultiDiGraph()
        known.add_nodes_from(["S", goal])
        known.add_weighted_edges_from(edges)
        if not obeys(name, known, goal, found and found.path(), expanded, *limit):
            return False
        if len(calls) < len(expanded) or (len(expanded) > 1 and not calls[-1]):
            return False
    return True


def obeys(name, known, goal, path, expanded, limit=99):
    weight = "weight" if name == "ucs" else (lambda *_: 1)
    far = nx.single_source_dijkstra_path_length(known, "S", weight=weight)
    if bool(path) != (far.get(goal, 1000) <= limit):
        return False
    if path and not (path[0] == "S" and path[-1] == goal and nx.is_path(known, path)):
        return False
    if name == "dfs":
        return goal not in expanded and len(path or "") - 1 <= limit
    if name == "bfs":
        order = ["S", *(child for _, child in nx.bfs_edges(known, "S"))]
        passes = order.index(path[-2]) + 1 if path and path[1:] else 0 if path else len(order)
        return expanded == order[:passes] and (not path or len(path) - 1 == far[goal])
    due = sorted(cost for cost in far.values() if cost < far.get(goal, 1000))
    is_cheapest = not path or nx.path_weight(known, path, "weight") == far[goal]
    return is_cheapest and [far[state] for state in expanded] == due
