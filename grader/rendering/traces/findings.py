"""What `grade verify` found, in words."""

from __future__ import annotations

from collections.abc import Sequence

from grader.kinds.search.settings import settings_of
from grader.messages import Message, say, worded
from grader.rendering.reports.wording import finding_text
from grader.rendering.traces.layout import heading
from grader.report import Finding
from grader.terminal import lines
from grader.traces.checking import TraceCheck
from grader.traces.model import Setting
from reference.algorithms.statement import sentences
from reference.check.answers import path_text
from reference.check.difference import Breach, Difference
from reference.check.run import Taken
from reference.mistakes import Mistake


def check_text(setting: Setting, checked: TraceCheck, remarks: Sequence[Message]) -> str:
    head = lines([*heading(setting), *map(worded, remarks)])
    if (difference := checked.difference) is None:
        return f"{head}\n\n{lines([_right_text(setting, checked)])}\n"
    texts = [say("verify:wrong"), *difference_texts(setting, difference)]
    if difference.breach is Breach.REPEATED and _may_be_a_skip(checked, difference):
        texts.append(say("verify:only-skipped"))
    texts += mistake_texts(checked.mistakes)
    if len(checked.mistakes) == 1:
        texts.append(worded(checked.mistakes[0].question))
    if checked.convention:
        ours = settings_of(setting.algorithm, setting.rules)
        theirs = settings_of(setting.algorithm, checked.convention)
        flags = [f"--{k.replace('_', '-')} {v}" for k, v in theirs.items() if v != ours[k]]
        texts.append(say("verify:other-rules", flags=" ".join(flags)))
    return f"{head}\n\n{lines(texts)}\n"


def _may_be_a_skip(checked: TraceCheck, difference: Difference) -> bool:
    """Whether the step does not say if it expanded its node."""
    return checked.run.events[checked.result.position] == Taken(difference.state or "", None)


def _right_text(setting: Setting, checked: TraceCheck) -> str:
    run, passes = checked.run, len(checked.result.search.taken)
    if setting.is_tree:
        code = "verify:right-unsolvable" if run.answer is None else "verify:right-solved"
        return say(code, passes=passes)
    if run.path:
        return say("verify:right-path", passes=passes, path=path_text(run.path))
    return say("verify:right-no-path", passes=passes)


def difference_texts(setting: Setting, difference: Difference) -> list[str]:
    rule = worded(sentences(setting.algorithm, setting.rules)[difference.topic])
    expected, seen = worded(difference.expected), worded(difference.seen)
    finding = Finding(difference.number, difference.where.value, expected, seen, rule)
    return [finding_text(finding), say("verify:rule", rule=rule)]


def mistake_texts(mistakes: Sequence[Mistake]) -> list[str]:
    if len(mistakes) > 1:
        return [say("verify:several-mistakes", ids=tuple(mistake.id for mistake in mistakes))]
    return [say("verify:mistake", title=mistake.title, id=mistake.id) for mistake in mistakes]
