"""Finds the first place where a written trace breaks the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from exercises.message import Message
from exercises.problems.andor import arc
from grader.diagnosis.candidates import candidates
from grader.diagnosis.conventions import other_convention
from grader.traces.model import Setting, make_trace
from grader.traces.written import WrittenStep, run_of, steps_of
from reference.algorithms import procedures
from reference.algorithms.statement import Topic
from reference.check.answers import Defect, WrongAnswer, path_cost, path_message, path_text
from reference.check.difference import (
    UNSTATED,
    Breach,
    Difference,
    Where,
    cost_text,
    entry_text,
)
from reference.check.endings import wrong_result
from reference.check.frames import changes
from reference.check.paths import agrees, children_of, has_retaken, is_child
from reference.check.replay import CheckResult
from reference.check.run import Entry, Run, entry_of
from reference.check.verdict import Attempt
from reference.mistakes import Mistake
from reference.search.engine import Node, Search, same_cost
from reference.search.rules import Repeats, Rules

LONG_TRACE = 20_000
"""A trace of more events gets its first difference, but no search for a mistake that fits."""
MOST_RECHECKED = 20
"""A long trace has its tables rebuilt after this many of the steps that seem to lose an entry."""


@dataclass(frozen=True)
class TraceCheck:
    run: Run
    result: CheckResult
    difference: Difference | None
    mistakes: Sequence[Mistake] = ()
    convention: Rules | None = None
    """Other rules, under which the trace would be right."""


def check(setting: Setting, document: Mapping[str, Any]) -> TraceCheck:
    algorithm = setting.algorithm
    steps = steps_of(document, algorithm.has_costs)
    path = document["path"] and [str(state) for state in document["path"]]
    if (
        len(steps) > LONG_TRACE
        and setting.rules.repeats in (None, Repeats.PATH)
        and not setting.limit
    ):
        make_trace(setting)  # It refuses a search whose paths grow too deep to follow.
    tree = document.get("tree") if setting.is_tree else None
    arcs = None if tree is None else [arc(str(parent), str(child)) for parent, child in tree]
    run = replace(run_of(setting, steps, path), answer=arcs)
    result = _furthest(setting, run)
    if recheck := set(islice(_steps_to_recheck(result, steps), MOST_RECHECKED)):
        run = replace(run_of(setting, steps, path, recheck), answer=arcs)
        result = _furthest(setting, run)
    found = [result.difference, next(_false_claims(result, steps), None)]
    difference = min(filter(None, found), key=lambda d: d.number, default=None)
    if difference is None and setting.is_tree:
        difference = _wrong_tree(setting, result, run)
    elif difference is None:
        difference = _wrong_result(result, path, document)
    if difference is None or result.fits or len(run.events) > LONG_TRACE:
        return TraceCheck(run, result, difference)
    convention = other_convention(algorithm, setting.rules, [Attempt(algorithm, setting.task, run)])
    return TraceCheck(run, result, difference, fitting_mistakes(setting, run), convention)


def fitting_mistakes(setting: Setting, run: Run) -> list[Mistake]:
    """Every known mistake that would give this run. One run often fits several."""
    algorithm, rules = setting.algorithm, setting.rules
    attempt = Attempt(algorithm, setting.task, run)
    bases = procedures(algorithm, rules)
    if any(map(attempt.fits, bases)):
        return []
    known = (candidate for base in bases for candidate in candidates(algorithm, rules, base))
    return list(dict.fromkeys(s.mistakes[0] for s in known if attempt.fits(s.procedure)))


def _furthest(setting: Setting, run: Run) -> CheckResult:
    """No other search is run for comparison: a short trace may name an enormous problem."""
    attempt = Attempt(setting.algorithm, setting.task, run)
    results = []
    for procedure in procedures(setting.algorithm, setting.rules):
        results.append(attempt.follow(procedure))
        if results[-1].fits:
            break
    return max(results, key=lambda result: result.progress)


def _paired(
    result: CheckResult, steps: Sequence[WrittenStep]
) -> Iterator[tuple[int, WrittenStep, Node, list[Node]]]:
    """Each step that made a pass, with its index, its node and what joined OPEN in it."""
    indexes = (index for index in range(len(steps)) if index not in result.skipped)
    for node, added, _ in changes(result.search):
        if node is not None:
            index = next(indexes)
            yield index, steps[index], node, added


def _steps_to_recheck(result: CheckResult, steps: Sequence[WrittenStep]) -> Iterator[int]:
    """The steps that seem to lose an entry. The whole tables after them will settle it."""
    for index, step, node, added in _paired(result, steps):
        if step.added is not None:
            shown = {entry.state for entry in step.added}
            lost = [
                child for child in added if child.state not in shown and child.left != node.left
            ]
            if lost or any(entry.state not in shown for entry in step.removed):
                yield index


def _false_claims(result: CheckResult, steps: Sequence[WrittenStep]) -> Iterator[Difference]:
    """What a step says of its own node, and of that node's children, must be so."""
    search = result.search
    for _, step, node, added in _paired(result, steps):
        number, actual = node.left or 0, entry_of(search, node)
        if not agrees(step.taken, actual) and not _is_equal_path(search, step.taken, actual):
            wanted = Message("run:take", node=entry_text(actual))
            seen = Message("run:taken", node=entry_text(step.taken))
            yield Difference(
                Breach.OUT_OF_TURN, number, Topic.TAKE, Where.TAKEN, wanted, seen, node.state
            )
        children = [entry_of(search, child) for child in added]
        if step.added and step.added != children:
            if node.expanded:
                children += children_of(search, node)
            for entry in step.added:
                if not any(agrees(entry, child) for child in children):
                    wanted = Message("run:no-such-entry")
                    seen = Message("run:joins-open", entry=entry_text(entry))
                    yield Difference(
                        Breach.SURPLUS_ENTRY,
                        number,
                        Topic.EXPAND,
                        Where.OPEN,
                        wanted,
                        seen,
                        entry.state,
                    )


def _is_equal_path(search: Search, stated: Entry, actual: Entry) -> bool:
    """Of two paths that cost the same, a search may keep either."""
    if stated.parent not in search.closed or not search.procedure.costs:
        return False
    is_tied = has_retaken(search) or is_child(search, actual._replace(parent=stated.parent))
    return is_tied and agrees(stated._replace(parent=UNSTATED), actual)


def _wrong_tree(setting: Setting, result: CheckResult, run: Run) -> Difference | None:
    if result.explains_ending:
        return None
    wrong = Attempt(setting.algorithm, setting.task, run).wrong_answer
    wrong = wrong or WrongAnswer(
        Defect.WRONG_TREE, Message("answer:tree-found"), Message("answer:another-tree")
    )
    return wrong_result(result.search, wrong.expected, wrong.seen)


def _wrong_result(
    result: CheckResult, path: Sequence[str] | None, document: Mapping[str, Any]
) -> Difference | None:
    search = result.search
    wrong = partial(wrong_result, search)
    stated = document.get("cost")
    seen = (
        Message("answer:no-cost")
        if stated is None
        else Message("answer:cost", cost=cost_text(stated))
    )
    if not search.goals:
        if path is None and stated is None:
            return None
        return wrong(path_message(None), path_message(path) if path else seen)
    goal = next((g for g in search.goals if path and g.state == path[-1]), search.goals[0])
    wanted = Message("answer:path-found", path=path_text(goal.path()))
    if path is None:
        return wrong(wanted, path_message(None))
    least = path_cost(search.space, path)
    if isinstance(least, WrongAnswer):
        return wrong(wanted, least.seen)
    is_cheapest = search.procedure.costs and same_cost(least, goal.g)
    if not result.explains_ending and not (is_cheapest and {*path[:-1]} <= search.closed.keys()):
        return wrong(wanted, path_message(path))
    # Between parallel edges, a search that ignores costs need not have found the cheapest.
    if "cost" in document and (
        stated is None or not (same_cost(stated, goal.g) or same_cost(stated, least))
    ):
        return wrong(Message("answer:cost", cost=cost_text(goal.g)), seen)
    return None
