"""A figure as PNG or PDF. Typst draws it from the SVG, with this machine's fonts."""

from __future__ import annotations

import re

from grader.errors import Refusal
from grader.rendering.figures.figure import Figure

PAGE = b"""#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: float(sys.inputs.width) * 1pt)"""
SHARPNESS = 3
"""A PNG's pixels for each of the figure's."""
MOST_PIXELS = 40_000_000


def image(figure: Figure, form: str) -> bytes:
    """`form` is "png" or "pdf"."""
    try:
        import typst  # an optional extra, of 30 MB
    except ImportError:
        raise Refusal("figure:needs-typst") from None
    frame = figure.frame
    inputs = {"svg": figure.svg(), "width": str(frame.width)}
    try:
        # PDF/A forbids a character that no font has, which would otherwise be an empty box.
        pdf = typst.compile(PAGE, sys_inputs=inputs, format="pdf", pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if missing := re.search(r'the text `"(.+)"` could not be displayed', error.message):
            raise Refusal("figure:no-font", text=missing[1]) from None
        raise Refusal("figure:not-drawn", cause=error.message) from None
    if form == "pdf":
        return bytes(pdf)
    sharpness = min(SHARPNESS, (MOST_PIXELS / frame.width / frame.height) ** 0.5)
    return bytes(typst.compile(PAGE, sys_inputs=inputs, format="png", ppi=72 * sharpness))
