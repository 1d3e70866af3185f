"""The formats of a trace. Each text format is a module with `render(trace) -> str`."""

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
    "csv": TraceFormat("grader.traces.event_table", ".csv", "utf-8-sig"),
    "json": TraceFormat("grader.rendering.traces.document", ".json"),
    "svg": TraceFormat("grader.rendering.traces.figure", ".svg"),
    "dot": TraceFormat("grader.rendering.traces.dot", ".dot"),
    "html": TraceFormat("grader.rendering.traces.lecture", ".html"),
}
IMAGES = ("png", "pdf")
NAMES = (*TRACE_FORMATS, *IMAGES)
ENDINGS = {
    **{form.suffix: name for name, form in TRACE_FORMATS.items()},
    **{f".{name}": name for name in IMAGES},
    ".htm": "html",
    ".gv": "dot",
}


def file_bytes(trace: Trace, name: str) -> bytes:
    if name in IMAGES:
        from grader.rendering.figures.images import image
        from grader.rendering.traces.figure import search_figure

        return image(search_figure(trace), name)
    form = TRACE_FORMATS[name]
    return form(trace).encode(form.encoding, "backslashreplace")
