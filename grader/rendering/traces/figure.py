"""The textbook's figure of a finished search: its tree, numbered, with the solution in bold."""

from __future__ import annotations

from dataclasses import dataclass

from grader.messages import say, worded
from grader.rendering.figures.faces import Board, face_of
from grader.rendering.figures.figure import Figure
from grader.rendering.figures.lettering import folded
from grader.rendering.figures.mazes import maze_figure
from grader.rendering.figures.trees import TreeNode, tree_figure
from grader.rendering.traces import layout
from grader.traces.model import Trace
from reference.check.difference import cost_text
from reference.search.andor import is_and

MOST_NODES = 100
MOST_STEPS = 60
"""A solution this short is drawn even where it runs past the last node that fits."""


@dataclass(frozen=True)
class SearchTree:
    title: str
    tree_nodes: list[TreeNode]
    """Each one's key is the number of its search node."""
    legend: str
    cut: list[str]
    """What was left out, if anything."""


def search_tree(trace: Trace, most: int = MOST_NODES, numbers_passes: bool = True) -> SearchTree:
    search = trace.search
    solution = set(trace.solution)
    beyond = {node for node in solution if node.number >= most}
    is_solved = len(solution) <= MOST_STEPS + 1
    nodes = search.nodes[:most] + sorted(beyond if is_solved else (), key=lambda n: n.number)
    passes = {node: number for number, node in enumerate(search.taken, 1)}
    shows_passes = numbers_passes and any(
        passes.get(node) not in (None, node.number + 1) for node in nodes
    )
    costs = search.procedure.costs
    shows_costs = costs or any(node.cost != 1 for node in nodes if node.parent)
    shows_ranks = costs and any(cost_text(node.key[0]) != cost_text(node.g) for node in nodes)
    superseded = {node for node in nodes if node.left is not None and node not in passes}
    if trace.is_tree:  # a terminal node leaves OPEN because it is solved
        superseded = {node for node in superseded if not search.space.is_goal(node.state)}

    roots = [node for node in nodes if node.parent is None]
    headings = {}
    if search.restarts and search.limit is not None:
        first = search.limit - len(search.restarts)
        headings = {
            root: say("figure:limit", limit=limit) for limit, root in enumerate(roots, first)
        }

    tree_nodes = []
    for node in nodes:
        action = "" if node.action in (None, node.state) else folded(str(node.action), most=1)[0]
        taken = [f"({passes[node]})"] if shows_passes and node in passes else []
        rank = [f"f={cost_text(node.key[0])}"] if shows_ranks else []
        note = " ".join([f"g={cost_text(node.g)}", *rank]) if costs else ""
        face = face_of(trace.problem, node.state, note)
        tree_node = TreeNode(
            key=str(node.number),
            parent=str(node.parent.number) if node.parent else None,
            face=face,
            label=cost_text(node.cost) if shows_costs and node.parent else action,
            tags=(str(node.number + 1), *(rank if isinstance(face, Board) else ()), *taken),
            is_goal=node is trace.goal or (trace.is_tree and search.space.is_goal(node.state)),
            is_and=is_and(search.space, node.state),
            style="solution" if node in solution else "superseded" * (node in superseded),
            heading=headings.get(node, ""),
        )
        tree_nodes.append(tree_node)

    legend = [say("figure:numbering-and-passes" if shows_passes else "figure:numbering")]
    legend += [say("figure:and-or-marks")] * trace.is_tree + [say("figure:dotted")] * bool(
        superseded
    )
    code = "figure:cut"
    if beyond:
        code = "figure:cut-with-solution" if is_solved else "figure:cut-solution"
    cut = [say(code, shown=most, total=len(search.nodes))] * (len(search.nodes) > most)
    title = layout.heading(trace)[0]
    if trace.algorithm.is_bounded and trace.limit is not None:
        names_limit = worded(trace.algorithm.title) != worded(trace.algorithm.plain_title)
        code = "figure:title-of-limit" if names_limit else "figure:title-and-limit"
        title = say(code, title=title, limit=trace.limit)
    return SearchTree(title, tree_nodes, " ".join(legend), cut)


def search_figure(trace: Trace) -> Figure:
    outcome = say("figure:solved") if trace.solution else say("figure:no-path")
    if trace.is_tree and not trace.solution:
        outcome = say("layout:unsolvable")
    if trace.problem["kind"] == "maze":
        words = {node.state: str(number) for number, node in enumerate(trace.search.taken, 1)}
        grid = maze_figure(trace.problem, words, trace.goal.path() if trace.goal else ())
        title = layout.heading(trace)[0]
        return grid.captioned(say("figure:maze-caption", title=title, outcome=outcome))
    tree = search_tree(trace)
    figure = tree_figure(tree.title, tree.tree_nodes)
    return figure.captioned(
        say("figure:tree-caption", title=tree.title, legend=tree.legend, outcome=outcome), *tree.cut
    )


def render(trace: Trace) -> str:
    return search_figure(trace).svg()
