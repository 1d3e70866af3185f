"""Puts commands together into the typer application."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from grader.version import __version__


def build_app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_grade)
    for name in names:
        app.command(name)(getattr(import_module(f"grader.cli.{name}"), name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"stepgrade {__version__}")
        raise typer.Exit


def _grade(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Exercises in state-space search, graded pass by pass.

    \b
    grade start search          write the stubs into a new folder
    grade run search            grade them
    grade trace ucs romania     see the expected tables

    Exit status: 0 full marks, 1 points lost, 2 could not grade.
    """
