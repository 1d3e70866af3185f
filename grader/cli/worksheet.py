"""`grade worksheet`"""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import AssignmentOption
from grader.errors import Refusal
from grader.messages import say


def worksheet(
    out: Annotated[Path, typer.Argument(metavar="DIR", help=say("printing:help.out"))],
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help=say("printing:help.roster"))
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=2000, metavar="N", help=say("printing:help.count")),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help=say("printing:help.seed")),
    ] = None,
    assignment: AssignmentOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help=say("printing:help.csv"))] = False,
) -> None:
    """Make by-hand exercises: a different graph for each student.

    \b
    grade worksheet sheets --roster class.csv
    grade verify returned --key sheets --out marks
    """
    from grader.authoring.loading import load_assignment
    from grader.classroom.roster import read_roster
    from grader.classroom.student import Student
    from grader.rendering.terminal import lines
    from grader.worksheets.generation import make_key
    from grader.worksheets.printing import check_is_free, write_worksheets

    if (roster is None) == (count is None):
        raise Refusal("printing:roster-or-count")
    check_is_free(out)
    numbered = [
        Student(say("printing:numbered", number=number)) for number in range(1, (count or 0) + 1)
    ]
    students = read_roster(roster) if roster else numbered
    key = make_key(load_assignment(assignment), students, seed or secrets.token_hex(12))
    write_worksheets(key, out, as_csv)
    texts = [
        say("printing:wrote.sheets", sheets=len(students)),
        say("printing:wrote.students", path=out / "students"),
        say("printing:wrote.print", path=out / "print.html"),
        say("printing:wrote.key", path=out / "key"),
    ]
    print(lines(texts))
