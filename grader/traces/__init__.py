"""Traces: the canonical one in each format, and the check of one made elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from grader.traces.model import Setting, Trace, make_trace

__all__ = ["TRACE_FORMATS", "Setting", "Trace", "make_trace"]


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
    "text": TraceFormat("grader.traces.text", ".txt"),
    "markdown": TraceFormat("grader.traces.markdown", ".md"),
    "latex": TraceFormat("grader.traces.latex", ".tex"),
    "csv": TraceFormat("grader.traces.ledger", ".csv", "utf-8-sig"),
    "json": TraceFormat("grader.traces.document", ".json"),
    "svg": TraceFormat("grader.pictures.searches", ".svg"),
    "dot": TraceFormat("grader.pictures.dot", ".dot"),
    "html": TraceFormat("grader.pages.lecture", ".html"),
}
