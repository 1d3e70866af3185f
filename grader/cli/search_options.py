"""The options that say what is searched and by which rules."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from grader.cli.options import AssignmentOption
from grader.traces.choosing import Options

Start = Annotated[str | None, typer.Option(metavar="STATE", help="Start from this state.")]
Goals = Annotated[
    list[str] | None,
    typer.Option("--goal", metavar="STATE", help="Seek this state. Give it again for several."),
]
Limit = Annotated[int | None, typer.Option(min=0, metavar="DEPTH", help="The depth limit.")]
Directed = Annotated[
    bool | None, typer.Option("--directed/--undirected", help="How to read a graph's edges.")
]
GoalTest = Annotated[str | None, typer.Option(metavar="RULE", help="generated, taken or any.")]
Repeats = Annotated[
    str | None, typer.Option(metavar="RULE", help="none, parent, path, once, reopen or any.")
]
Ties = Annotated[
    str | None,
    typer.Option(metavar="RULE", help="Equal costs: goal-first, earliest, latest, name or any."),
]
Siblings = Annotated[
    str | None, typer.Option(metavar="RULE", help="Depth-first: first-first, last-first or any.")
]


def _gather(
    start: Start = None,
    goals: Goals = None,
    limit: Limit = None,
    directed: Directed = None,
    goal_test: GoalTest = None,
    repeats: Repeats = None,
    ties: Ties = None,
    siblings: Siblings = None,
    assignment: AssignmentOption = None,
) -> Options:
    rules = {"goal_test": goal_test, "repeats": repeats, "ties": ties, "siblings": siblings}
    given = {key: value for key, value in rules.items() if value is not None}
    return Options(None, None, start, goals or (), directed, limit, given, assignment)


def with_search_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer, which has no groups, these options in place of the parameter `options`."""
    shared = signature(_gather).parameters
    parameters = [
        each.replace(kind=Parameter.KEYWORD_ONLY)
        for name, own in signature(command).parameters.items()
        for each in (shared.values() if name == "options" else [own])
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        options = _gather(**{name: given.pop(name) for name in shared})
        command(options=options, **given)

    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
