"""Grades an exercise whose code gives back a value: run, validate, judge, score."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from exercises.faults import Fault
from grader.assignment import Assignment, Case
from grader.assignment.kinds import ValueExercise
from grader.assignment.model import Standing
from grader.assignment.scoring import Gravity
from grader.files.controls import printable
from grader.grading.catalogue import slip_of
from grader.grading.examples import replay_command
from grader.grading.jobs import job_of
from grader.grading.records import read_run
from grader.grading.report import Example, ExerciseReport, Finding
from grader.grading.scoring import Score, case_report, reported, score
from grader.grading.trials import Execute
from grader.messages import Message, say, worded
from grader.submissions.model import Submission
from grader.submissions.sources import line_of
from reference.check.flaws import Counterexample, Flaw, Judgement, Malformed
from reference.check.run import Run
from reference.mistakes.facts import Aspect, Fact, fault_fact

Kind = TypeVar("Kind", bound=ValueExercise)
Value = TypeVar("Value")
LESSER_PARTS = ("strength", "states")
"""Losing these alone is no wrong answer."""
GENERAL_FAULTS = ("unwritten", "import", "python2", "crash", "out-of-time")
LONGEST = 600
MOST_NOTES = 4
MALFORMED = Fault("invalid", Message("faults:invalid", cause=Message("kinds:malformed")))


@dataclass(frozen=True)
class Grading(Generic[Kind, Value]):
    """What is particular to one kind."""

    read: Callable[[Kind, Case, object], Value]
    """Raises Malformed unless what the student's process sent has the right shape."""
    judge: Callable[[Kind, Mapping[Case, Value]], Mapping[Case, Judgement]]
    state_at: Callable[[Kind, Case, str], str] = lambda exercise, case, event: event
    """The state at which the code raised, from the event that notes it."""

    def grade(
        self,
        exercise: Kind,
        assignment: Assignment,
        submission: Submission,
        execute: Execute,
        feedback: bool,
        probes: bool,
    ) -> ExerciseReport:
        job = job_of(exercise, submission, assignment.limits)
        runs = dict(zip(exercise.cases, map(read_run, execute(job)), strict=True))
        values, faults = {}, {}
        for case, run in runs.items():
            try:
                if run.fault:
                    faults[case] = self._placed(exercise, case, run.fault, run)
                else:
                    values[case] = self.read(exercise, case, run.value)
            except Malformed:
                faults[case] = reported(MALFORMED)
        judged = self.judge(exercise, values)
        nothing = Judgement(dict.fromkeys(exercise.parts, 0), is_idle=True)
        verdicts = {case: judged.get(case, nothing) for case in runs}
        report = _report(exercise, job.file, verdicts, faults)
        notes = [
            reported(note)
            for run, case in zip(runs.values(), report.cases, strict=True)
            for note in run.notes
            if not case.hidden and not (note.kind == "slip" and case.passed)
        ]
        report = replace(report, notes=(*dict.fromkeys(notes), *report.notes)[:MOST_NOTES])
        if report.passed or not feedback:
            return report
        line = line_of(submission.files.get(job.file, b""), exercise.function)
        flaws, example = _advice(exercise, verdicts, assignment.option)
        lost = (r for r, case in zip(runs.values(), report.cases, strict=True) if not case.passed)
        ended = filter(None, (_ending(run.fault) for run in lost if run.fault))
        mistakes = tuple(dict.fromkeys([*ended, *(flaw.id for flaw in flaws)]))
        return replace(report, line=line, mistakes=mistakes, example=example)

    def _placed(self, exercise: Kind, case: Case, fault: Fault, run: Run) -> Fault:
        fault = reported(fault)
        match run.events:
            case [str(event)] if fault.kind in ("exception", "returned", "slip"):
                state = _text(self.state_at(exercise, case, event))
                return replace(
                    fault, message=say("kinds:fault-at", fault=fault.message, state=state)
                )
        return fault


def _ending(fault: Fault) -> str | None:
    """The id of a slip, or of a fact that holds for any code, and not only for a search."""
    found = slip_of(fault) or fault_fact(fault)
    is_general = not isinstance(found, Fact) or found.aspect is Aspect.LOADING
    return found.id if is_general or found.id in GENERAL_FAULTS else None


def earned(exercise: ValueExercise, verdicts: Mapping[Case, Judgement]) -> Score:
    def gravity(cases: list[Case]) -> Gravity | None:
        grave = [p for p, weight in exercise.weights.parts if weight and p not in LESSER_PARTS]
        wrong = [case for case in cases if any(verdicts[case].shares[p] < 1 for p in grave)]
        ordinary = [case for case in cases if not case.edge]
        if ordinary and all(verdicts[case].is_idle for case in ordinary):
            return Gravity.NO_SEARCH
        if any(case in ordinary for case in wrong):
            return Gravity.WRONG_ANSWER
        is_otherwise_right = all(exercise.weights.share(verdicts[c]) == 1 for c in ordinary)
        return Gravity.EDGE if wrong and ordinary and is_otherwise_right else None

    return score(exercise, verdicts, gravity)


def _report(
    exercise: ValueExercise,
    file: str,
    verdicts: Mapping[Case, Judgement],
    faults: Mapping[Case, Fault],
) -> ExerciseReport:
    points = earned(exercise, verdicts)
    cases = []
    for case, verdict in verdicts.items():
        finding = next(map(_finding, _costly(exercise, verdict)), None)
        problem = _text(exercise.describe(case))
        cases.append(case_report(exercise, case, verdict, finding, faults.get(case), problem))
    # What the weights let pass is still worth knowing.
    free = {
        each.flaw: each
        for case, verdict in reversed(list(verdicts.items()))
        for each in verdict.counterexamples
        if not case.hidden and each not in _costly(exercise, verdict)
    }
    notes = (
        say("kinds:free", title=flaw.title, expected=_text(each.expected), seen=_text(each.seen))
        for flaw, each in free.items()
    )
    return ExerciseReport(
        id=exercise.id,
        title=worded(exercise.title),
        file=file,
        score=points.points,
        max_score=exercise.points,
        cases=tuple(cases),
        notes=tuple(Fault("exception", note) for note in notes),
        has_tables=False,
        gravity=points.gravity.value if points.gravity else None,
        why=worded(points.why) if points.why else None,
    )


def _advice(
    exercise: ValueExercise, verdicts: Mapping[Case, Judgement], option: str | None
) -> tuple[list[Flaw], Example | None]:
    """The mistakes, gravest first, and the smallest public case that shows the first of them."""
    found = [
        (case, each)
        for case, verdict in verdicts.items()
        for each in _costly(exercise, verdict)
        if case.standing is Standing.COUNTS
    ]
    found.sort(key=lambda pair: (pair[0].hidden, pair[1].flaw.rank, pair[1].size))
    if not found:
        return [], None
    case, shown = found[0]
    example = Example(
        case=case.name,
        problem={"kind": exercise.kind},
        description=_text(exercise.describe(case)),
        limit=None,
        replay=None if case.hidden else replay_command(exercise, case, option, 1),
        finding=_finding(shown),
        wrong_answer=None,
        fault=None,
        seen=(),
        expected=(),
        hidden=case.hidden,
    )
    return [each.flaw for _, each in found], example


def _costly(exercise: ValueExercise, verdict: Judgement) -> list[Counterexample]:
    weights = dict(exercise.weights.parts)
    return [each for each in verdict.counterexamples if weights[each.part]]


def _finding(each: Counterexample) -> Finding:
    return Finding(0, "result", _text(each.expected), _text(each.seen), worded(each.flaw.rule))


def _text(words: Message | str) -> str:
    """It may hold what the student's process wrote."""
    text = worded(words)
    return printable(text[:LONGEST]) + "..." * (len(text) > LONGEST)
