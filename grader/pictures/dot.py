"""The search tree in Graphviz's language, for those who want to restyle it."""

from __future__ import annotations

from grader.pictures.lettering import legible
from grader.pictures.searches import search_tree
from grader.traces.model import Trace

MOST_NODES = 2000
STYLES = {"": "", "solution": ", penwidth=3", "superseded": ", style=dotted"}


def render(trace: Trace) -> str:
    tree = search_tree(trace, MOST_NODES)
    lines = [
        f"graph [ordering=out, label={_quoted(f'{tree.title}. {tree.legend}', *tree.cut)}]",
        "node [shape=box]",
    ]
    for twig in tree.twigs:
        style = STYLES[twig.style]
        label, tags = _quoted(*twig.face.rows), _quoted(" ".join(twig.tags))
        if twig.heading:
            tags = _quoted(twig.heading, " ".join(twig.tags))
        ring = ", peripheries=2" * twig.is_goal
        lines.append(f"n{twig.key} [label={label}, xlabel={tags}{style}{ring}]")
        if twig.parent is not None:
            lines.append(f"n{twig.parent} -> n{twig.key} [label={_quoted(twig.label)}{style}]")
    return "digraph search {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _quoted(*lines: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(legible(line).translate(escapes) for line in lines) + '"'
