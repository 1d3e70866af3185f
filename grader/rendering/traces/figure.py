"""The textbook's figure of a finished search: its tree, numbered, with the solution in bold."""

from __future__ import annotations

from grader.messages import say
from grader.rendering.figures.figure import Figure
from grader.rendering.figures.mazes import maze_figure
from grader.rendering.figures.trees import tree_figure
from grader.rendering.traces import layout
from grader.rendering.traces.tree import search_tree
from grader.rendering.traces.values import values_of
from grader.traces.model import Trace

MOST_NODES = 100


def search_figure(trace: Trace) -> Figure:
    trace = trace.for_drawing()
    outcome = say("figure:solved") if trace.solution else say("figure:no-path")
    if trace.is_tree and not trace.solution:
        outcome = say("layout:unsolvable")
    if trace.problem["kind"] == "maze":
        return _maze(trace, outcome)
    tree = search_tree(trace, MOST_NODES)
    figure = tree_figure(tree.title, tree.tree_nodes)
    return figure.captioned(
        say("figure:tree-caption", title=tree.title, legend=tree.legend, outcome=outcome), *tree.cut
    )


def render(trace: Trace) -> str:
    return search_figure(trace).svg()


def _maze(trace: Trace, outcome: str) -> Figure:
    search = trace.search
    words = {node.state: str(number) for number, node in enumerate(search.taken, 1)}
    values = {}
    if trace.algorithm.is_informed:
        nodes = {node.state: node for node in (*search.nodes, *search.taken)}
        values = {state: list(values_of(trace, node).values()) for state, node in nodes.items()}
        words |= {state: "" for state in values if state not in words}
    grid = maze_figure(trace.problem, words, trace.goal.path() if trace.goal else (), values)
    caption = say("figure:maze-caption", title=layout.title(trace), outcome=outcome)
    return grid.captioned(caption, *[say("figure:corners")] * bool(values))
