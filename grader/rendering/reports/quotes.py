"""A student's own line, with its neighbours."""

from __future__ import annotations

from textwrap import dedent

from grader.grading.report import Quote
from grader.messages import say


def lead(quote: Quote) -> str:
    return say("lines:lead", file=quote.file, line=quote.line, did=quote.did)


def numbered(quote: Quote) -> list[tuple[int, str]]:
    """Moved to the left, and without blank lines at either end."""
    rows = list(enumerate(dedent("\n".join(quote.lines)).split("\n"), quote.first))
    written = [index for index, (_, text) in enumerate(rows) if text] or [0]
    return rows[written[0] : written[-1] + 1]
