"""`grade trace`"""

import gc
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import is_someones_work
from grader.cli.search_options import with_search_options
from grader.errors import Refusal, hint
from grader.messages import say, worded
from grader.problems import BUILT_IN, census
from grader.rendering.traces import ENDINGS, IMAGES, NAMES, TRACE_FORMATS, file_bytes
from grader.terminal import on_screen
from grader.traces.choosing import Options, choose
from grader.traces.model import make_trace
from reference.algorithms import ALGORITHMS


@with_search_options
def trace(
    algorithm: Annotated[
        str, typer.Argument(help=say("trace-command:help.algorithm", names=tuple(ALGORITHMS)))
    ],
    problem: Annotated[
        str,
        typer.Argument(help=say("trace-command:help.problem")),
    ],
    *,
    options: Options,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="NAME",
            help=say("trace-command:help.format", formats=NAMES),
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help=say("trace-command:help.out"))
    ] = None,
) -> None:
    """Show a search's OPEN and CLOSED tables.

    \b
    grade trace ucs romania
    grade trace dfs puzzle:283104765:123804765 --limit 5
    grade trace bfs roads.csv --start S --goal G --format json
    """
    name = _format(format_name, out)
    if out and os.path.exists(out) and os.path.exists(problem) and out.samefile(problem):
        raise Refusal("trace-command:overwrites-problem", out=out)
    setting = choose(replace(options, algorithm=algorithm, problem=problem))
    if (
        problem.lower() not in BUILT_IN
        and os.path.isfile(problem)
        and (read := census(setting.problem))
    ):
        print(worded(read), file=sys.stderr)
    gc.disable()  # Every node lives to the end, so collecting would only cost time.
    made = make_trace(setting)
    if out is None:
        with on_screen():
            print(TRACE_FORMATS[name](made), end="", flush=True)
        return
    data = file_bytes(made, name)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(data)


def _format(name: str | None, out: Path | None) -> str:
    if out and is_someones_work(out.name):
        raise Refusal("trace-command:overwrites-work", out=out)
    ending = out.suffix.lower() if out else ""
    implied = ENDINGS.get(ending)
    if name is None:
        if ending and implied is None:
            raise Refusal("trace-command:unknown-ending", ending=ending, endings=tuple(ENDINGS))
        return implied or "text"
    if name not in NAMES:
        raise Refusal("trace-command:unknown-format", name=name, hint=hint(name, NAMES))
    if name in IMAGES and out is None:
        raise Refusal("trace-command:needs-out", name=name)
    if implied not in (None, name) and (name in IMAGES or implied in IMAGES):
        raise Refusal("trace-command:other-ending", out=out, name=name)
    return name
