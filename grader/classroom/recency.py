"""When a download's work came, and whether it is older than what the results hold."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from grader.classroom.records import Record
from grader.classroom.results import Arrival, Status


def arrival_of(work: str, now: Arrival, old: Record) -> Arrival:
    """Moodle's time is a worksheet's, which may be older or newer than the download beside it."""
    before = old.result.arrival
    is_from_sheets = before.time and now.platform == before.platform == "moodle"
    lead = _lead(now.time, before.time)
    if work == old.work:
        is_anothers = is_from_sheets and lead > timedelta() and not before.is_earliest
        if is_anothers or not now.time or now.time == before.time:
            return replace(now, time=before.time, is_earliest=before.is_earliest)
    elif is_from_sheets and not lead and old.result.status is not Status.FLAGGED:
        return replace(now, time=before.time, is_earliest=True)
    return now


def is_older(new: Record, old: Record) -> bool:
    """By the platform's times, or else by being work that has been replaced before."""
    now, before = new.result.arrival, old.result.arrival
    lead = _lead(now.time, before.time)
    # A later time on Moodle's worksheet does not show that the download is as new.
    if lead < timedelta() or (lead and now.platform != "moodle"):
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
