import json
import random
import re
from pathlib import Path

import networkx as nx
import pytest

from exercises.problems import build
from grader.errors import Refusal
from grader.problems import read_problem


def as_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


SAY_DIRECTION = {
    "g.graphml": nx.write_graphml_xml,
    "g.gexf": nx.write_gexf,
    "g.gml": nx.write_gml,
    "edges.json": as_json(lambda graph: nx.node_link_data(graph, edges="edges")),
    "links.json": as_json(lambda graph: nx.node_link_data(graph, edges="links")),
}
WRITERS = {**SAY_DIRECTION, "g.edgelist": nx.write_edgelist, "adjlist.txt": nx.write_adjlist}


def graphml(body, default="directed", keys=""):
    nodes = '<node id="S"/><node id="A"/><node id="G"/>'
    return f'<graphml>{keys}<graph edgedefault="{default}">{nodes}{body}</graph></graphml>'


def edge(ends, more=""):
    return f'<edge source="{ends[0]}" target="{ends[1]}" {more}/>'


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", WRITERS)
def test_what_networkx_writes_has_the_same_moves(tmp_path, name, kind):
    rng, graph, states = random.Random(name), kind(), ["S", "G", "7", "甲", "b"]
    graph.add_nodes_from(states)
    for _ in range(12):
        weight = 1 if name == "adjlist.txt" else rng.choice([0.0, 1.125, 40.0])
        graph.add_edge(*rng.sample(states, 2), weight=weight)
    WRITERS[name](graph, tmp_path / name)
    directed = None if name in SAY_DIRECTION else graph.is_directed()
    problem = build(read_problem(name, tmp_path, directed=directed))
    for state in states:
        moves = [(target, cost) for target, _, cost in problem.successors(state)]
        assert sorted(moves) == sorted(move[1:] for move in graph.edges(state, data="weight"))


PAIRS = ["GA", "SG", "AS", "SG"]
WRITTEN = "graph:G-A, S-G, A-S, S-G; undirected"
NODES = [{"id": state} for state in "SAG"]
LINKS = [{"source": one, "target": other} for one, other in PAIRS]
GML = 'graph [ node [ id 0 label "S" ] node [ id 1 label "A" ] node [ id 2 label "G" h 0 ] %s ]'
COST = '<key id="c" for="edge" attr.name="cost" attr.type="int"><default>4</default></key>'


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (graphml("".join(edge(pair, 'id="e"') for pair in PAIRS), "undirected"), WRITTEN),
        (json.dumps({"directed": False, "nodes": NODES, "links": LINKS}), WRITTEN),
        ("# undirected\n" + "".join(f"{one} {other} {{}}\n" for one, other in PAIRS), WRITTEN),
        (
            GML % "edge [ source 2 target 1 ] edge [ source 0 target 2 ]",
            "graph:G-A, S-G; undirected; h G=0",
        ),
        (graphml(edge("SG"), keys=COST), "graph:S-G 4"),
        (graphml(edge("SG", 'directed="false"')), "graph:S-G; undirected"),
        (
            '{"nodes": [{"name": "G"}, {"name": "A"}], "links": [{"source": 1, "target": 0}],'
            ' "directed": true, "start": "A"}',
            "graph:A-G; start A",
        ),
    ],
)
def test_edges_stay_as_they_were_written(read, text, same):
    assert read("g.txt", text) == read_problem(same, Path())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE g [<!ENTITY a "aa">]>' + graphml("&a;"), "DOCTYPE is not read"),
        (graphml(edge("SG"))[:-5], "not valid GraphML"),
        (graphml(edge("SX")), "an edge to a node that it does not list"),
        (graphml(f"</graph><graph>{edge('SG')}"), "several or nested graphs"),
        (graphml(edge("SA") + edge("AG", 'directed="false"')), "one way or both ways"),
        (json.dumps({"nodes": NODES, "links": LINKS}), "one way or both ways"),
        ("S G {'weight': len('ab')}\n", "not valid edgelist"),
        ("S A {}\nA G {}\nG\n", "'G' is no edge"),
        ("S A {}\nA G {'weight': -1}\n", "edge 2: the cost '-1' is negative"),
        ("S G {'price': 3}\n", "'price' is unknown"),
        ("S G {'weight': 3, 'length': 4}\n", "'weight' and 'length' both mean cost"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read("g.txt", text)


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (nx.write_pajek, "Pajek"),
        (nx.write_graph6, "graph6"),
        (nx.write_multiline_adjlist, "networkx multiline adjlist"),
        (as_json(nx.adjacency_data), "networkx adjacency JSON"),
        (as_json(nx.cytoscape_data), "Cytoscape JSON"),
    ],
)
def test_its_other_formats_are_named(tmp_path, write, name):
    write(nx.Graph([("S", "G")]), tmp_path / "g")
    with pytest.raises(Refusal, match=f"the {name} format is not read"):
        read_problem("g", tmp_path)
