"""Grades an exercise of the search kind: run, check, diagnose, score."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from exercises.faults import Fault
from grader.assignment import Assignment, Case, Exercise
from grader.assignment.model import Standing
from grader.assignment.scoring import Gravity
from grader.assignment.search import SearchExercise
from grader.grading.findings import finding
from grader.grading.gravity import gravity_of
from grader.grading.report import CaseReport, ExerciseReport
from grader.grading.scoring import case_report, reported, score
from grader.grading.trials import Execute, Trials, as_graded
from grader.messages import worded
from grader.problems import as_searched, describe
from grader.submissions.model import Submission
from grader.submissions.sources import line_of
from reference.check.verdict import Verdict, judge

MOST_NOTES = 4


def grade(
    exercise: Exercise,
    assignment: Assignment,
    submission: Submission,
    execute: Execute,
    feedback: bool,
    probes: bool,
) -> ExerciseReport:
    assert isinstance(exercise, SearchExercise)
    trials = Trials(exercise, submission, assignment.limits, execute, is_replay=not probes)
    attempts = trials.graded()
    procedure, found = judge(exercise.algorithm, exercise.rules, list(attempts.values()))
    verdicts = dict(zip(attempts, found, strict=True))

    def gravity(cases: list[Case]) -> Gravity:
        return gravity_of(trials.exercise, procedure, attempts, {c: verdicts[c] for c in cases})

    earned = score(exercise, verdicts, gravity)
    advice = None
    if earned.points < exercise.points:
        from grader.grading.feedback import explain

        counted = {
            c: as_graded(exercise, a) for c, a in attempts.items() if c.standing is Standing.COUNTS
        }
        for case, attempt in counted.items():
            if attempt is not attempts[case]:
                verdicts[case] = replace(
                    verdicts[case], difference=attempt.verdict(procedure).difference
                )
        judged = {case: verdicts[case] for case in counted}
        advice = explain(trials, procedure, counted, judged, assignment.option, feedback)
    is_explained = bool(advice and advice.is_explained)
    cases = tuple(
        _case_report(exercise, case, verdicts[case], attempt.run.fault, is_explained)
        for case, attempt in attempts.items()
    )
    notes = dict.fromkeys(
        note
        for attempt, case in zip(attempts.values(), cases, strict=True)
        for note in attempt.run.notes
        if not case.hidden and not (note.kind in ("changed", "slip") and case.passed)
    )
    report = ExerciseReport(
        id=exercise.id,
        title=worded(exercise.title),
        file=trials.file,
        score=earned.points,
        max_score=exercise.points,
        cases=cases,
        has_tables=exercise.has_tables,
        has_order=exercise.interface.witnesses,
        notes=tuple(map(reported, notes))[:MOST_NOTES],
        gravity=earned.gravity.value if earned.gravity else None,
        why=worded(earned.why) if earned.why else None,
    )
    if advice is None:
        return report
    return replace(
        report,
        mistakes=advice.mistakes,
        convention=advice.convention,
        example=advice.example,
        line=line_of(submission.files.get(trials.file, b""), exercise.function),
    )


@lru_cache(maxsize=4096)
def _case_report(
    exercise: SearchExercise, case: Case, verdict: Verdict, fault: Fault | None, is_explained: bool
) -> CaseReport:
    if exercise.weights.share(verdict) == 1:
        return case_report(exercise, case, verdict)
    problem = describe(as_searched(case.problem, exercise.algorithm))
    fault = reported(fault, is_explained) if fault else None
    return case_report(
        exercise, case, verdict, finding(exercise, verdict.difference), fault, problem
    )
