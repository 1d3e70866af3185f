"""A recorded run as frames: what it took and showed, and nothing that it did not."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from math import inf

from exercises.message import Message
from reference.check.choices import past_goal
from reference.check.difference import Breach
from reference.check.frames import WIDEST, Frame
from reference.check.recorded import missing_call
from reference.check.replay import CheckResult
from reference.check.run import Entry, Event, Run, Tables, Taken

UNKNOWN = "?"
LONGEST = 4000
"""Of a state's text. A record holds it once, and every row of every frame may show it."""


def as_seen(result: CheckResult, run: Run) -> CheckResult:
    """The checker lets code ask for the start's moves before its loop, as if to print them.

    Where the code went on from them instead, that was its first pass, and the first wrong one.
    """
    search, legal = result.search, run.events[: result.position]
    if result.difference is None or search.taken or (start := search.space.start) not in legal:
        return result
    ahead = [e for e in run.events[result.position :][:1] if isinstance(e, Tables)]
    if search.goals:
        difference = past_goal(search, start, Message("run:expanded", node=start))
    elif any(row[1] == start for tables in ahead for row in tables.open):
        difference = missing_call(1)
    else:
        return result
    position = legal.index(start)
    shown = dict(enumerate([event for event in legal[:position] if isinstance(event, Tables)][-1:]))
    return replace(result, difference=difference, position=position, shown=shown)


def seen_frames(result: CheckResult, run: Run, first: int, last: int) -> list[Frame]:
    """Up to the difference, passes are numbered as the rules number them."""
    taken: list[str | None] = [None, *(node.state for node in result.search.taken)]
    events, position, difference = run.events, result.position, result.difference
    shown = dict(result.shown)
    # Tables that reveal a wrong pass come after it, and those before them after the last right one.
    if difference and difference.number == len(taken) and 0 < position < len(events):
        before, revealing = events[position - 1 : position + 1]
        if isinstance(before, Tables) and shown.get(len(taken) - 1) is revealing:
            shown[len(taken) - 1] = before
    also = _uncounted(events[: position + 1], shown)
    end = position + 2 * max(0, last - len(taken) + 2)
    for event in events[position:end]:
        number = len(taken) - 1
        if isinstance(event, str):
            taken.append(event)
        elif isinstance(event, Taken):
            taken.append(event.state)
        elif isinstance(event, Tables) and not event.unreadable:
            before = shown.setdefault(number, event)
            # With no expansion since the last tables, a node was taken but not expanded.
            if before is not event:
                taken.append(_gone(before, event) or UNKNOWN)
                shown[number + 1] = event
    if end >= len(events) and (final := _taken_last(result, run, shown.get(len(taken) - 1))):
        taken.append(final)
    shown = _in_order(shown, taken, last)
    return [
        _frame(number, also.get(number) or [taken[number]], shown.get(number))
        for number in range(first, min(last + 1, len(taken)))
    ]


def _uncounted(events: Sequence[Event], shown: dict[int, Tables]) -> dict[int, list[str | None]]:
    """All that the run took, where it made several passes for one that the rules count."""
    calls = [(index, event) for index, event in enumerate(events) if isinstance(event, Tables)]
    numbers = {id(tables): number for number, tables in shown.items()}
    found: dict[int, list[str | None]] = {}
    since: list[str | None] = []
    for (start, before), (stop, after) in pairwise(calls):
        expanded = [event for event in events[start:stop] if isinstance(event, str)]
        if state := (expanded[0] if expanded else _gone(before, after)):
            since.append(state)
        if (number := numbers.get(id(after))) is not None:
            if since[1:] and number - 1 in shown:
                found[number] = since
            since = []
    return found


def _taken_last(result: CheckResult, run: Run, tables: Tables | None) -> str | None:
    """The node of a pass that began with a `trace` call, and ended the run with no expansion."""
    if tables is None or not run.events or run.events[-1] is not tables or run.is_written:
        return None
    difference = result.difference
    if difference and difference.breach is Breach.UNEXPANDED and run.path is None:
        return difference.state if result.position == len(run.events) else None
    is_goal_taken = run.path and result.search.space.is_goal(run.path[-1])
    waiting = {row[0] for row in tables.open}
    return run.path[-1] if run.path and is_goal_taken and run.path[-1] in waiting else None


def _gone(before: Tables, after: Tables) -> str | None:
    """The state that left OPEN. If several did, the one that joined CLOSED."""
    gone = [row.state for row in Counter(before.open) - Counter(after.open)]
    closed = set(after.closed) - set(before.closed)
    return max(gone, key=lambda state: state in closed, default=None)


def _in_order(shown: dict[int, Tables], taken: list[str | None], last: int) -> dict[int, Tables]:
    """A set has no order of its own, so CLOSED is shown in the order in which it was filled."""
    turns = {state: turn for turn, state in reversed(list(enumerate(taken)))}
    joined: dict[tuple[str, int], tuple[int, float]] = {}
    ordered = {}
    for number in sorted(number for number in shown if number <= last):
        copies: dict[str, Iterator[int]] = defaultdict(count)
        held = [(state, next(copies[state])) for state in shown[number].closed]
        joined = {copy: joined.get(copy, (number, turns.get(copy[0], inf))) for copy in held}
        held.sort(key=joined.__getitem__)
        ordered[number] = replace(shown[number], closed=[state for state, _ in held])
    return ordered


def _frame(number: int, taken: list[str | None], tables: Tables | None) -> Frame:
    if tables is None:
        return Frame(number, taken[0], None, None)
    entries = tuple(
        Entry(state[:LONGEST], parent and parent[:LONGEST], g)
        for state, parent, g in tables.open[:WIDEST]
    )
    closed = tuple(tables.closed[-WIDEST:])
    more = len(tables.open) - len(entries), len(tables.closed) - len(closed)
    return Frame(number, taken[0], entries, closed, *more, tuple(filter(None, taken[1:WIDEST])))
