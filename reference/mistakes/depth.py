"""Mistakes of depth-first search and its limit."""

from __future__ import annotations

from collections.abc import Callable

from reference.mistakes.loop import all_reached, never
from reference.mistakes.model import Form, Mistake, rare
from reference.search import repeats
from reference.search.engine import Node, Search
from reference.search.rules import Repeats

Cut = Callable[[Search, Node], bool]


def limit_off_by(levels: int) -> Cut:
    return lambda search, node: search.limit is not None and node.depth >= search.limit + levels


def exactly_one_short(search: Search, node: Node) -> bool:
    return node.depth + 1 == search.limit


def depth_stays_zero(search: Search, node: Node) -> bool:
    return search.limit == 0


def cost_at_limit(search: Search, node: Node) -> bool:
    return search.limit is not None and node.g >= search.limit


def none_at_limit(search: Search, parent: Node, state: str, g: float) -> bool:
    is_inside = search.limit is None or parent.depth + 1 < search.limit
    return is_inside and repeats.skip_own_path(search, parent, state, g)


def counting_passes(head_start: int) -> Cut:
    """The counter goes up once a pass, before or after it is looked at."""

    def cut(search: Search, node: Node) -> bool:
        passes = len(search.taken) if node.left is None else node.left - 1
        return search.limit is not None and passes + head_start >= search.limit

    return cut


def give_up(search: Search, node: Node) -> None:
    if not node.expanded and not search.is_over:
        search.end()


MISTAKES = (
    Mistake(
        "limit-too-deep",
        {"dfs": Form("S-A, A-G", ({"cut": limit_off_by(1)},), limit=1)},
    ),
    Mistake(
        "limit-too-shallow",
        {
            "dfs": Form(
                "S-A, A-G",
                ({"cut": limit_off_by(-1)},),
                ({"cut": exactly_one_short}, {"admit": none_at_limit}),
                limit=2,
            )
        },
    ),
    Mistake(
        "limit-ignored",
        {"dfs": Form("S-A, A-B, B-G", ({"cut": never},), ({"cut": depth_stays_zero},), limit=1)},
    ),
    Mistake(
        "limit-on-cost",
        {"dfs": rare("S-A 3, A-G", {"cut": cost_at_limit}, limit=2)},
    ),
    Mistake(
        "stops-at-limit",
        {"dfs": Form("S-A, S-B, A-C, B-D", ({"after_pass": give_up},), limit=2)},
    ),
    Mistake(
        "depth-counter",
        {
            "dfs": Form(
                "S-A, S-B",
                ({"cut": counting_passes(0)},),
                (
                    {"cut": counting_passes(1)},
                    {"cut": counting_passes(-1)},
                    *({"cut": counting_passes(n), "after_pass": give_up} for n in (0, 1, -1)),
                ),
                limit=2,
            )
        },
    ),
    Mistake(
        "closed-blocks-shallower",
        {
            "dfs": Form(
                "S-A, S-B, S-C, A-B, C-B, B-D, D-G",
                (
                    {"admit": repeats.newest_wins},
                    {"admit": repeats.skip_expanded, "after_pass": repeats.drop_twins},
                    {"admit": repeats.skip_closed},
                ),
                ({"admit": repeats.skip_expanded},),
            )
        },
        applies=lambda rules: rules.repeats is not Repeats.ONCE,
    ),
    Mistake(
        "marks-on-push",
        {
            "dfs": Form(
                "S-A, S-B, A-B, B-A",
                ({"admit": repeats.first_wins},),
                ({"admit": repeats.first_wins, "shown_closed": all_reached},),
            )
        },
    ),
)
