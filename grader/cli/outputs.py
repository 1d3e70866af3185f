"""Where a report goes: `--format NAME` to the screen, `--format NAME=FILE` to a file."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.cli.options import is_someones_work
from grader.errors import Refusal, hint
from grader.rendering.reports import FORMATS
from grader.report import Report


@dataclass(frozen=True)
class Output:
    format: str
    file: Path | None


def read_outputs(requests: Sequence[str]) -> list[Output]:
    """The screen gets text, unless another format is sent there."""
    outputs = []
    for request in requests:
        name, _, file = request.partition("=")
        if name not in FORMATS:
            raise Refusal("command:no-format", name=name, hint=hint(name, FORMATS))
        if is_someones_work(file):
            raise Refusal("command:would-overwrite", file=file)
        outputs.append(Output(name, Path(file) if file else None))
    on_screen = [output.format for output in outputs if output.file is None]
    if len(on_screen) > 1:
        raise Refusal("command:one-on-screen", name=on_screen[1])
    return outputs if on_screen else [*outputs, Output("text", None)]


def deliver(report: Report, outputs: Sequence[Output], is_replay: bool = False) -> int:
    """Write the report, and return the exit status."""
    for output in outputs:
        if output.file is not None:
            output.file.parent.mkdir(parents=True, exist_ok=True)
            output.file.write_text(FORMATS[output.format](report), "utf-8", "backslashreplace")
        elif output.format == "text":
            from grader.rendering.reports import replay, text
            from grader.terminal import on_screen

            colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            with on_screen():
                shown = replay.render(report) if is_replay else text.render(report, colour)
                print(shown, end="", flush=True)
        else:
            print(FORMATS[output.format](report), end="", flush=True)
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if summary and any(output.format == "github" for output in outputs):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(FORMATS["markdown"](report))
    return 0 if report.passed or any(FORMATS[o.format].exits_zero for o in outputs) else 1
