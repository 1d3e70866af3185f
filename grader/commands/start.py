"""`grade start`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import load_assignment
from grader.commands.options import AssignmentOption
from grader.formats.terminal import printable
from grader.starter import starter_files


def start(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the files.")],
    assignment: AssignmentOption = None,
) -> None:
    """Write the stubs and their instructions. Nothing is ever overwritten.

    \b
    grade start search
    grade start search --assignment any-convention
    """
    files = starter_files(load_assignment(assignment, folder))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        try:
            with open(folder / name, "x", encoding="utf-8") as file:
                file.write(text)
            print(printable(f"wrote {folder / name}"))
        except FileExistsError:
            print(printable(f"kept  {folder / name}, which is already there"))
    print(printable(f"Fill in the stubs, then, in {folder}, run: grade run"))
