"""The search tree in Graphviz's language, for those who want to restyle it."""

from __future__ import annotations

from grader.files.controls import visible
from grader.rendering.traces.figure import search_tree
from grader.traces.model import Trace

MOST_NODES = 2000
STYLES = {"": "", "solution": ", penwidth=3", "superseded": ", style=dotted"}


def render(trace: Trace) -> str:
    tree = search_tree(trace, MOST_NODES)
    lines = [
        f"graph [ordering=out, label={_quoted(f'{tree.title}. {tree.legend}', *tree.cut)}]",
        "node [shape=box]",
    ]
    for node in tree.tree_nodes:
        style = STYLES[node.style]
        label, tags = _quoted(*node.face.rows), _quoted(" ".join(node.tags))
        if node.heading:
            tags = _quoted(node.heading, " ".join(node.tags))
        ring = ", peripheries=2" * node.is_goal
        lines.append(f"n{node.key} [label={label}, xlabel={tags}{style}{ring}]")
        if node.parent is not None:
            lines.append(f"n{node.parent} -> n{node.key} [label={_quoted(node.label)}{style}]")
    return "digraph search {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _quoted(*lines: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(visible(line).translate(escapes) for line in lines) + '"'
