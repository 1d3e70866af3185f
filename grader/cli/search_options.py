"""The options that say what is searched and by which rules."""

from typing import Annotated

import typer

from grader.cli.option_groups import Command, with_options
from grader.cli.options import AssignmentOption
from grader.messages import say
from grader.traces.choosing import Options

Start = Annotated[str | None, typer.Option(metavar="STATE", help=say("app:start-help"))]
Goals = Annotated[
    list[str] | None,
    typer.Option("--goal", metavar="STATE", help=say("app:goals-help")),
]
Limit = Annotated[int | None, typer.Option(min=0, metavar="DEPTH", help=say("app:limit-help"))]
Directed = Annotated[
    bool | None, typer.Option("--directed/--undirected", help=say("app:directed-help"))
]
Layout = Annotated[str | None, typer.Option(metavar="NAME", help=say("app:layout-help"))]
GoalTest = Annotated[str | None, typer.Option(metavar="RULE", help=say("app:goal-test-help"))]
Repeats = Annotated[str | None, typer.Option(metavar="RULE", help=say("app:repeats-help"))]
Ties = Annotated[
    str | None,
    typer.Option(metavar="RULE", help=say("app:ties-help")),
]
Siblings = Annotated[str | None, typer.Option(metavar="RULE", help=say("app:siblings-help"))]
Convention = Annotated[str | None, typer.Option(metavar="BOOK", help=say("rules:convention-help"))]
Staff = Annotated[bool, typer.Option("--staff", help=say("appeal:help-staff"))]


def _gather(
    start: Start = None,
    goals: Goals = None,
    limit: Limit = None,
    directed: Directed = None,
    layout: Layout = None,
    convention: Convention = None,
    goal_test: GoalTest = None,
    repeats: Repeats = None,
    ties: Ties = None,
    siblings: Siblings = None,
    assignment: AssignmentOption = None,
    staff: Staff = False,
) -> Options:
    rules = {"goal_test": goal_test, "repeats": repeats, "ties": ties, "siblings": siblings}
    given = {key: value for key, value in rules.items() if value is not None}
    return Options(
        None,
        None,
        start,
        goals or (),
        directed,
        limit,
        given,
        assignment,
        convention,
        staff,
        layout,
    )


def with_search_options(command: Command) -> Command:
    return with_options(_gather, command, into="options")
