"""A trace as a page to step through in front of a class."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from grader.messages import say, worded
from grader.problems import as_searched
from grader.rendering import pages
from grader.rendering.figures.backdrops import problem_figure
from grader.rendering.figures.trees import tree_figure
from grader.rendering.player import Marks, Player, Side, picture_of, step_of
from grader.rendering.traces import layout
from grader.rendering.traces.figure import search_tree
from grader.traces.model import Trace
from reference.check.frames import frames
from reference.search.engine import Node

MOST_PASSES = 400


def render(trace: Trace) -> str:
    search, total = trace.search, len(trace.search.taken)
    last = min(total, MOST_PASSES)
    pictures = []
    states = dict.fromkeys(node.state for node in search.nodes if node.born <= last)
    if figure := problem_figure(as_searched(trace.problem, trace.algorithm), list(states)):
        pictures.append(picture_of(figure, _history(trace, lambda node: node.state, True)))
    notes = [say("player:cut", shown=last, total=total)] * (last < total)
    if trace.problem["kind"] != "maze":
        tree = search_tree(trace, numbers_passes=False)
        # Styles would show which nodes end up dropped or in the solution, before they do.
        tree_nodes = [replace(tree_node, style="") for tree_node in tree.tree_nodes]
        figure = tree_figure(tree.title, tree_nodes)
        history = _history(trace, lambda node: str(node.number))
        pictures.append(picture_of(figure, history, grows=True))
        notes += [say("figure:numbering"), *tree.cut]
    steps = [
        replace(
            step_of(trace.problem, frame),
            note="; ".join(map(worded, search.remarks.get(frame.number, ()))),
        )
        for frame in frames(search, 0, last)
    ]
    player = Player([Side("", pictures, steps)], range(last + 1), 0, note=" ".join(notes))
    heading, result = layout.heading(trace), layout.result(trace)
    return pages.render("lecture.html", heading=heading, player=player, result=result)


def _history(trace: Trace, key: Callable[[Node], str], forgets: bool = False) -> Iterator[Marks]:
    """`forgets`: whether a new round of the search wipes the picture."""

    def mark(node: Node, status: str) -> Marks:
        return {key(node): (status, key(node.parent) if node.parent else None)}

    past: Marks = {}
    waiting: dict[Node, None] = {}
    for number, (taken, added, dropped) in enumerate(islice(trace.passes(), MOST_PASSES + 1)):
        for node in dropped:
            past = mark(node, "superseded") | past
        is_wiped = forgets and number in trace.search.restarts
        gone = {taken, *dropped}
        waiting = {node: None for node in [*waiting, *added] if node not in gone}
        marks = {} if is_wiped else dict(past)
        for node in waiting:
            marks |= mark(node, "waiting")
        if taken:
            past |= mark(taken, "finished")
            marks |= mark(taken, "current")
        if is_wiped:
            past = {}
        if number == len(trace.search.taken):
            for node in trace.solution:
                marks |= mark(node, f"{marks.get(key(node), ('waiting',))[0]} solution")
        yield marks
