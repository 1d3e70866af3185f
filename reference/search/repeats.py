"""Ways to treat a child whose state has been met before. Each says whether it joins OPEN."""

from __future__ import annotations

from reference.search.engine import Node, Search, same_cost
from reference.search.rules import Ties


def keep_all(search: Search, parent: Node, state: str, g: float) -> bool:
    return True


def skip_parent(search: Search, parent: Node, state: str, g: float) -> bool:
    return parent.parent is None or state != parent.parent.state


def skip_parent_and_self(search: Search, parent: Node, state: str, g: float) -> bool:
    return state != parent.state and skip_parent(search, parent, state, g)


def skip_own_path(search: Search, parent: Node, state: str, g: float) -> bool:
    ancestor = parent if state in search.closed else None
    while ancestor is not None:
        if ancestor.state == state:
            return False
        ancestor = ancestor.parent
    return True


def first_wins(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.closed and state not in search.open


def skip_closed(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.closed


def skip_waiting(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.open


def skip_known_before_pass(search: Search, parent: Node, state: str, g: float) -> bool:
    """The children are sifted all at once, so parallel edges get in twice."""
    waiting = search.open.get(state, ())
    return state not in search.closed and all(old.parent is parent for old in waiting)


def start_again(search: Search, parent: Node, state: str, g: float) -> bool:
    """The start gets in once more, as if it were new."""
    if state == search.space.start and search.closed[state].parent is None:
        return (state not in search.open) or (
            search.procedure.costs and cheapest_reopening(search, parent, state, g)
        )
    return (cheapest if search.procedure.costs else first_wins)(search, parent, state, g)


def skip_expanded(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.closed or not search.closed[state].expanded


def newest_wins(search: Search, parent: Node, state: str, g: float) -> bool:
    """Depth-first, each state once: the deeper entry is taken first, so the older one is spent."""
    if state in search.closed:
        return False
    for old in search.open.get(state, [])[:]:
        if old.parent is parent and search.procedure.ties is not Ties.LATEST:
            return False
        search.drop(old)
    return True


def shallower_than_taken(search: Search, parent: Node, state: str, g: float) -> bool:
    if state in search.closed and search.closed[state].depth <= parent.depth + 1:
        return False
    twins = [old for old in search.open.get(state, ()) if old.parent is parent]
    if twins and search.procedure.ties is Ties.LATEST:
        search.drop(twins.pop())
    return not twins


def shallower_than_generated(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.open and shallower_than_taken(search, parent, state, g)


def cheapest(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.closed and cheapest_reopening(search, parent, state, g)


def cheapest_or_newer(search: Search, parent: Node, state: str, g: float) -> bool:
    """Of two equal paths the later stays, as in a heap that prefers the latest entry."""
    if state in search.open and same_cost(g, search.open[state][0].g):
        search.replace(search.open[state][0])
        return True
    return cheapest(search, parent, state, g)


def cheapest_reopening(search: Search, parent: Node, state: str, g: float) -> bool:
    old = search.open[state][0] if state in search.open else search.closed.get(state)
    if old is None:
        return True
    if same_cost(g, old.g):
        search.equal_parents.add((state, parent.state))
        search.is_blurred |= g != old.g
        return False
    if g < old.g and old.left is None:
        search.replace(old)
    return g < old.g


def cheapest_to_the_last_bit(search: Search, parent: Node, state: str, g: float) -> bool:
    """Code that compares with a plain < reopens a state for a saving that is only rounding."""
    old = search.open[state][0] if state in search.open else search.closed.get(state)
    if old is None or g >= old.g:
        return cheapest_reopening(search, parent, state, g)
    if old.left is None:
        search.replace(old)
    return True


def cheapest_propagating(search: Search, parent: Node, state: str, g: float) -> bool:
    """A state in CLOSED stays there, and hands what it saves down to those it leads to."""
    if state not in search.closed:
        return cheapest_reopening(search, parent, state, g)
    offers: list[tuple[Node, str, str | None, float]] = [(parent, state, None, g - parent.g)]
    for source, target, action, cost in offers:
        total = g if source is parent else source.g + cost
        if not cheapest_reopening(search, source, target, total):
            continue
        if (old := search.closed.get(target)) is None:
            search.add(target, source, total, action, cost)
            continue
        # A new node, since the old one is part of the trace.
        node = search.closed[target] = Node(
            target, source, total, action, cost, old.number, old.born
        )
        node.left, node.expanded, search.is_rewired = old.left, True, True
        offers += [(node, *move) for move in search.space.successors(target)]
    return False


def improves(search: Search, parent: Node, state: str, g: float) -> bool:
    """A cheaper path joins OPEN, and the dearer entry stays there too."""
    return state not in search.closed and all(g < old.g for old in search.open.get(state, ()))


def cheaper_than_waiting(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.open or cheapest_reopening(search, parent, state, g)


def cheaper_than_reached(search: Search, parent: Node, state: str, g: float) -> bool:
    """The cheapest path so far joins OPEN. A dearer entry is stale, but stays and is expanded."""
    search.reached.setdefault(search.space.start, (None, 0))
    return cheaper_than_generated(search, parent, state, g)


def cheaper_than_generated(search: Search, parent: Node, state: str, g: float) -> bool:
    """The same, but the start was never entered as reached."""
    reached = search.reached
    if is_cheaper := state not in reached or g < reached[state][1]:
        reached[state] = parent.state, g
    return is_cheaper


def drop_twins(search: Search, node: Node) -> None:
    """After a pass: other entries for the state just expanded are superseded."""
    if node.expanded:
        for twin in search.open.get(node.state, [])[:]:
            search.drop(twin)
