"""`grade worksheet`"""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import AssignmentOption
from grader.errors import Refusal


def worksheet(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder for the worksheets.")],
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The class list, as CSV or xlsx.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=2000, metavar="N", help="Without a roster: N numbered sheets."),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help="A secret that makes the same sheets again. By default a new one."
        ),
    ] = None,
    assignment: AssignmentOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Spreadsheets as CSV, not xlsx.")] = False,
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
        raise Refusal("give either --roster FILE or --count N")
    check_is_free(out)
    numbered = [Student(f"No. {number}") for number in range(1, (count or 0) + 1)]
    students = read_roster(roster) if roster else numbered
    key = make_key(load_assignment(assignment), students, seed or secrets.token_hex(12))
    write_worksheets(key, out, as_csv)
    texts = [
        f"Worksheets: {len(students)}",
        f"{out / 'students'}: a page and a spreadsheet for each student",
        f"{out / 'print.html'}: every page, for printing",
        f"{out / 'key'}: the answers, and what marking needs. Keep it to yourself.",
    ]
    print(lines(texts))
