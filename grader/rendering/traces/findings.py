"""The outcome of a check, in words."""

from __future__ import annotations

from collections.abc import Sequence

from grader.assignment.settings import settings_of
from grader.grading.report import Finding
from grader.messages import worded
from grader.rendering.reports.wording import finding_text
from grader.rendering.terminal import lines
from grader.rendering.traces.layout import heading
from grader.traces.checking import Outcome
from grader.traces.model import Setting
from reference.algorithms.statement import Topic, sentences
from reference.check.answers import path_text
from reference.check.difference import Difference
from reference.mistakes import Mistake


def outcome_text(setting: Setting, outcome: Outcome, remarks: Sequence[str]) -> str:
    head = lines([*heading(setting), *remarks])
    if (difference := outcome.difference) is None:
        path, passes = outcome.run.path, len(outcome.following.search.taken)
        ending = f"the path {path_text(path)}" if path else "no path"
        if setting.is_tree:
            ending = f"the start is {'unsolvable' if outcome.run.answer is None else 'solved'}"
        return f"{head}\n\n{lines([f'The trace is right. Passes: {passes:,}; {ending}.'])}\n"
    texts = ["The trace is wrong.", *difference_texts(setting, difference)]
    if difference.topic is Topic.REPEATS and difference.seen.endswith("taken again"):
        texts.append('If that entry was only skipped, give its step "expanded": false.')
    texts += mistake_texts(outcome.mistakes)
    if len(outcome.mistakes) == 1:
        texts.append(outcome.mistakes[0].question)
    if outcome.convention:
        ours = settings_of(setting.algorithm, setting.rules)
        theirs = settings_of(setting.algorithm, outcome.convention)
        flags = [f"--{k.replace('_', '-')} {v}" for k, v in theirs.items() if v != ours[k]]
        texts.append(f"It would be right under other rules: {' '.join(flags)}")
    return f"{head}\n\n{lines(texts)}\n"


def difference_texts(setting: Setting, difference: Difference) -> list[str]:
    rule = worded(sentences(setting.algorithm, setting.rules)[difference.topic])
    where, expected, seen = difference.where, difference.expected, difference.seen
    return [finding_text(Finding(difference.number, where, expected, seen, rule)), f"Rule: {rule}"]


def mistake_texts(mistakes: Sequence[Mistake]) -> list[str]:
    if len(mistakes) > 1:
        names = ", ".join(mistake.id for mistake in mistakes)
        return [f"Several known mistakes fit, and this search cannot tell them apart: {names}."]
    return [f"Mistake: {mistake.title} ({mistake.id})." for mistake in mistakes]
