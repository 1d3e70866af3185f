"""The files that networkx writes, read by networkx.

It regroups edges by state and turns undirected ones around. So each file is read as directed,
with its edges numbered, and they come out as they were written.
"""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import count
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems import columns
from grader.problems.cells import Misfit, Row
from grader.problems.values import Fields, shown

Parsed = tuple[Any, Fields]
"""The graph, and the fields that the file gives beside it."""

ORDER = "place_in_file"
NODE_LINK = ("nodes", "links", "edges", "multigraph", "graph")


def read(name: str, source: object) -> Fields:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            graph, settings = READERS[name](source)
        edges = sorted(graph.edges(data=True), key=lambda edge: int(edge[2].pop(ORDER)))
        defaults = dict(graph.graph.get("edge_default", {}))
    except Refusal:
        raise
    except Exception as error:  # A damaged file can raise almost anything in networkx.
        raise Refusal("problem:bad-syntax", language=name, error=shown(str(error))) from None
    used = {k: "" for *_, data in edges for k, v in data.items() if not isinstance(v, dict)}
    keys = used | ({"weight": 1} if "weight" in used else {}) | defaults
    names = _names(graph)
    rows = [
        Row(n, [names[one], names[other], *(str(data.get(*key)) for key in keys.items())])
        for n, (one, other, data) in enumerate(edges, 1)
    ]
    try:
        listed = columns.read(Row(0, ["from", "to", *map(str, keys)]), rows)
    except Misfit as misfit:
        with at(Message("problem:edge", row=misfit.line)) if misfit.line else nullcontext():
            raise
    estimates = nx.get_node_attributes(graph, "h") or nx.get_node_attributes(graph, "heuristic")
    return {
        "edges": listed.edges,
        **listed.fields,
        "states": list(names.values()),
        "heuristic": {names[node]: estimate for node, estimate in estimates.items()},
        **settings,
    }


def _names(graph: Any) -> dict[Any, str]:
    """Editors number their nodes, and keep what people call them in a label."""
    for key in ("label", "name", None):
        found = nx.get_node_attributes(graph, key) if key else {node: node for node in graph}
        names = {node: str(name).strip() for node, name in found.items() if name not in (None, "")}
        if len(set(names.values())) == len(graph):
            return names
    raise Refusal("problem:networkx.names-alike")


def _whole(graph: Any, nodes: list[Any], edges: list[Any]) -> Any:
    if (len(graph), graph.number_of_edges()) != (len(nodes), len(edges)):
        raise Refusal("problem:networkx.not-whole")
    return graph


def _xml(default_key: str, edge_key: str, text: str) -> Parsed:
    if "<!DOCTYPE" in text:  # Its entities can make a small file fill the memory.
        raise Refusal("problem:networkx.doctype")
    root = ElementTree.fromstring(text.strip())
    edges, default = root.findall(".//{*}edge"), "undirected"
    for element in root.findall("{*}graph"):
        default = element.get(default_key, default)
        element.set(default_key, "directed")
    ways = {edge.attrib.pop(edge_key, default) in ("directed", "true", "1") for edge in edges}
    for number, edge in enumerate(edges):
        edge.set("id", str(number))
    numbered = io.BytesIO(ElementTree.tostring(root))
    if root.tag.endswith("gexf"):
        graph = nx.read_gexf(numbered)
        for *_, data in graph.edges(data=True):
            data[ORDER] = data.pop("id")
    else:
        graph = nx.read_graphml(numbered, force_multigraph=True)
        nx.set_edge_attributes(graph, {edge: edge[2] for edge in graph.edges}, ORDER)
    directed = None if len(ways) > 1 else False not in ways
    return _whole(graph, root.findall(".//{*}node"), edges), {"directed": directed}


def _gml(text: str) -> Parsed:
    numbers = count()

    def marked(match: re.Match[str]) -> str:
        added = {"graph": " directed 1 multigraph 1 ", "edge": f" {ORDER} {next(numbers)} "}
        return match[0] + added.get(match[1], "")

    graph = nx.parse_gml(re.sub(r'"[^"]*"|\b(graph|edge)\s*\[', marked, text), label=None)
    return graph, {"directed": bool(re.search(r"\bdirected\s+1", re.sub(r'"[^"]*"|#.*', "", text)))}


def _node_link(document: Fields) -> Parsed:
    nodes, links = document["nodes"], document["links" if "links" in document else "edges"]
    edges = [{**link, "key": number, ORDER: number} for number, link in enumerate(links)]
    graph = nx.node_link_graph({"nodes": nodes, "edges": edges}, directed=True, edges="edges")
    settings = {key: value for key, value in document.items() if key not in NODE_LINK}
    return _whole(graph, nodes, edges), {"directed": None, **settings}


def _edgelist(lines: list[str]) -> Parsed:
    graph, numbers = nx.MultiDiGraph(), count()
    for line in lines:
        if not (part := nx.parse_edgelist([line], comments=" #", create_using=nx.MultiDiGraph)):
            raise Refusal("problem:not-an-edge", cells=shown(line))
        graph.add_nodes_from(part)
        for one, other, data in part.edges(data=True):
            graph.add_edges_from([(one, other, None, {**data, ORDER: next(numbers)})])
    return graph, {}


READERS: dict[str, Callable[[Any], Parsed]] = {
    "GraphML": partial(_xml, "edgedefault", "directed"),
    "GEXF": partial(_xml, "defaultedgetype", "type"),
    "GML": _gml,
    "node-link JSON": _node_link,
    "edgelist": _edgelist,
}
