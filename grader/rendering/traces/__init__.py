"""The formats of a trace. Each is a module with `render(trace) -> str`."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from grader.traces.model import Trace


@dataclass(frozen=True)
class TraceFormat:
    module: str
    """It has `render(trace) -> str`, and is imported when used."""
    suffix: str
    encoding: str = "utf-8"
    """Of a file."""

    def __call__(self, trace: Trace) -> str:
        return str(import_module(self.module).render(trace))


TRACE_FORMATS = {
    "text": TraceFormat("grader.rendering.traces.text", ".txt"),
    "markdown": TraceFormat("grader.rendering.traces.markdown", ".md"),
    "latex": TraceFormat("grader.rendering.traces.latex", ".tex"),
    "csv": TraceFormat("grader.traces.ledger", ".csv", "utf-8-sig"),
    "json": TraceFormat("grader.rendering.traces.document", ".json"),
    "svg": TraceFormat("grader.rendering.traces.figure", ".svg"),
    "dot": TraceFormat("grader.rendering.traces.dot", ".dot"),
    "html": TraceFormat("grader.rendering.traces.lecture", ".html"),
}
