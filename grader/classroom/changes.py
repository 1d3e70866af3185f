"""Whose score a run has changed, by how much and why."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from grader.classroom.adjusting import some
from grader.classroom.ledger import BOOKS, Edition, Entry, Ledger
from grader.classroom.outputs import Outputs
from grader.classroom.results import Scheme
from grader.files.tables import Cell, csv_bytes, number
from grader.messages import Message, say, worded

CHANGES = "changes.csv"


@dataclass(frozen=True)
class Change:
    student: str
    before: float | None
    after: float | None
    why: tuple[Message, ...]

    @property
    def amount(self) -> float | None:
        if self.before is None or self.after is None:
            return None
        return round(self.after - self.before, 4)


def changes(old: Ledger, new: Ledger, scheme: Scheme) -> list[Change]:
    found = []
    for stem, entry in (new.last or {}).items():
        earlier = (old.last or {}).get(stem, {"row": {}})
        before, after = earlier["row"].get("score"), entry["row"]["score"]
        if before != after:
            why = [*_regraded(earlier, entry, old, new, scheme), *_adjusted(earlier, entry, scheme)]
            found.append(Change(entry["row"]["student"], before, after, tuple(why)))
    return found


def _regraded(
    earlier: Entry, entry: Entry, old: Ledger, new: Ledger, scheme: Scheme
) -> Iterator[Message]:
    was, now = earlier["row"], entry["row"]
    if was.get("raw_score") == now["raw_score"]:
        return
    if was.get("raw_score") is None or now["raw_score"] is None:
        yield Message("changes:not-graded" if now["raw_score"] is None else "changes:graded")
        return
    exercises = [name for name in scheme.exercises if was.get(name) != now[name]]
    is_new_work = earlier["work"] not in (entry["work"], "")
    if is_new_work:
        yield Message("changes:new-work")
    if earlier["version"] not in (entry["version"], ""):
        cases = [each for name in exercises for each in _cases(name, old, new)]
        yield from cases or [Message("changes:assignment")]
    elif not is_new_work:
        yield Message("changes:graded-again")
    for name in exercises:
        yield _from_to(name, was.get(name), now[name])


def _cases(exercise: str, old: Ledger, new: Ledger) -> Iterator[Message]:
    was, now = old.standings.get(exercise, {}), new.standings[exercise]
    turned: dict[str, list[str]] = {}
    for case in {**was, **now} if was else ():
        if was.get(case) != now.get(case):
            how = now.get(case, "removed") if case in was else "added"
            turned.setdefault(how, []).append(case)
    for how, cases in turned.items():
        yield Message(f"changes:case-{how}", exercise=exercise, cases=some(cases))


def _adjusted(earlier: Entry, entry: Entry, scheme: Scheme) -> Iterator[Message]:
    was, now = earlier["row"], entry["row"]
    for column in {**was, **now}:
        if (was.get(column) or 0) != (now.get(column) or 0):
            if column in ("penalty", "adjustment"):
                yield _from_to(Message(f"changes:{column}"), was.get(column), now[column])
            elif "/" in column and column not in scheme.exercises:  # A mark by hand.
                yield _from_to(column, was.get(column), now.get(column))


def _from_to(what: Message | str, before: float | None, after: float | None) -> Message:
    return Message(
        "changes:from-to", what=what, before=number(before or 0), after=number(after or 0)
    )


def write_changes(outputs: Outputs, found: Sequence[Change], old: Edition) -> None:
    """With the gradebook as it was before, if any score has changed."""
    between = say("results:between-notes")
    rows: list[list[Cell]] = [["student", "before", "after", "change", "why"]]
    rows += [
        [c.student, c.before, c.after, c.amount, between.join(map(worded, c.why))] for c in found
    ]
    outputs.write(CHANGES, csv_bytes(rows))
    if found and old:
        run = next(n for n in count(1) if not (outputs.folder / f"history/{n}-{CHANGES}").exists())
        book = [entry["row"] for entry in old.values()]
        table = [list(book[0]), *(list(row.values()) for row in book)]
        outputs.write(f"history/{run}-{BOOKS[0]}", csv_bytes(table))
        outputs.write(f"history/{run}-{CHANGES}", csv_bytes(rows))
