"""Puts commands together into the typer application."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from grader.cli.file_options import state_format
from grader.cli.language_option import Lang, state_language
from grader.cli.option_groups import with_options
from grader.messages import say
from grader.version import __version__

SHARED_OPTIONS: dict[Callable[..., None], tuple[str, ...]] = {
    state_format: ("doctor", "explain"),
    state_language: (),
}
"""Each function's parameters are options of every command but these, and it is called first."""


def build_app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=say("app:help"))(_grade)
    for name in names:
        command = getattr(import_module(f"grader.cli.{name}"), name)
        for gather, without in SHARED_OPTIONS.items():
            if name not in without:
                command = with_options(gather, command)
        app.command(name, help=say(f"help:{name}"))(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"stepgrade {__version__}")
        raise typer.Exit


def _grade(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help=say("app:version-help")
        ),
    ] = False,
    lang: Lang = None,
) -> None:
    """Holds the options that come before a command."""
    state_language(lang)
