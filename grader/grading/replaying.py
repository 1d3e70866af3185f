"""A replay's report: every search gets an example, whether it was right or wrong."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from grader.assignment import Assignment
from grader.broken import RunnerBroken
from grader.diagnosis.examples import example_of
from grader.diagnosis.quoting import with_quote
from grader.diagnosis.trials import Trials
from grader.grading.pipeline import grade_with
from grader.jobs import Execute, Job
from grader.kinds.search import SearchExercise
from grader.messages import Text
from grader.report import Example, Report
from grader.submissions.model import Submission
from reference.check.verdict import judge


def replayed(
    assignment: Assignment,
    submission: Submission,
    watched: Execute,
    confined: Execute,
    protection: Text,
) -> Report:
    """`watched` shows what is printed. The line is looked for in a silent, `confined` run."""
    made: list[tuple[Job, list[bytes]]] = []

    def execute(job: Job) -> list[bytes]:
        made.append((job, watched(replace(job, is_replay=True))))
        return made[-1][1]

    report = grade_with(assignment, submission, execute, protection, True, False)
    exercises = []
    for exercise, shown in zip(assignment.exercises, report.exercises, strict=True):
        if isinstance(exercise, SearchExercise):
            trials = Trials(exercise, submission, assignment.limits, confined)
            job = trials.job(list(exercise.budgets.values()))
            records = next(lines for other, lines in made if replace(other, calls=job.calls) == job)
            # One case is too little to name a mistake by.
            shown = replace(shown, example=_example(trials, records), mistakes=(), convention=None)
        exercises.append(shown)
    return replace(report, exercises=tuple(exercises))


def _example(trials: Trials, records: list[bytes]) -> Example:
    """Of the first case that goes wrong, or else of the first."""
    exercise = trials.exercise
    tried = [
        (case, exercise.attempt(case, line))
        for case, line in zip(exercise.cases, records, strict=True)
    ]
    procedure, verdicts = judge(exercise.algorithm, exercise.rules, [a for _, a in tried])
    wrong = [pair for pair, v in zip(tried, verdicts, strict=True) if exercise.weights.share(v) < 1]
    case, attempt = (wrong or tried)[0]
    example = replace(example_of(exercise, procedure, case, attempt), replay=None)
    if not wrong:
        return replace(example, finding=None, wrong_answer=None)
    with suppress(RunnerBroken):
        return with_quote(example, trials, procedure, case, attempt)
    return example
