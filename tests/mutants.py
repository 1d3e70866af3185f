"""Mechanical mutants of a source, and a judge of them that shares no code with the grader."""

import ast
import copy
from random import Random

import networkx as nx

from exercises.problems.graph import Graph
from tests.graphs import random_edges

COMPARISONS = {
    ast.GtE: [ast.Gt, ast.Eq, ast.Lt, ast.LtE, ast.NotEq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
METHODS = {"popleft": "pop", "append": "appendleft", "g": "depth", "depth": "g"}


def changes(node):
    if isinstance(node, ast.Compare):
        for operator in COMPARISONS.get(type(node.ops[0]), ()):
            yield ast.Compare(node.left, [operator()], node.comparators)
    if isinstance(node, ast.If | ast.While):
        for test in (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), node.test)):
            yield type(node)(test, node.body, node.orelse)
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        yield from (node.left, node.right)
        yield from (ast.BinOp(node.left, sign(), node.right) for sign in (ast.Sub, ast.Mult))
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + step) for step in (-1, 1))
    if (
        isinstance(node, ast.Name)
        and node.id in ("limit", "cost")
        and isinstance(node.ctx, ast.Load)
    ):
        yield from (ast.BinOp(node, ast.Add(), ast.Constant(step)) for step in (-1, 1))
    if isinstance(node, ast.Attribute) and node.attr in METHODS:
        yield ast.Attribute(node.value, METHODS[node.attr], node.ctx)
    if isinstance(node, ast.Call) and node.args:
        yield ast.Call(node.func, node.args[:-1], node.keywords)
        yield node.args[0]
    if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Load):
        for index in range(len(node.elts)):
            yield ast.Tuple(node.elts[:index] + node.elts[index + 1 :], node.ctx)
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source):
    tree = ast.parse(source)
    found = {}
    for node in ast.walk(tree.body[-1]):
        for change in changes(node):
            memo = {}
            mutant = Swap(None, change)
            copied = copy.deepcopy(tree, memo)
            mutant.old = memo[id(node)]
            found[ast.unparse(ast.fix_missing_locations(mutant.visit(copied)))] = None
    return list(found)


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
