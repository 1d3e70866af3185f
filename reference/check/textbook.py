"""Tells when runs that lose points here are right by another textbook."""

from __future__ import annotations

from collections.abc import Sequence

from exercises.message import Message
from reference.algorithms import Algorithm, procedures
from reference.algorithms.textbooks import CONVENTIONS, TEXTBOOKS
from reference.check.verdict import Attempt
from reference.search.rules import Shown


def other_textbook(algorithm: Algorithm, attempts: Sequence[Attempt]) -> Message | None:
    """Names the first convention under which every one of these runs is right.

    They are tried in the order given.
    """
    # A search that drops no repeats need not end on cases that were not chosen for it.
    runs = [a for a in attempts if not (a.run.fault and a.run.fault.kind == "steps")]
    if not runs or any(attempt.run.fault for attempt in runs):
        return None
    for book, rows in TEXTBOOKS.items():
        if book == algorithm.convention or algorithm.id not in rows:
            continue
        row = CONVENTIONS[book][algorithm.id]
        if row.shows is Shown.NOTHING and any(attempt.run.is_traced for attempt in attempts):
            continue  # it would pass only because its tables went unread
        for procedure in procedures(row, row.rules):
            if all(
                a.fits(procedure) if a.run.fault else a.verdict(procedure).parts_right == 3
                for a in attempts
            ):
                return _told(book)
    return None


def _told(book: str) -> Message:
    if book.startswith("any"):
        return Message("rules:other-form")
    return Message("rules:other-book", book=Message(f"rules:book.{book}"), name=book)
