"""An example's passes as tables for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grader.messages import say
from grader.report import Example
from grader.terminal import table
from reference.check.difference import cost_text, first_few
from reference.check.frames import Frame
from reference.check.run import Entry

INDENT = "  "
ROWS = 5
ENTRIES = 8


def side_by_side(example: Example) -> str:
    """Every pass that the example has, of both runs."""
    seen = {frame.number: frame for frame in example.seen}
    expected = {frame.number: frame for frame in example.expected}
    finding = example.finding
    marked = finding.number if finding and finding.where != "result" else None
    # CLOSED would only repeat the column of taken nodes, unless it is what differs.
    ours = 3 if finding and finding.where == "closed" else 2
    theirs = ours if any(frame.open is not None for frame in example.seen) else 1

    def cells(run: dict[int, Frame], number: int, other: dict[int, Frame]) -> list[str]:
        if number not in run and number != marked:
            return ["", "", ""]
        return _cells(run.get(number), other.get(number) if number == marked else None)

    rows = [
        [
            f"{'> ' if number == marked else ''}{number}",
            *cells(seen, number, expected)[:theirs],
            *cells(expected, number, seen)[:ours],
        ]
        for number in sorted({*seen, *expected} | ({marked} if marked else set()))
    ]
    tables = [say("player:open"), say("player:closed")]
    headers = [say("report:column.pass"), say("lines:yours"), *tables[: theirs - 1]]
    return table([*headers, say("report:expected"), *tables[: ours - 1]], rows, "r", INDENT)


def up_to_difference(example: Example) -> str:
    seen = {frame.number: frame for frame in example.seen}
    expected = {frame.number: frame for frame in example.expected}
    finding = example.finding
    is_marked = finding is not None and finding.where != "result"
    last = finding.number if finding and is_marked else max(seen)
    # Where the code showed no tables, those that the rules give make its passes easier to follow.
    is_unseen = all(frame.open is None for frame in example.seen)
    rows = []
    for number in range(max(min(last, 1), last - ROWS + 1), last + 1):
        theirs, ours = seen.get(number), expected.get(number)
        label = f"{'> ' if is_marked and number == last else ''}{number}"
        if number < last or not is_marked:
            is_lent = is_unseen and theirs and ours and theirs.taken == ours.taken
            rows.append([label, *_cells(ours if is_lent else theirs)])
            continue
        cells = _cells(theirs, ours)
        rows.append([label, *([cells[0], "", ""] if is_unseen else cells)])
        rows.append([say("report:expected"), *_cells(ours, theirs)])
    columns = ("pass", "taken", "open-by-rules" if is_unseen else "open", "closed")
    return table([say(f"report:column.{name}") for name in columns], rows, "r", INDENT)


def taken_text(frame: Frame) -> str:
    first, others = frame.taken or "", frame.also_taken
    return say("lines:then", first=first, others=first_few(others)) if others else first


def _cells(frame: Frame | None, other: Frame | None = None) -> list[str]:
    if frame is None:
        return [say("report:stop"), "", ""]
    if frame.open is None or frame.closed is None:
        return [taken_text(frame), say("report:not-shown"), ""]
    # Parents are given for the states that set the two tables apart.
    odd: set[str] = set()
    if other is not None and other.open is not None:
        these, those = Counter(frame.open), Counter(other.open)
        odd = {entry.state for entry in (these - those) + (those - these)}
    entries = [_entry(entry, entry.state in odd) for entry in frame.open]
    closed = _some(frame.closed[::-1], frame.more_closed)[::-1]
    return [taken_text(frame), " ".join(_some(entries, frame.more_open)) or "-", " ".join(closed)]


def _entry(entry: Entry, with_parent: bool) -> str:
    facts = [] if entry.g is None else [cost_text(entry.g)]
    if with_parent:
        facts.append(
            say("report:no-parent")
            if entry.parent is None
            else say("report:from", parent=entry.parent)
        )
    return f"{entry.state}({', '.join(facts)})" if facts else entry.state


def _some(texts: Sequence[str], more: int) -> list[str]:
    more += len(texts[ENTRIES:])
    return [*(text[:60] for text in texts[:ENTRIES]), *([f"+{more}"] if more else [])]
