"""The pipeline for one submission: run, validate, check, diagnose, score."""

from __future__ import annotations

from dataclasses import replace

from grader.assignment import Assignment
from grader.grading.report import ExerciseReport, Report
from grader.grading.scoring import case_report, points
from grader.grading.trials import Execute, Trials
from grader.sandbox.job import Allowance
from grader.sandbox.runner import Runner
from grader.submissions.placing import Submission
from reference.check.verdict import judge


class Grader:
    def __init__(
        self, assignment: Assignment, runner: Runner, protection: str | None = None
    ) -> None:
        self.assignment = assignment
        self.runner = runner
        self._protection = protection

    def grade(self, submission: Submission, feedback: bool = True) -> Report:
        """The staff's report: call `for_student` before a student sees it.

        Without `feedback` it has scores and first differences, but no diagnosis or example.
        """
        summary = self._protection or self.runner.protection.summary
        report = grade_with(self.assignment, submission, self.runner.run, summary, feedback)
        self.runner.rest()
        return report


def grade_with(
    assignment: Assignment,
    submission: Submission,
    execute: Execute,
    protection: str,
    feedback: bool,
    probes: bool = True,
) -> Report:
    allowance = Allowance(len(assignment.exercises))
    exercises = tuple(
        _grade_exercise(
            Trials(exercise, submission, assignment.limits, execute, allowance, probes),
            assignment,
            feedback,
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
    )


def _grade_exercise(trials: Trials, assignment: Assignment, feedback: bool) -> ExerciseReport:
    exercise = trials.exercise
    attempts = trials.graded()
    procedure, verdicts = judge(exercise.algorithm, exercise.rules, list(attempts.values()))
    cases = tuple(
        case_report(exercise, case, verdict, attempt.run.fault)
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
        title=exercise.algorithm.title,
        file=exercise.file,
        score=points(exercise, verdicts),
        max_score=exercise.points,
        cases=cases,
        has_tables=exercise.has_tables,
        notes=tuple(dict.fromkeys(notes))[:4],
    )
    if report.passed or not feedback:
        return report
    from grader.grading.feedback import explain

    advice = explain(trials, procedure, attempts, assignment.option)
    return replace(
        report,
        mistakes=advice.mistakes,
        convention=advice.convention,
        example=advice.example,
        line=trials.submission.line_of(exercise.file, exercise.function),
    )
