"""How other programs' graph files are recognised."""

from __future__ import annotations

import re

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


def recognised(text: str) -> str | None:
    head = "\n".join(
        line for line in text[:HEAD].splitlines() if line.strip()[:2] not in ("", "# ")
    )
    return next((name for name, sign in SIGNS.items() if re.search(sign, head, re.M)), None)
