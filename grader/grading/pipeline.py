"""The pipeline for one submission: run, validate, check, diagnose, score."""

from __future__ import annotations

from dataclasses import replace

from grader.assignment import Assignment
from grader.assignment.limits import Limits
from grader.grading.report import ExerciseReport, Report
from grader.grading.scoring import case_report, points, reported
from grader.grading.trials import Execute, Trials
from grader.messages import worded
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from grader.submissions.sources import line_of
from reference.check.verdict import judge

MAY_BE_OURS = frozenset({"exception", "problem", "memory", "died"})
"""The kinds of fault that a set-up which does not work would give a right solution."""


class Grader:
    def __init__(
        self, assignment: Assignment, runner: Runner, protection: str | None = None
    ) -> None:
        self.assignment = assignment
        self.runner = runner
        self._protection = protection
        self._is_tried = False

    def grade(self, submission: Submission, feedback: bool = True) -> Report:
        """The staff's report: call `for_student` before a student sees it.

        Without `feedback` it has scores and first differences, but no diagnosis or example.
        The caller must have tried the set-up.
        """
        summary = self._protection or self.runner.protection.summary
        return grade_with(self.assignment, submission, self.runner.run, summary, feedback)

    def grade_alone(self, submission: Submission) -> Report:
        """For a self-check, which tries only as much of the set-up as its score may rest on."""
        limits = self.assignment.limits
        if limits != Limits() or self.assignment.has_code:
            self._try_setup()
        report = self.grade(submission)
        faults = (case.fault for exercise in report.exercises for case in exercise.cases)
        if any(fault and fault.kind in MAY_BE_OURS for fault in faults):
            sources = b"".join(submission.files.values())
            used = tuple(name for name in limits.packages if name.encode() in sources)
            self._try_setup(replace(limits, packages=used))
        return report

    def _try_setup(self, limits: Limits | None = None) -> None:
        from grader.grading.preflight import try_setup

        if not self._is_tried:
            try_setup(
                replace(self.assignment, limits=limits or self.assignment.limits), self.runner
            )
        self._is_tried |= limits is None


def grade_with(
    assignment: Assignment,
    submission: Submission,
    execute: Execute,
    protection: str,
    feedback: bool,
    probes: bool = True,
) -> Report:
    exercises = tuple(
        _grade_exercise(
            Trials(exercise, submission, assignment.limits, execute, probes), assignment, feedback
        )
        for exercise in assignment.exercises
    )
    return Report(
        assignment=assignment.title,
        score=round(sum(exercise.score for exercise in exercises), 4),
        max_score=assignment.points,
        exercises=exercises,
        protection=protection,
        withheld=assignment.withheld,
        source=assignment.short_source,
    )


def _grade_exercise(trials: Trials, assignment: Assignment, feedback: bool) -> ExerciseReport:
    exercise = trials.exercise
    attempts = trials.graded()
    procedure, verdicts = judge(exercise.algorithm, exercise.rules, list(attempts.values()))
    score = points(exercise, verdicts)
    advice = None
    if feedback and score < exercise.points:
        from grader.grading.feedback import explain

        advice = explain(trials, procedure, attempts, assignment.option)
    is_explained = bool(advice and advice.mistakes)
    cases = tuple(
        case_report(exercise, case, verdict, attempt.run.fault, is_explained)
        for (case, attempt), verdict in zip(attempts.items(), verdicts, strict=True)
    )
    notes = (
        note
        for attempt, case in zip(attempts.values(), cases, strict=True)
        for note in attempt.run.notes
        if not case.hidden and not (note.kind == "changed" and case.passed)
    )
    report = ExerciseReport(
        id=exercise.id,
        title=worded(exercise.algorithm.title),
        file=trials.file,
        score=score,
        max_score=exercise.points,
        cases=cases,
        has_tables=exercise.has_tables,
        notes=tuple(map(reported, dict.fromkeys(notes)))[:4],
    )
    if advice is None:
        return report
    return replace(
        report,
        mistakes=advice.mistakes,
        convention=advice.convention,
        example=advice.example,
        line=line_of(trials.submission.files.get(trials.file, b""), exercise.function),
    )
