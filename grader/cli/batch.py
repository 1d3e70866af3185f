"""`grade batch`"""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import BUILT_IN, Assignment, locate
from grader.authoring.loading import load_assignment
from grader.classroom.course import Terms, grade_class
from grader.classroom.intake import take_in, with_roster
from grader.classroom.moodle import read_worksheet, with_emails
from grader.classroom.outputs import is_results_folder, open_outputs
from grader.classroom.pool import available_cores
from grader.classroom.publishing import publish
from grader.classroom.results import Scheme, Status
from grader.classroom.roster import read_roster
from grader.classroom.summary_text import summary_text
from grader.cli.options import AssignmentOption
from grader.errors import Refusal
from grader.files.controls import printable
from grader.sandbox.runner import Runner

LISTED = 8
NOT_CONFINED = """\
student code cannot be confined on this machine, so it could read and change your files.
Grade on Linux (WSL 2, Docker or a virtual machine will do); `grade doctor` tells more.
If you trust every submission, add --unconfined."""


def batch(
    submissions: Annotated[
        Path,
        typer.Argument(help="A folder for each student, or a platform's download, zipped or not."),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where results go.")],
    assignment: AssignmentOption = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The class list: adds ids, and those who sent nothing."),
    ] = None,
    moodle_worksheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Moodle's grading worksheet, to fill in.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Students graded at once. By default, one per core."),
    ] = None,
    no_feedback: Annotated[bool, typer.Option("--no-feedback", help="Write only scores.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Go on where student code cannot be confined.")
    ] = False,
) -> None:
    """Grade a class.

    \b
    grade batch submissions.zip --out results
    grade batch submissions --out results --roster roster.csv

    Run it again to resume, or to grade what has changed. Exit status: 0 if every submission was
    graded, else 2.
    """
    if _would_mix(out.resolve(), submissions.resolve()):
        raise Refusal(f"{out}: the results would mix with the submissions; choose another folder")
    with Runner() as runner:
        chosen = _trusted_assignment(assignment, submissions)
        worksheet = read_worksheet(moodle_worksheet) if moodle_worksheet else None
        intake = take_in(submissions, chosen.files)
        if worksheet:
            intake = with_emails(intake, worksheet)
        if roster:
            intake = with_roster(intake, read_roster(roster))
        protection = runner.protection
    if not (protection.confined or unconfined):
        raise Refusal(NOT_CONFINED)
    terms = Terms(chosen, not no_feedback, protection.summary)
    warnings = [*(f"{name} belongs to no student" for name in intake.unplaced), *intake.warnings]
    if protection.escapes:
        warnings.insert(0, protection.summary)

    with open_outputs(out) as outputs:
        with typer.progressbar(
            length=len(intake.uploads),
            label="Grading",
            show_pos=True,
            file=sys.stderr if sys.stderr.isatty() else io.StringIO(),
        ) as bar:
            cores = workers or available_cores()
            results, kept = grade_class(
                intake.uploads, terms, outputs, cores, lambda: bar.update(1)
            )
        summary = publish(outputs, _scheme(chosen), results, warnings, worksheet)

    print(summary_text(summary, LISTED))
    if kept:
        print(f"Unchanged since the last run: {kept} of {summary.graded} graded.")
    for name in outputs.set_aside:
        print(printable(f"A file of yours was in the way, and is now {out / name}"))
    lists = "summary.txt" if no_feedback else "summary.html"
    print(printable(f"Wrote {out / 'gradebook.csv'}; the full lists are in {lists}."))
    if any(result.status in (Status.FLAGGED, Status.FAULT) for result in results):
        raise typer.Exit(2)


def _would_mix(out: Path, submissions: Path) -> bool:
    """Results may lie beside the students' folders, but never in one or in place of one."""
    if out.parent == submissions:
        return out.exists() and not is_results_folder(str(out))
    return out.is_relative_to(submissions)


def _trusted_assignment(name_or_path: str | None, submissions: Path) -> Assignment:
    path = locate(name_or_path, Path())
    if path.resolve().is_relative_to(submissions.resolve()) and not path.is_relative_to(BUILT_IN):
        raise Refusal(
            f"{path}: an assignment that lies among the submissions is never used; "
            "keep yours elsewhere, and name it with --assignment"
        )
    assignment = load_assignment(name_or_path, Path())
    if assignment.withheld:
        raise Refusal(
            f"{path}: this is the students' copy, which lacks the hidden cases; "
            "name your own with --assignment"
        )
    return assignment


def _scheme(assignment: Assignment) -> Scheme:
    ids = tuple(exercise.id for exercise in assignment.exercises)
    return Scheme(assignment.title, assignment.points, ids)
