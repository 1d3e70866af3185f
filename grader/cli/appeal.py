"""`grade appeal`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.classroom.appeal import review
from grader.classroom.outputs import STATE, open_outputs
from grader.errors import Refusal
from grader.messages import say
from grader.messages.languages import ASSIGNMENTS, choose


def appeal(
    results: Annotated[Path, typer.Argument(help=say("appeal:help-results"))],
    student: Annotated[str, typer.Argument(help=say("appeal:help-student"))],
) -> None:
    if not (results / STATE).is_dir():
        raise Refusal("appeal:no-results", folder=str(results))
    with open_outputs(results, "batch") as outputs:
        choose(ASSIGNMENTS, (outputs.load("language.json") or {}).get("language"))
        print(review(outputs, student), end="")
