"""`grade trace`"""

import gc
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import is_someones_work
from grader.cli.search_options import with_search_options
from grader.errors import Refusal, hint
from grader.messages import say
from grader.rendering.traces import TRACE_FORMATS, TraceFormat
from grader.traces.choosing import Options, choose
from grader.traces.model import make_trace
from reference.algorithms import ALGORITHMS


@with_search_options
def trace(
    algorithm: Annotated[str, typer.Argument(help=f"{', '.join(ALGORITHMS)}.")],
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
            help=say("trace-command:help.format", formats=tuple(TRACE_FORMATS)),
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
    form = _format(format_name, out)
    if out and os.path.exists(out) and os.path.exists(problem) and out.samefile(problem):
        raise Refusal("trace-command:overwrites-problem", out=out)
    options = replace(options, algorithm=algorithm, problem=problem)
    gc.disable()  # Every node lives to the end, so collecting would only cost time.
    text = form(make_trace(choose(options)))
    if out is None:
        print(text, end="", flush=True)
    else:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(text, form.encoding, "backslashreplace")


def _format(name: str | None, out: Path | None) -> TraceFormat:
    suffix = out.suffix.lower() if out else None
    if out and is_someones_work(out.name):
        raise Refusal("trace-command:overwrites-work", out=out)
    if name is None:
        name = next((n for n, form in TRACE_FORMATS.items() if form.suffix == suffix), "text")
    if name not in TRACE_FORMATS:
        raise Refusal("trace-command:unknown-format", name=name, hint=hint(name, TRACE_FORMATS))
    return TRACE_FORMATS[name]
