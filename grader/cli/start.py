"""`grade start`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import DEFAULT, FILE, Assignment, locate
from grader.authoring.loading import load_assignment
from grader.cli.options import AssignmentOption, NotebookOption
from grader.distribute.notebook import as_notebook
from grader.distribute.stubs import run_command, starter_files
from grader.errors import Refusal
from grader.files.atomic import write_atomically
from grader.files.controls import printable
from grader.messages import say


def start(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=say("command:start.folder"))],
    assignment: AssignmentOption = None,
    notebook: NotebookOption = False,
) -> None:
    chosen = load_assignment(assignment, folder)
    files = starter_files(chosen) | _settings(chosen, locate(assignment, folder), folder / FILE)
    if notebook:
        files = as_notebook(files, chosen)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if not (is_there := os.path.lexists(folder / name)):
            write_atomically(folder / name, text.encode())
        print(printable(say("command:kept" if is_there else "command:wrote", path=folder / name)))
    print(printable(say("command:start.next", folder=folder, command=run_command(chosen))))


def _settings(chosen: Assignment, source: Path, target: Path) -> dict[str, str]:
    """The file, if one is needed, that makes a plain `grade run` use the chosen assignment."""
    is_there = target.exists()
    if target.samefile(source) if is_there else chosen.option == DEFAULT:
        return {}
    from grader.assignment.writing import assignment_toml, public_part

    text = assignment_toml(public_part(chosen))
    if is_there and target.read_bytes().splitlines() != text.encode().splitlines():
        raise Refusal("command:start.differs", target=target, source=source)
    return {FILE: text}
