"""Compares the OPEN and CLOSED that a run shows with the engine's."""

from __future__ import annotations

from collections import defaultdict

from reference.algorithms.statement import Topic
from reference.check.difference import UNSTATED, Difference, entry_text, some
from reference.check.run import Entry, Tables, closed_of, entry_of
from reference.search.engine import Node, Search, due, same_cost


def match_open(search: Search, tables: Tables) -> tuple[list[Node], list[Entry]]:
    """The waiting nodes that are not shown, soonest first, and the rows that stand for none."""
    # Nearly every row is exactly a state's only entry. Those are paired off first, and quickly.
    costs, links = search.procedure.costs, search.procedure.links
    unpaired = search.open.copy()
    rows: dict[str, list[Entry]] = defaultdict(list)
    for row in tables.open:
        nodes = unpaired.get(row[0], ())  # type: ignore[arg-type]
        if len(nodes) == 1 and links:
            node = nodes[0]
            if node.parent and row[1] == node.parent.state and (not costs or row[2] == node.g):
                del unpaired[node.state]
                continue
        entry = Entry._make(row)
        rows[entry.state].append(entry)
    missing = []
    for state, nodes in unpaired.items():
        shown = rows[state]
        # Among look-alikes the one due soonest is the one that has gone.
        for node in nodes if len(nodes) == 1 else sorted(nodes, key=due, reverse=True):
            for index, entry in enumerate(shown):
                if _stands_for(search, entry, node):
                    del shown[index]
                    break
            else:
                missing.append(node)
    return sorted(missing, key=due), [entry for shown in rows.values() for entry in shown]


def compare(
    search: Search, tables: Tables, missing: list[Node], extra: list[Entry]
) -> Difference | None:
    """Given the outcome of `match_open`. Superseded entries may stay in OPEN or go."""
    number = len(search.taken)
    if missing:
        return _absence(search, tables, missing[0], extra)
    for entry in extra:
        if not _was_generated(search, entry):
            topic = Topic.EXPAND if number else Topic.START
            seen = f"OPEN holds {entry_text(entry)}"
            return Difference(number, topic, "open", "no such entry", seen, entry.state)
    expected, shown = set(closed_of(search)), set(tables.closed)
    # A reopened state may leave CLOSED or stay, and so may those of an earlier round.
    if lacking := sorted(expected - shown - (search.open.keys() & search.closed.keys())):
        wanted = f"CLOSED holds {some(lacking)}"
        return Difference(number, Topic.CLOSED, "closed", wanted, "it does not", lacking[0])
    if (surplus := shown - expected) and (
        early := sorted(surplus - {node.state for node in search.taken})
    ):
        wanted, seen = f"{some(early)} not in CLOSED", f"CLOSED holds {some(early)}"
        return Difference(number, Topic.CLOSED, "closed", wanted, seen, early[0])
    return None


def _stands_for(search: Search, entry: Entry, node: Node) -> bool:
    if search.procedure.costs and (entry.g is None or not same_cost(entry.g, node.g)):
        return False
    if entry.parent is UNSTATED:
        return True
    if entry.parent == (node.parent.state if node.parent and search.procedure.links else None):
        return True
    # Of two tied entries for one state, either may be the one that was taken.
    twin = search.closed.get(entry.state) if search.procedure.costs else None
    is_tied = twin is not None and same_cost(twin.g, node.g)
    is_equal = is_tied or (entry.state, entry.parent) in search.equal_parents
    return is_equal and _was_generated(search, entry)


def _was_generated(search: Search, entry: Entry) -> bool:
    if entry.parent is UNSTATED:
        known = search.open.get(entry.state, [search.closed.get(entry.state)])[0]
        return known is not None and (entry.g is None or entry.g > known.g * (1 - 1e-12))
    if entry.parent is None:
        is_known = entry.state in search.closed or entry.state in search.open
        return not search.procedure.links and is_known
    if (parent := search.closed.get(entry.parent)) is None:
        return False
    # Once a state has been taken twice, an entry may stem from either time.
    is_retaken = search.is_rewired or len(search.closed) < len(search.taken)
    any_g = not search.procedure.costs or is_retaken
    return any(
        any_g or (entry.g is not None and same_cost(entry.g, search.g_of(parent, move)))
        for move in search.space.successors(parent.state)
        if move[0] == entry.state
    )


def _absence(search: Search, tables: Tables, node: Node, extra: list[Entry]) -> Difference:
    number, state = len(search.taken), node.state
    if state in tables.closed and state not in search.closed and node.born < number:
        if not search.may_take(node):
            return wrong_choice(search, state)
        if not search.is_silent(node):
            return unexpanded(search, state)
    if not number and not tables.open:
        seen = "it is empty, as if the node were taken before the call, or the two were swapped"
        return Difference(0, Topic.TRACE, "open", f"OPEN holds {state}", seen, state)
    wanted = f"OPEN holds {entry_text(entry_of(search, node))}"
    instead = [entry_text(entry) for entry in extra if entry.state == state]
    is_repeat = any(other.state == state and other is not node for other in search.nodes)
    topic = Topic.REPEATS if is_repeat or (instead and node.born < number) else Topic.EXPAND
    seen = f"it holds {some(instead)}" if instead else "it does not"
    return Difference(number, topic if number else Topic.START, "open", wanted, seen, state)


def unexpanded(search: Search, state: str) -> Difference:
    topic = Topic.EXPAND if search.limit is None else Topic.LIMIT
    seen = f"{state} is taken but not expanded"
    return Difference(len(search.taken) + 1, topic, "taken", f"expand {state}", seen, state)


def choices_text(search: Search) -> str:
    return some((node.state for node in search.waiting() if search.may_take(node)), " or ")


def wrong_choice(search: Search, state: str) -> Difference:
    wanted = f"take {choices_text(search)}"
    return Difference(
        len(search.taken) + 1, Topic.TAKE, "taken", wanted, f"{state} is taken", state
    )
