"""Finds the first place where a written trace breaks the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from exercises.problems.andor import arc
from grader.traces.model import Setting, make_trace
from grader.traces.written import Step, agrees, run_of, steps_of
from reference.algorithms import procedures
from reference.algorithms.statement import Topic
from reference.check.answers import WrongAnswer, path_cost, path_text
from reference.check.checker import CheckResult
from reference.check.difference import UNSTATED, Difference, cost_text, entry_text
from reference.check.frames import changes
from reference.check.run import Entry, Run, entry_of
from reference.check.verdict import Attempt
from reference.mistakes import Mistake
from reference.mistakes.diagnosis import other_convention, suspects
from reference.search.engine import Node, Search, same_cost
from reference.search.rules import Repeats, Rules

LONG = 20_000
"""A trace of more events gets its first difference, but no search for a mistake that fits."""
DOUBTS = 20


@dataclass(frozen=True)
class Outcome:
    run: Run
    following: CheckResult
    difference: Difference | None
    mistakes: Sequence[Mistake] = ()
    convention: Rules | None = None
    """Other rules, under which the trace would be right."""


def check(setting: Setting, document: Mapping[str, Any]) -> Outcome:
    algorithm = setting.algorithm
    steps = steps_of(document, algorithm.has_costs)
    path = document["path"] and [str(state) for state in document["path"]]
    if len(steps) > LONG and setting.rules.repeats in (None, Repeats.PATH) and not setting.limit:
        make_trace(setting)  # It refuses a search whose paths grow too deep to follow.
    tree = document.get("tree") if setting.is_tree else None
    arcs = None if tree is None else [arc(str(parent), str(child)) for parent, child in tree]
    run = replace(run_of(setting, steps, path), answer=arcs)
    following = _furthest(setting, run)
    if doubts := set(islice(_doubts(following.search, steps), DOUBTS)):
        run = replace(run_of(setting, steps, path, doubts), answer=arcs)
        following = _furthest(setting, run)
    found = [following.difference, next(_falsehoods(following.search, steps), None)]
    difference = min(filter(None, found), key=lambda d: d.number, default=None)
    if difference is None and setting.is_tree:
        difference = _wrong_tree(setting, following, run)
    elif difference is None:
        difference = _wrong_result(following, path, document)
    if difference is None or following.fits or len(run.events) > LONG:
        return Outcome(run, following, difference)
    convention = other_convention(algorithm, setting.rules, [Attempt(algorithm, setting.task, run)])
    return Outcome(run, following, difference, fitting_mistakes(setting, run), convention)


def fitting_mistakes(setting: Setting, run: Run) -> list[Mistake]:
    """Every known mistake that would give this run. One run can tell only if there is one."""
    algorithm, rules = setting.algorithm, setting.rules
    attempt = Attempt(algorithm, setting.task, run)
    bases = procedures(algorithm, rules)
    if any(map(attempt.fits, bases)):
        return []
    lineup = (suspect for base in bases for suspect in suspects(algorithm, rules, base))
    return list(dict.fromkeys(s.mistakes[0] for s in lineup if attempt.fits(s.procedure)))


def _furthest(setting: Setting, run: Run) -> CheckResult:
    """No other search is run for comparison: a short trace may name an enormous problem."""
    attempt = Attempt(setting.algorithm, setting.task, run)
    followings = []
    for procedure in procedures(setting.algorithm, setting.rules):
        followings.append(attempt.follow(procedure))
        if followings[-1].fits:
            break
    return max(followings, key=lambda following: following.progress)


def _paired(search: Search, steps: Sequence[Step]) -> Iterator[tuple[int, Step, Node, list[Node]]]:
    """Each step that made a pass, with its index, its node and what joined OPEN in it."""
    numbered = enumerate(steps)
    for node, added, _ in changes(search):
        if node is not None:
            index, step = next(pair for pair in numbered if pair[1].taken.state == node.state)
            yield index, step, node, added


def _doubts(search: Search, steps: Sequence[Step]) -> Iterator[int]:
    """The steps that seem to lose an entry. The whole tables after them will settle it."""
    for index, step, node, added in _paired(search, steps):
        if step.added is not None:
            shown = {entry.state for entry in step.added}
            lost = [
                child for child in added if child.state not in shown and child.left != node.left
            ]
            if lost or any(entry.state not in shown for entry in step.removed):
                yield index


def _falsehoods(search: Search, steps: Sequence[Step]) -> Iterator[Difference]:
    """What a step says of its own node, and of that node's children, must be so."""
    for _, step, node, added in _paired(search, steps):
        number, actual = node.left or 0, entry_of(search, node)
        if not agrees(step.taken, actual) and not _is_equal_path(search, step.taken, actual):
            wanted, seen = f"take {entry_text(actual)}", f"{entry_text(step.taken)} is taken"
            yield Difference(number, Topic.TAKE, "taken", wanted, seen, node.state)
        children = [entry_of(search, child) for child in added]
        if step.added and step.added != children:
            if node.expanded:
                children += _children(search, node)
            for entry in step.added:
                if not any(agrees(entry, child) for child in children):
                    seen = f"{entry_text(entry)} joins OPEN"
                    yield Difference(
                        number, Topic.EXPAND, "open", "no such entry", seen, entry.state
                    )


def _children(search: Search, node: Node) -> list[Entry]:
    return [
        Entry(move[0], node.state, search.g_of(node, move) if search.procedure.costs else None)
        for move in search.space.successors(node.state)
    ]


def _is_equal_path(search: Search, stated: Entry, actual: Entry) -> bool:
    """Of two paths that cost the same, a search may keep either."""
    parent = search.closed.get(stated.parent or "")
    if parent is None or not search.procedure.costs:
        return False
    other = actual._replace(parent=stated.parent)
    is_child = any(agrees(other, child) for child in _children(search, parent))
    is_twice = len(search.closed) < len(search.taken)  # and so its g may have been another
    return agrees(stated._replace(parent=UNSTATED), actual) and (is_child or is_twice)


def _wrong_tree(setting: Setting, following: CheckResult, run: Run) -> Difference | None:
    if following.explains_ending:
        return None
    wrong = Attempt(setting.algorithm, setting.task, run).wrong_answer
    wrong = wrong or WrongAnswer("the solution tree that these passes find", "another")
    passes = len(following.search.taken)
    return Difference(passes, Topic.RESULT, "result", wrong.expected, wrong.seen)


def _wrong_result(
    following: CheckResult, path: Sequence[str] | None, document: Mapping[str, Any]
) -> Difference | None:
    search = following.search

    def wrong(expected: str, seen: str) -> Difference:
        return Difference(len(search.taken), Topic.RESULT, "result", expected, seen)

    stated = document.get("cost")
    seen = "no cost" if stated is None else f"cost {cost_text(stated)}"
    if not search.goals:
        if path is None and stated is None:
            return None
        return wrong("no path", path_text(path) if path else seen)
    goal = next((g for g in search.goals if path and g.state == path[-1]), search.goals[0])
    wanted = f"the path that these passes find, {path_text(goal.path())}"
    if path is None:
        return wrong(wanted, "no path")
    least = path_cost(search.space, path)
    if isinstance(least, WrongAnswer):
        return wrong(wanted, least.seen)
    is_cheapest = search.procedure.costs and same_cost(least, goal.g)
    if not following.explains_ending and not (is_cheapest and {*path[:-1]} <= search.closed.keys()):
        return wrong(wanted, path_text(path))
    # Between parallel edges, a search that ignores costs need not have found the cheapest.
    if "cost" in document and (
        stated is None or not (same_cost(stated, goal.g) or same_cost(stated, least))
    ):
        return wrong(f"cost {cost_text(goal.g)}", seen)
    return None
