"""No score is published while it may be another's, or while its id has a second one.

Every run decides this afresh, after grading and before any file is written.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.matching import upload_ids
from grader.classroom.records import Record
from grader.classroom.results import Final, Result, Status
from grader.files.tables import number
from grader.messages import Message

_SHARED = ("intake:same-id", "roster:several-senders")


def released(records: Sequence[Record]) -> list[Record]:
    return [replace(r, result=r.withheld or r.result, withheld=None) for r in records]


def withhold(records: Sequence[Record]) -> list[Record]:
    causes = {record.stem: _doubts(record.result) for record in records}
    bearers = defaultdict(list)
    for record in records:
        if record.result.score is not None and not causes[record.stem]:
            for key in upload_ids(record.result.student):
                bearers[key].append(record)
    for rivals in (each for each in bearers.values() if len(each) > 1):
        labels = tuple(rival.result.student.label for rival in rivals)
        chosen = [rival for rival in rivals if rival.result.settled.is_set]
        for rival in rivals:
            if chosen != [rival]:
                causes[rival.stem] = [Message("roster:two-grades", labels=labels)]
    return [_flagged(r, causes[r.stem]) if causes[r.stem] else r for r in records]


def _doubts(result: Result) -> list[Message]:
    doubts = [result.student.doubt] if result.student.doubt else []
    if result.settled.is_set and (doubts or result.flagged_for in _SHARED):
        doubts.append(Message("roster:score-waits"))
    return doubts


def _flagged(record: Record, causes: Sequence[Message]) -> Record:
    result = record.result
    notes = (*causes, *result.notes)
    if result.marks and result.score is not None:
        notes += (Message("roster:would-score", score=number(result.score)),)
    final = Final(None, result.settled.is_late)
    flagged = replace(result, status=Status.FLAGGED, marks=None, notes=notes, final=final)
    return replace(record, result=flagged, withheld=result)
