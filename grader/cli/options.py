"""Options that several commands share."""

from typing import Annotated

import typer

from grader.messages import say

AssignmentOption = Annotated[
    str | None,
    typer.Option(
        "--assignment",
        "-a",
        metavar="NAME_OR_PATH",
        help=say("command:assignment.help"),
    ),
]
AssignmentArgument = Annotated[
    str | None,
    typer.Argument(metavar="[ASSIGNMENT]", help=say("command:assignment-argument.help")),
]
SourceOption = Annotated[
    str | None,
    typer.Option(metavar="URL", help=say("command:source.help")),
]


NotebookOption = Annotated[bool, typer.Option("--notebook", help=say("notebook:help"))]


def is_someones_work(file: str) -> bool:
    """Whether an output of this name could take the place of a solution or an assignment."""
    return file.lower().endswith((".py", ".py.txt", ".ipynb", ".toml"))
