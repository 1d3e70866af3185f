"""What the gradebook said when it was last written, so that changes and edits can be told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.assignment import Assignment
from grader.classroom.outputs import Outputs
from grader.classroom.records import Record
from grader.classroom.results import Scheme, gradebook_rows

BOOKS = ("gradebook.csv", "gradebook.xlsx")
Entry = dict[str, Any]
"""A student's `row` of the gradebook by header, and the `work` and `version` that it is for."""
Edition = dict[str, Entry]
"""By stem."""
Standings = dict[str, dict[str, str]]
"""By exercise and case."""


@dataclass(frozen=True)
class Ledger:
    last: Edition | None
    """From the last run that finished."""
    standings: Standings
    begun: Sequence[Edition] = ()
    """From runs that were stopped since, which may have written one of the books."""

    def save(self, outputs: Outputs) -> None:
        outputs.save("ledger.json", vars(self))


def open_ledger(outputs: Outputs, scheme: Scheme, stored: Sequence[Record]) -> Ledger:
    if saved := outputs.load("ledger.json"):
        return Ledger(**saved)
    # The first release kept none. Its records were made from its gradebook.
    ledger = Ledger(edition(scheme, stored) if BOOKS[0] in outputs.digests else None, {})
    ledger.save(outputs)
    return ledger


def edition(scheme: Scheme, records: Sequence[Record]) -> Edition:
    header, *rows = gradebook_rows(scheme, [record.result for record in records])
    return {
        record.stem: {
            "row": dict(zip(header, row, strict=True)),
            "work": record.work,
            "version": (record.result.scheme or scheme).version,
        }
        for record, row in zip(records, rows, strict=True)
    }


def standings(assignment: Assignment) -> Standings:
    return {
        e.id: {case.name: case.standing.value for case in e.cases} for e in assignment.exercises
    }
