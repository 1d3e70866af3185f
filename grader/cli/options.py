"""Options that several commands share."""

from typing import Annotated

import typer

AssignmentOption = Annotated[
    str | None,
    typer.Option(
        "--assignment",
        "-a",
        metavar="NAME_OR_PATH",
        help="A built-in name or a TOML file. By default the folder's own, else blind-search.",
    ),
]
AssignmentArgument = Annotated[
    str | None,
    typer.Argument(metavar="[ASSIGNMENT]", help="A built-in name, a TOML file or its folder."),
]
SourceOption = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Where pip gets the grader. By default a copy is carried."),
]


def is_someones_work(file: str) -> bool:
    """Whether an output of this name could take the place of a solution or an assignment."""
    return file.lower().endswith((".py", ".py.txt", ".toml"))
