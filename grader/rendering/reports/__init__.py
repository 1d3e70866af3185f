"""The formats of a report. Each is a module with `render(report) -> str`, imported when used."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from grader.report import Report


@dataclass(frozen=True)
class Format:
    module: str
    exits_zero: bool = False
    """Whether the platform reads any other exit status as a fault of the grader."""

    def __call__(self, report: Report) -> str:
        return str(import_module(f"{__name__}.{self.module}").render(report))


FORMATS = {
    "text": Format("text"),
    "json": Format("document"),
    "junit": Format("junit"),
    "markdown": Format("markdown"),
    "github": Format("github"),
    "gradescope": Format("gradescope", exits_zero=True),
    "prairielearn": Format("prairielearn", exits_zero=True),
    "classroom50": Format("classroom50", exits_zero=True),
    "html": Format("html"),
}
