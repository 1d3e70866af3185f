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
