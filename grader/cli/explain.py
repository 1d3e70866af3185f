"""`grade explain`"""

from typing import Annotated

import typer

from grader.errors import Refusal, hint
from grader.messages import say
from grader.rendering.catalogue import entry_text, index_text, manual_page
from grader.rendering.terminal import on_screen
from reference.mistakes import MISTAKES


def explain(
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help=say("explain:id-help"))] = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help=say("explain:markdown-help"))
    ] = False,
) -> None:
    if name is not None and name not in MISTAKES:
        raise Refusal("explain:unknown", name=name, hint=hint(name, MISTAKES))
    with on_screen():
        print(manual_page() if markdown else entry_text(MISTAKES[name]) if name else index_text())
