"""Whether a download holds older work than the results do."""

from __future__ import annotations

from datetime import datetime, timedelta

from grader.classroom.records import Record
from grader.classroom.results import Status


def is_older(new: Record, old: Record) -> bool:
    """By the platform's times, or else by being work that has been replaced before."""
    now, before = new.result.arrival, old.result.arrival
    if lead := _lead(now.time, before.time):
        if not (now.exported and before.exported):
            return lead < timedelta()
        # A student can make an earlier submission the active one, so the export's age decides.
        if export_lead := _lead(now.exported, before.exported):
            return export_lead < timedelta()
        if lead < timedelta():
            return False  # The later submission had been made, and this export leaves it aside.
    # Mending flagged work may well make it what it was before.
    is_flagged = old.result.status is Status.FLAGGED
    return new.work != old.work and new.work in old.replaced and not is_flagged


def _lead(one: str, other: str) -> timedelta:
    """How much later the first time is. Nothing, if they cannot be compared."""
    if not (one and other):
        return timedelta()
    first, second = map(datetime.fromisoformat, (one, other))
    return first - second if (first.tzinfo is None) == (second.tzinfo is None) else timedelta()
