"""The textbook's figure of a finished search: its tree, numbered, with the solution in bold."""

from __future__ import annotations

from dataclasses import dataclass

from grader.rendering.figures.faces import Board, face_of
from grader.rendering.figures.figure import Figure
from grader.rendering.figures.lettering import folded
from grader.rendering.figures.mazes import maze_figure
from grader.rendering.figures.trees import TreeNode, tree_figure
from grader.rendering.traces import layout
from grader.traces.model import Trace
from reference.check.difference import cost_text
from reference.search.andor import is_and

NUMBERING = "Nodes are numbered as generated"
MOST_NODES = 100
MOST_STEPS = 60
"""A solution this short is drawn even where it runs past the last node that fits."""


@dataclass(frozen=True)
class SearchTree:
    title: str
    tree_nodes: list[TreeNode]
    """A tree_node's key is its node's number."""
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
        headings = {root: f"limit {limit}" for limit, root in enumerate(roots, first)}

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

    legend = NUMBERING
    legend += "; in brackets, the pass that took them." if shows_passes else "."
    legend += " An arc marks an AND node; a ring, a terminal one." * trace.is_tree
    legend += " Dotted: dropped from OPEN." * bool(superseded)
    cut = f"Only the first {most:,} of {len(search.nodes):,} nodes are drawn"
    if beyond:
        cut += ", and the solution" if is_solved else "; the solution goes on beyond them"
    title = layout.heading(trace)[0]
    if trace.algorithm.is_bounded and trace.limit is not None:
        title += f" of {trace.limit}" if title.endswith("limit") else f", limit {trace.limit}"
    return SearchTree(title, tree_nodes, legend, [f"{cut}."] * (len(search.nodes) > most))


def search_figure(trace: Trace) -> Figure:
    outcome = "The solution is bold." if trace.solution else "No path was found."
    if trace.is_tree and not trace.solution:
        outcome = "The start is unsolvable."
    if trace.problem["kind"] == "maze":
        words = {node.state: str(number) for number, node in enumerate(trace.search.taken, 1)}
        grid = maze_figure(trace.problem, words, trace.goal.path() if trace.goal else ())
        title = layout.heading(trace)[0]
        return grid.captioned(f"{title}. Squares are numbered as taken from OPEN. {outcome}")
    tree = search_tree(trace)
    figure = tree_figure(tree.title, tree.tree_nodes)
    return figure.captioned(f"{tree.title}. {tree.legend} {outcome}", *tree.cut)


def render(trace: Trace) -> str:
    return search_figure(trace).svg()
