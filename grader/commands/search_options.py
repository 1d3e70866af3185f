"""The options that say what is searched and by which rules."""

from typing import Annotated

import typer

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
