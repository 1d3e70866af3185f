"""A trace as a page to step through in front of a class. It fills one screen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from grader.messages import say, together, worded
from grader.problems import as_searched
from grader.rendering import pages
from grader.rendering.figures.backdrops import problem_figure
from grader.rendering.figures.mazes import maze_figure
from grader.rendering.figures.trees import tree_figure
from grader.rendering.player import Marks, Picture, Player, Side, Step, picture_of, step_of
from grader.rendering.traces import layout
from grader.rendering.traces.tree import tree_nodes, unreached, verdicts
from grader.rendering.traces.values import equations, values_by_entry, values_of
from grader.traces.model import Trace
from reference.check.frames import changes, frames
from reference.search.engine import Node

MOST_PASSES = 400
MOST_NODES = 1000
LONGEST_RESULT = 90
NARROW, LOW = 340, 220
"""A graph this narrow leaves room for the tree beside it, and one this low, beneath it."""


def render(trace: Trace) -> str:
    # A picture shows which half a node is in. The tables hold both, so they keep the marks.
    marked, trace = trace, trace.for_drawing()
    search, is_maze = trace.search, trace.problem["kind"] == "maze"
    # The page ends before it would take a node that is not drawn.
    drawn = takewhile(lambda node: is_maze or node.number < MOST_NODES, search.taken)
    last = len(list(islice(drawn, MOST_PASSES)))
    nodes = [node for node in search.nodes if node.born <= last]
    notes = [say("player:cut", shown=last, total=len(search.taken))] * (last < len(search.taken))
    if is_maze:
        pictures = [_maze(trace, nodes, last)]
        notes += [say("figure:corners")] * trace.algorithm.is_informed
    else:
        pictures = [*_graph(trace, nodes, last), _tree(trace, nodes, last)]
        notes.append(say("figure:and-or-marks") if trace.is_tree else say("figure:numbering"))
        if nodes[MOST_NODES:]:
            notes.append(say("figure:cut", shown=MOST_NODES, total=len(search.nodes)))
    side = Side("", pictures, list(_steps(marked, last)))
    return pages.render(
        "lecture.html",
        heading=layout.heading(trace),
        player=Player([side], range(last + 1), 0, note=together(*notes)),
        arrangement=_arrangement(pictures),
        result=layout.result(trace, LONGEST_RESULT),
    )


def _steps(trace: Trace, last: int) -> Iterator[Step]:
    search = trace.search
    facts = {entry: equations(values) for entry, values in values_by_entry(trace, last).items()}
    for frame, node in zip(frames(search, 0, last), [None, *search.taken], strict=False):
        yield replace(
            step_of(trace.problem, frame, facts=facts),
            facts=" ".join(equations(values_of(trace, node))) if node else "",
            note=layout.clauses(map(worded, search.remarks.get(frame.number, ()))),
        )


def _arrangement(pictures: list[Picture]) -> str:
    frame = pictures[0].figure.frame
    if len(pictures) == 1 or frame.width <= NARROW:
        return "beside"
    return "above" if frame.height <= LOW else "in-turn"


def _graph(trace: Trace, nodes: list[Node], last: int) -> list[Picture]:
    """The problem itself, if it can be drawn with every state that is taken."""
    taken = dict.fromkeys(node.state for node in trace.search.taken[:last])
    states = list(taken | dict.fromkeys(node.state for node in nodes))
    spec = as_searched(trace.problem, trace.algorithm)
    figure = None if trace.is_tree else problem_figure(spec, states)
    if figure is None or taken.keys() - {shape.key for shape in figure.shapes}:
        return []
    return [picture_of(figure, _history(trace, last, lambda node: node.state, forgets=True))]


def _tree(trace: Trace, nodes: list[Node], last: int) -> Picture:
    """A search tree grows. An AND/OR tree is the problem, so all of it shows from the start."""
    drawn = tree_nodes(trace, (trace.search.nodes if trace.is_tree else nodes)[:MOST_NODES])
    figure = tree_figure(layout.title(trace), drawn + unreached(trace, MOST_NODES))
    history = _history(trace, last, lambda node: str(node.number))
    return picture_of(figure, history, grows=not trace.is_tree)


def _maze(trace: Trace, nodes: list[Node], last: int) -> Picture:
    values: list[dict[str, list[str]]] = [{} for _ in range(last + 1)]
    for node in nodes if trace.algorithm.is_informed else ():
        values[node.born][node.state] = list(values_of(trace, node).values())
    final = {state: texts for step in values for state, texts in step.items()}
    words = {node.state: "" for node in nodes}
    figure = maze_figure(trace.problem, words, values=final, shows_all=True)
    history = _history(trace, last, lambda node: node.state, forgets=True)
    return replace(picture_of(figure, history), values=values if final else ())


def _history(
    trace: Trace, last: int, key: Callable[[Node], str], forgets: bool = False
) -> Iterator[Marks]:
    """`forgets`: whether a new round of the search wipes the picture."""

    def mark(node: Node, status: str) -> Marks:
        return {key(node): (status, key(node.parent) if node.parent else None)}

    search = trace.search
    by_state = {node.state: node for node in search.nodes} if trace.is_tree else {}
    labels = [(number, by_state[state], verdict) for number, state, verdict in verdicts(trace)]
    past: Marks = {}
    waiting: dict[Node, None] = {}
    for number, (taken, added, dropped) in enumerate(islice(changes(search), last + 1)):
        for node in dropped:
            past = mark(node, "superseded") | past
        is_wiped = forgets and number in search.restarts
        gone = {taken, *dropped}
        waiting = {node: None for node in [*waiting, *added] if node not in gone}
        marks = {} if is_wiped else dict(past)
        for node in waiting:
            marks |= mark(node, "waiting")
        for since, node, verdict in labels:
            if since <= number:
                marks |= mark(node, f"current {verdict}" if node is taken else verdict)
        if taken:
            past |= mark(taken, "finished")
            if not marks.get(key(taken), ("",))[0].startswith("current"):
                marks |= mark(taken, "current")
        if is_wiped:
            past = {}
        if number == len(search.taken):
            for node in trace.solution:
                marks |= mark(node, f"{marks.get(key(node), ('waiting',))[0]} solution")
        yield marks
