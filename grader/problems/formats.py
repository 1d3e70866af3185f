"""How other programs' graph files are recognised, and what a file's titles and comments say."""

from __future__ import annotations

import re

from grader.problems.values import Fields

HEAD = 5000
SIGNS = {
    "GraphML": r"<graphml\b",
    "GEXF": r"<gexf\b",
    "GML": r"^\s*graph\s*\[\s*\w+\s",
    "Graphviz dot": r"^\s*(?:strict\s+)?(?:di)?graph\b[^\n{,;:=]*\s*\{",
    "Mermaid": r"^\s*(?:graph|flowchart) +(?:TD|TB|BT|LR|RL)\s*;?\s*$",
    "DIMACS": r"^p +(?:sp|edge|col|max|min) +\d+ +\d+",
    "MovingAI": r"^type +\w+\s+height +\d",
    "Pajek": r"(?i:^\*vertices\b)",
    "Matrix Market": r"^%%MatrixMarket",
    "TSPLIB": r"^EDGE_WEIGHT_TYPE\b",
    "LEDA": r"^LEDA\.GRAPH",
    "graph6": r"\A>>(?:graph|sparse)6<<",
    "TGF": r"\A(?:\d+ [^\W\d].*\n)+#\s*\n\d+ \d",
    "Cytoscape JSON": r'"elements"\s*:\s*\{\s*"(?:nodes|edges)"\s*:\s*\[\s*\{',
    "networkx adjacency JSON": r'"adjacency"\s*:\s*\[\s*\[',
    "networkx multiline adjlist": r"^\S+ \d+\s*\n[^\s:=]+ \{",
    "XML": r"\A\s*<[?!]",
}
TWO_WAY = re.compile(
    r"(?i)\b(?:(?:un|bi|not )-?direct(?:ed|ional)|two.?way|both (?:ways|directions))\b"
    r"|\bdirected\W+(?:false|no)\b|无向|双向"
)
UNDIRECTED = re.compile(r"(?i)\W*(?:an )?(?:undirected(?: weighted)?(?: graph|\W*$)|无向图)")
TITLE = re.compile(
    r"(?i)\W*(?:an? )?(?:(?:un)?directed(?: weighted)?(?: graph|(?=\W*$))|[无有]向图)"
    r"[^:：,;|\t>→-]*\W*"
)
"""After a colon, a delimiter or an arrow there might be edges."""
LATITUDE_FIRST = re.compile(r"(?i)\blat(?:itude)?\W+(?:lon|lng)|纬度\W+经度|\by\W+x\b")


def recognised(text: str) -> str | None:
    head = "\n".join(
        line for line in text[:HEAD].splitlines() if line.strip()[:2] not in ("", "# ")
    )
    return next((name for name, sign in SIGNS.items() if re.search(sign, head, re.M)), None)


def as_noted(fields: Fields, text: str) -> Fields:
    """The graph, with what the words around it say of its direction and its coordinates."""
    if "positions" in fields and LATITUDE_FIRST.search(text):
        fields = {**fields, "positions": {s: xy[::-1] for s, xy in fields["positions"].items()}}
    if "directed" in fields or "edges" not in fields or not TWO_WAY.search(text):
        return fields
    edges = set(map(tuple, fields["edges"]))
    if all((other, one, cost) in edges for one, other, cost in edges):
        return fields  # Each way is written out already.
    plainly = all(UNDIRECTED.match(line) for line in text.splitlines() if TWO_WAY.search(line))
    return {**fields, "directed": False if plainly else None}
