"""`grade start`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import DEFAULT, FILE, Assignment, locate
from grader.authoring.loading import load_assignment
from grader.cli.options import AssignmentOption
from grader.distribute.stubs import starter_files
from grader.errors import Refusal
from grader.files.controls import printable


def start(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the files.")],
    assignment: AssignmentOption = None,
) -> None:
    """Write the stubs and their instructions. Nothing is ever overwritten.

    \b
    grade start search
    grade start search --assignment any-convention
    """
    chosen = load_assignment(assignment, folder)
    files = starter_files(chosen) | _settings(chosen, locate(assignment, folder), folder / FILE)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        try:
            with open(folder / name, "x", encoding="utf-8") as file:
                file.write(text)
            print(printable(f"wrote {folder / name}"))
        except FileExistsError:
            print(printable(f"kept  {folder / name}, which is already there"))
    print(printable(f"Fill in the stubs, then, in {folder}, run: grade run"))


def _settings(chosen: Assignment, source: Path, target: Path) -> dict[str, str]:
    """The file, if one is needed, that makes a plain `grade run` use the chosen assignment."""
    is_there = target.exists()
    if target.samefile(source) if is_there else chosen.option == DEFAULT:
        return {}
    from grader.assignment.writing import assignment_toml, public_part

    text = assignment_toml(public_part(chosen))
    if is_there and target.read_bytes().splitlines() != text.encode().splitlines():
        raise Refusal(
            f"{target} differs from {source}, and grade run would go by it; "
            "remove it, or choose another folder"
        )
    return {FILE: text}
