"""Why an exercise lost points: the mistake's name, and a small problem that shows it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.assignment import Case
from grader.assignment.search import SearchExercise
from grader.grading.catalogue import catalogue_case
from grader.grading.examples import example_of
from grader.grading.quoting import with_quote
from grader.grading.report import Example
from grader.grading.shrinking import shrink
from grader.grading.trials import Trials
from grader.messages import say, together, worded
from reference.algorithms.statement import sentences
from reference.check.textbook import other_textbook
from reference.check.verdict import Attempt
from reference.mistakes import Mistake
from reference.mistakes.diagnosis import diagnose, other_convention
from reference.search.engine import Procedure

NEVER_RAN = frozenset({"missing", "syntax", "signature", "unwritten", "invalid", "python2"})
SMALL = 4
"""A catalogue example of this many edges is shown as it is."""
TOO_SLOW_TO_SHRINK = frozenset({"time", "memory", "output", "died"})


@dataclass(frozen=True)
class Advice:
    mistakes: tuple[str, ...] = ()
    convention: str | None = None
    example: Example | None = None


def explain(
    trials: Trials, procedure: Procedure, attempts: Mapping[Case, Attempt], option: str | None
) -> Advice:
    exercise, runs = trials.exercise, list(attempts.values())
    failing = [
        case
        for case, attempt in attempts.items()
        if exercise.weights.share(attempt.verdict(procedure)) < 1
        and not (attempt.run.fault and attempt.run.fault.kind in NEVER_RAN)
    ]
    if not failing:
        return Advice()
    failing.sort(key=lambda case: (case.hidden, _dullness(attempts[case], procedure)))

    def fails_on_rerun() -> bool:
        """Whether a case that failed after others is right when it comes first."""
        wrong = [case for case in failing if not attempts[case].fits(procedure)]
        alone = (trials.probe([case]) for case in wrong[:3])
        return bool(wrong) and all(a and a[0].fits(procedure) and not a[0].run.fault for a in alone)

    def try_examples(mistakes: Sequence[Mistake]) -> list[Attempt]:
        return trials.probe([catalogue_case(mistake, algorithm) for mistake in mistakes])

    algorithm = exercise.algorithm
    mistakes = diagnose(algorithm, exercise.rules, procedure, runs, fails_on_rerun, try_examples)
    case, attempt = failing[0], attempts[failing[0]]
    if trials.probes:
        case, attempt = _from_catalogue(trials, procedure, mistakes) or _smallest(
            trials, procedure, case, attempt
        )
    times = 2 if any(mistake.needs_rerun for mistake in mistakes) else 1
    example = example_of(exercise, procedure, case, attempt, option, times, bool(mistakes))
    book = worded(other_textbook(algorithm, runs) or "")
    return Advice(
        tuple(mistake.id for mistake in mistakes),
        together(*filter(None, [_convention(exercise, runs), book])) or None,
        with_quote(example, trials, procedure, case, attempt),
    )


def _dullness(attempt: Attempt, procedure: Procedure) -> tuple[bool, bool, int]:
    """A wrong answer teaches more than a wrong table, and a short run more than a long one."""
    verdict = attempt.verdict(procedure)
    is_empty = not attempt.run.events and attempt.run.fault is None
    return verdict.result and verdict.order, is_empty, len(attempt.run.events)


def _from_catalogue(
    trials: Trials, procedure: Procedure, mistakes: Sequence[Mistake]
) -> tuple[Case, Attempt] | None:
    for mistake in mistakes:
        case = catalogue_case(mistake, trials.exercise.algorithm)
        tried = trials.probe([case] * (2 if mistake.needs_rerun else 1))
        if tried and (not (attempt := tried[-1]).fits(procedure) or attempt.run.fault):
            is_small = len(case.problem["edges"]) <= SMALL or mistake.needs_rerun
            return (case, attempt) if is_small else _smallest(trials, procedure, case, attempt)
    return None


def _smallest(
    trials: Trials, procedure: Procedure, case: Case, attempt: Attempt
) -> tuple[Case, Attempt]:
    fault = attempt.run.fault
    # A shrunk hidden graph would still be a part of it; and any graph shows a missing trace call.
    is_untraced = not attempt.run.is_traced and attempt.fits(procedure)
    is_futile = fault and (fault.kind in TOO_SLOW_TO_SHRINK or not attempt.run.events)
    if case.hidden or is_untraced or is_futile:
        return case, attempt
    symptom = _symptom(attempt, procedure)

    def still_fail(cases: Sequence[Case]) -> list[bool]:
        tried = zip(cases, trials.probe(cases), strict=False)
        return [trials.exercise.counts(c) and _symptom(a, procedure) == symptom for c, a in tried]

    shrunk = shrink(case, still_fail)
    alone = trials.probe([shrunk]) if shrunk is not case else []
    if alone and _symptom(alone[0], procedure) == symptom:
        return shrunk, alone[0]
    return case, attempt


def _symptom(attempt: Attempt, procedure: Procedure) -> object:
    verdict, fault = attempt.verdict(procedure), attempt.run.fault
    topic = verdict.difference and verdict.difference.topic
    return verdict.result, verdict.order, topic, fault and (fault.kind, fault.error)


def _convention(exercise: SearchExercise, attempts: Sequence[Attempt]) -> str | None:
    theirs = other_convention(exercise.algorithm, exercise.rules, attempts)
    if theirs is None:
        return None
    asked = sentences(exercise.algorithm, exercise.rules)
    followed = sentences(exercise.algorithm, theirs)
    differing = [topic for topic in asked if followed[topic] != asked[topic]]
    return together(
        *(say("report:other-rule", followed=followed[each], rule=asked[each]) for each in differing)
    )
