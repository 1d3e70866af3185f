"""Mistakes of bidirectional search: when it stops, and how it joins its halves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exercises.problems.backward import BACK
from reference.algorithms import Swap
from reference.algorithms.bidirectional import FIRST_MEETING, PAST_BEST, PAST_HALFWAY, PROVEN
from reference.mistakes.model import Form, Mistake
from reference.search import meeting
from reference.search.engine import Node, Search
from reference.search.meeting import Halves, Meeting, Stop

STOPS = {
    "bidirectional-bfs": (FIRST_MEETING, PAST_HALFWAY),
    "bidirectional-ucs": (PROVEN, PAST_BEST),
}
ONE_GOAL: Swap = {"on_start": partial(meeting.start_from_goals, most=1)}
FORWARD_MEETS: Swap = {
    "on_start": partial(meeting.start_from_goals, may_meet=lambda n: not meeting.is_backward(n))
}


def by_turns(search: Search, node: Node) -> float:
    """One node of each half in turn, each half in the order in which it was generated."""
    turns, counts = search.notes.setdefault("turns", ({}, [0, 0]))
    if node not in turns:
        half = meeting.is_backward(node)
        turns[node] = 2 * counts[half] + half
        counts[half] += 1
    return float(turns[node])


def every_meeting(halves: Halves) -> list[Meeting]:
    return halves.meetings


def closed_in_both(halves: Halves) -> list[Meeting]:
    """The state to be taken next, if the other half has closed it."""
    search = halves.search
    node = search.first()
    if node is None:
        return []
    state = node.state.removeprefix(BACK)
    if meeting.is_backward(node):
        return [(search.closed[state], node)] if state in search.closed else []
    return [(node, search.closed[BACK + state])] if BACK + state in search.closed else []


def meeting_twice(ahead: Node, behind: Node) -> Node:
    again = Node(ahead.state, ahead, ahead.g, None, 0, ahead.number, ahead.born)
    return meeting.joined(again, behind)


def joining(example: str, join: Callable[[Node, Node], Node]) -> dict[str, Form]:
    """It is also recognised in code that stops later than it might."""
    return {
        name: Form(
            example,
            (stopping(replace(first, join=join)),),
            ({"after_pass": replace(last, join=join), "may_end": replace(first, join=join)},),
        )
        for name, (first, last) in STOPS.items()
    }


def stopping(stop: Stop) -> Swap:
    return {"after_pass": stop, "may_end": None}


MISTAKES = (
    Mistake(
        "first-meeting",
        {
            "bidirectional-ucs": Form(
                "S-M 4, M-G 4, S-A 2, A-B 3, B-G 2",
                (stopping(Stop(meeting.has_met, every_meeting)),),
                (stopping(Stop(lambda halves: bool(closed_in_both(halves)), closed_in_both)),),
            )
        },
    ),
    Mistake(
        "turns-by-node",
        {
            "bidirectional-bfs": Form(
                "S-A, S-B, C-G, D-G, A-M, M-C, B-D",
                ({"rank": by_turns, **stopping(Stop(meeting.has_met, every_meeting))},),
            )
        },
    ),
    Mistake(
        "one-half-meets",
        {"bidirectional-ucs": Form("S-A 6, S-C 5, A-B, C-B 5, B-G", (FORWARD_MEETS,))},
    ),
    Mistake("half-a-path", joining("S-A, A-B, B-G", lambda ahead, behind: ahead)),
    Mistake("meeting-twice", joining("S-A, A-G", meeting_twice)),
    Mistake(
        "one-goal-only",
        dict.fromkeys(
            STOPS,
            Form(
                "S-A, A-B, B-C, C-X, S-Y; goal X Y",
                (ONE_GOAL,),
                ({**ONE_GOAL, "tests_start": False},),
            ),
        ),
    ),
)
