from random import Random

import networkx as nx
import pytest

from exercises.problems.graph import Graph
from exercises.problems.puzzle import Puzzle
from reference.algorithms import BFS, DFS, UCS, procedures
from reference.check.frames import frames
from reference.search.engine import Search
from reference.search.rules import GoalTest, Repeats, Rules, Ties
from reference.search.space import SearchTask
from tests.graphs import random_edges


def search(algorithm, space, limit=None, rules=None):
    return Search(
        procedures(algorithm, rules or algorithm.rules)[0], SearchTask(space, limit)
    ).run()


def network(edges):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from("SG")
    graph.add_weighted_edges_from(edges)
    return graph


@pytest.mark.parametrize("seed", range(5))
def test_every_sound_convention_agrees_with_networkx(seed):
    random = Random(seed)
    for _ in range(60):
        edges = random_edges(random, costs=(0.1, 0.2, 0.3, 1, 2.5))
        graph, known = Graph(edges, "S", ["G"]), network(edges)
        if not nx.has_path(known, "S", "G"):
            assert not any(search(a, graph, 6 if a is DFS else None).goals for a in (BFS, DFS, UCS))
            continue
        steps = nx.shortest_path_length(known, "S", "G")
        cost = nx.shortest_path_length(known, "S", "G", weight="weight")
        for procedure in procedures(BFS, Rules(None, None, Ties.EARLIEST)):
            assert Search(procedure, SearchTask(graph)).run().goals[0].depth == steps
        for procedure in procedures(UCS, Rules(None, Repeats.ONCE, random.choice(list(Ties)))):
            goal = Search(procedure, SearchTask(graph)).run().goals[0]
            assert goal.g == pytest.approx(cost)
            assert nx.is_path(known, goal.path())
        for procedure in procedures(DFS, Rules(None, None, Ties.LATEST)):
            assert Search(procedure, SearchTask(graph, steps)).run().goals
            assert not Search(procedure, SearchTask(graph, steps - 1)).run().goals


def test_the_first_nodes_of_the_textbook_puzzle():
    done = search(BFS, Puzzle("283104765", "123804765", 3))
    first = [node.state for node in done.nodes[:5]]
    assert first == ["283104765", "283014765", "203184765", "283140765", "283164705"]
    assert [node.action for node in done.goals[0].lineage()[1:]] == ["up", "left", "down", "right"]


def test_a_cheaper_path_redirects_the_waiting_entry():
    graph = Graph([("S", "B", 3), ("S", "A", 1), ("A", "B", 1), ("B", "G", 5)], "S", ["G"])
    tables = [frame.open for frame in frames(search(UCS, graph), 1, 2)]
    assert tables == [(("A", "S", 1), ("B", "S", 3)), (("B", "A", 2),)]


def test_costs_that_differ_only_by_rounding_tie():
    edges = [("S", "A", 0.1), ("A", "G", 0.2), ("S", "B", 0.3)]
    done = search(UCS, Graph(edges, "S", ["G"]))
    assert [node.state for node in done.taken] == ["S", "A", "G"]


@pytest.mark.parametrize(
    ("ties", "order"),
    [(Ties.EARLIEST, "SMZA"), (Ties.LATEST, "SAZM"), (Ties.NAME, "SAMZ")],
)
def test_tie_rules(ties, order):
    graph = Graph([("S", state, 1) for state in "MZA"], "S", ["G"])
    done = search(UCS, graph, rules=Rules(GoalTest.TAKEN, Repeats.ONCE, ties))
    assert "".join(node.state for node in done.taken) == order
