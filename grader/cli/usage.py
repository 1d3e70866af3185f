"""Help pages, and what is wrong with a command line.

typer's objects are typed Any: some of its releases take them from click, and others carry a copy.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any

import typer
from wcwidth import ljust

from grader.errors import Refusal, hint
from grader.messages import Message, say, together
from grader.terminal import on_screen, paragraph

WIDEST_NAME = 30
VERBATIM = "\b\n"
"""Starts a paragraph whose line breaks are kept."""


def help_page(context: Any) -> str:
    command = context.command
    parameters = command.get_params(context)
    arguments = [each for each in parameters if each.param_type_name == "argument"]
    options = [each for each in parameters if each not in arguments]
    commands = getattr(command, "commands", {})
    pieces = [command.subcommand_metavar] if commands else map(_name, arguments)
    sections = {
        "usage:arguments": [(_name(each), _help(each)) for each in arguments],
        "usage:options": [(each.get_help_record(context)[0], _help(each)) for each in options],
        "usage:commands": [(name, _first_sentence(each.help)) for name, each in commands.items()],
    }
    with on_screen():
        parts = [say("usage:usage", command=context.command_path, arguments=" ".join(pieces))]
        parts += map(_block, command.help.split("\n\n"))
        parts += ["\n".join([say(code), *_listed(rows)]) for code, rows in sections.items() if rows]
    return "\n\n".join(part.rstrip() for part in parts)


def refuse_misuse(context: Any, error: Exception) -> None:
    """Raises a Refusal if the error is the parser's."""
    if cause := _cause(context, error):
        raise Refusal("usage:see-help", cause=cause, command=context.command_path) from None


def _cause(context: Any, error: Any) -> Message | None:
    parameters = context.command.get_params(context)
    options = {
        name: each
        for each in parameters
        for name in (*each.opts, *each.secondary_opts)
        if name.startswith("-")
    }
    match type(error).__name__:
        case "NoSuchOption":
            name = error.option_name
            return Message("usage:no-option", name=name, hint=hint(name, options))
        case "BadOptionUsage" if options[error.option_name].is_flag:
            return Message("usage:takes-no-value", name=error.option_name)
        case "BadOptionUsage":
            return Message("usage:needs-value", name=error.option_name)
        case "MissingParameter":
            return Message("usage:missing", name=_name(error.param))
    if isinstance(error, typer.BadParameter) and error.param:
        return Message("general:at", place=_name(error.param), cause=_wanted(error.param.type))
    return None


def _wanted(kind: Any) -> Message:
    """The parser checks only numbers and paths."""
    if kind.name in ("path", "file", "directory"):
        return Message("usage:unreadable")
    least, most = getattr(kind, "min", None), getattr(kind, "max", None)
    if least is None:
        return Message("usage:number")
    if most is None:
        return Message("usage:number-from", least=least)
    return Message("usage:number-between", least=least, most=most)


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(max(parameter.opts, key=len))
    return str(parameter.metavar or parameter.name.upper())


def _help(parameter: Any) -> str:
    if "--help" in parameter.opts:
        return say("usage:help")
    notes = [say("usage:required")] if parameter.required else []
    if parameter.default and not parameter.required:
        notes.append(say("usage:default", value=parameter.default))
    return together(parameter.help or "", *notes)


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=\.)\s|(?<=。)", text)[0]


def _block(text: str) -> str:
    if text.startswith(VERBATIM):
        return indent(text.removeprefix(VERBATIM), "  ")
    return paragraph(text.replace("\n", " "), "  ")


def _listed(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    width = min(max(len(name) for name, _ in rows), WIDEST_NAME) + 4
    for name, text in rows:
        first, _, rest = paragraph(text, " " * width).partition("\n")
        yield (ljust(f"  {name}  ", width) + first.lstrip()).rstrip()
        yield from rest.splitlines()
