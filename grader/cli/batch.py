"""`grade batch`"""

import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import BUILT_IN, DEFAULT, Assignment, locate
from grader.authoring.loading import load_assignment
from grader.classroom.course import Terms, grade_class
from grader.classroom.intake import take_in, with_roster
from grader.classroom.moodle import read_worksheet, with_emails
from grader.classroom.outputs import is_results_folder, open_outputs
from grader.classroom.pool import available_cores
from grader.classroom.publishing import publish
from grader.classroom.roster import read_roster
from grader.classroom.summary_text import summary_text
from grader.classroom.upload import Upload
from grader.cli.options import AssignmentOption
from grader.errors import Refusal
from grader.files.archives import Unpacking
from grader.files.controls import printable
from grader.files.tree import File
from grader.grading.preflight import try_setup
from grader.messages import Message, say, worded
from grader.sandbox.runner import Runner

LISTED = 8
# A platform puts its own words in front of a file's name, and Canvas numbers a second upload.
_ASSIGNMENT_FILE = re.compile(r"(?:^|_)assignment(?:-\d+)?\.toml$")


def batch(
    submissions: Annotated[
        Path,
        typer.Argument(help=say("batch:help-submissions")),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help=say("batch:help-out"))],
    assignment: AssignmentOption = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=say("batch:help-roster")),
    ] = None,
    moodle_worksheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help=say("batch:help-moodle-worksheet"))
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=say("batch:help-workers")),
    ] = None,
    no_feedback: Annotated[
        bool, typer.Option("--no-feedback", help=say("batch:help-no-feedback"))
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help=say("batch:help-unconfined"))
    ] = False,
) -> None:
    if _would_mix(out.resolve(), submissions.resolve()):
        raise Refusal("batch:would-mix", folder=str(out))
    with Runner() as runner:
        chosen = _trusted_assignment(assignment, submissions)
        worksheet = read_worksheet(moodle_worksheet) if moodle_worksheet else None
        intake = take_in(submissions, chosen.files)
        if assignment is None and chosen.source == DEFAULT:
            _refuse_handouts(intake.uploads)
        if worksheet:
            intake = with_emails(intake, worksheet)
        if roster:
            intake = with_roster(intake, read_roster(roster))
        protection = runner.protection
        if not (protection.confined or unconfined):
            raise Refusal("batch:not-confined")
        try_setup(chosen, runner)
    terms = Terms(chosen, not no_feedback, worded(protection.summary))
    warnings: list[Message | str] = [Message("batch:unplaced", file=n) for n in intake.unplaced]
    warnings += intake.warnings
    if protection.escapes:
        warnings.insert(0, protection.summary)

    with open_outputs(out, "batch") as outputs:
        with typer.progressbar(
            length=len(intake.uploads),
            label=say("batch:grading"),
            show_pos=True,
            file=sys.stderr if sys.stderr.isatty() else io.StringIO(),
        ) as bar:
            cores = workers or available_cores()
            run = grade_class(intake.uploads, terms, outputs, cores, lambda: bar.update(1))
        summary = publish(outputs, terms.scheme, run.results, warnings, worksheet)

    print(summary_text(summary, LISTED))
    if run.unchanged:
        print(
            say(
                "batch:unchanged",
                number=run.unchanged,
                graded=sum(bool(r.marks) for r in run.results),
            )
        )
    if run.kept:
        print(say("batch:kept", count=run.kept))
    for name in outputs.set_aside:
        print(printable(say("batch:set-aside", path=str(out / name))))
    lists = "summary.txt" if no_feedback else "summary.html"
    print(printable(say("batch:wrote", gradebook=str(out / "gradebook.csv"), lists=lists)))
    if not run.is_complete:
        raise typer.Exit(2)


def _would_mix(out: Path, submissions: Path) -> bool:
    """Results may lie beside the students' folders, but never in one or in place of one."""
    if out.parent == submissions:
        return out.exists() and not is_results_folder(str(out))
    return out.is_relative_to(submissions)


def _trusted_assignment(name_or_path: str | None, submissions: Path) -> Assignment:
    path = locate(name_or_path, Path())
    if path.resolve().is_relative_to(submissions.resolve()) and not path.is_relative_to(BUILT_IN):
        raise Refusal("batch:assignment-among-submissions", path=str(path))
    assignment = load_assignment(name_or_path, Path())
    if assignment.withheld:
        raise Refusal("batch:students-copy", path=str(path))
    return assignment


def _refuse_handouts(uploads: Sequence[Upload]) -> None:
    """Work that comes with an assignment's file was not written for the default one."""
    if holder := next(filter(_holds_an_assignment, uploads), None):
        raise Refusal("batch:from-a-handout", student=holder.student.label, default=DEFAULT)


def _holds_an_assignment(upload: Upload) -> bool:
    try:
        files = Unpacking().flatten(
            file
            for _, entry in upload.items
            for file in ([entry] if isinstance(entry, File) else entry.files())
        )
        return any(_ASSIGNMENT_FILE.search(file.name) for file in files)
    except (Refusal, OSError):
        return False  # The student is flagged for this when their turn comes.
