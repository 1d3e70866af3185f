"""`grade explain`"""

from typing import Annotated

import typer

from grader.errors import Refusal, choices
from grader.rendering.catalogue import entry_text, index_text, manual_page
from reference.mistakes import MISTAKES


def explain(
    name: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Without one, all are listed.")
    ] = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole catalogue as a page.")
    ] = False,
) -> None:
    """Explain a known mistake, with the smallest graph that shows it.

    \b
    grade explain no-cheaper-update
    """
    if name is not None and name not in MISTAKES:
        raise Refusal(f"there is no mistake {name!r}; {choices(name, MISTAKES)}")
    print(manual_page() if markdown else entry_text(MISTAKES[name]) if name else index_text())
