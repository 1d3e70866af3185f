"""Options that several commands share. typer itself has no groups."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any

Command = Callable[..., None]


def with_options(gather: Callable[..., object], command: Command, into: str = "") -> Command:
    """Adds the parameters of `gather` to a command, and calls it with them first.

    They take the place of the command's parameter `into`, which gets the result, or else come last.
    """
    shared = signature(gather).parameters
    own = list(signature(command).parameters.values())
    place = [each.name for each in own].index(into) if into else len(own)
    own[place : place + 1] = shared.values()

    @wraps(command)
    def run(**given: Any) -> None:
        gathered = gather(**{name: given.pop(name) for name in shared})
        command(**given, **({into: gathered} if into else {}))

    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in own]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
