"""The rules in words. A stub lists these sentences, and a difference quotes the one broken."""

from __future__ import annotations

from enum import Enum

from reference.algorithms import Algorithm, deepest_first
from reference.search.rules import GoalTest, Repeats, Rules, Ties


class Topic(Enum):
    START = "start"
    FAIL = "fail"
    TRACE = "trace"
    TAKE = "take"
    GOAL = "goal"
    LIMIT = "limit"
    EXPAND = "expand"
    REPEATS = "repeats"
    CLOSED = "closed"
    RESULT = "result"


GOAL_TESTS = {
    GoalTest.GENERATED: "If one of the children is a goal, return it.",
    GoalTest.TAKEN: "If the node taken is a goal, return it without expanding it.",
    None: "Return a goal, either when it is generated or when it is taken: always the same way.",
}

REPEATS = {
    Repeats.NONE: "No child is dropped, even if its state has been met before.",
    Repeats.PARENT: "Skip a child that steps back to the node's parent; keep all others.",
    Repeats.PATH: "Skip a child whose state lies on its own path from the start; keep all others.",
    Repeats.ONCE: "A state is expanded only once.",
    Repeats.REOPEN: "A state is expanded again only when it is reached by a shallower path.",
}

REPEATS_BY_COST = {
    **REPEATS,
    Repeats.ONCE: "A state is expanded only once, by its cheapest path.",
    Repeats.REOPEN: (
        "A state waits by its cheapest known path, and returns to OPEN from CLOSED when a "
        "cheaper one is found."
    ),
}

ONCE_BY_DEPTH = (
    "A state is expanded only once. A child whose state is in CLOSED is a repeat; one whose state "
    "only waits in OPEN still joins the front, and the older entry is then the repeat."
)

TIES = {
    Ties.GOAL_FIRST: "a goal if there is one, otherwise any",
    Ties.EARLIEST: "the one generated first",
    Ties.LATEST: "the one generated last",
    Ties.NAME: "the one whose state sorts first as text",
    Ties.ANY: "any",
}


def sentences(algorithm: Algorithm, rules: Rules) -> dict[Topic, str]:
    costs = algorithm.has_costs
    among = f"; among equals, {TIES[rules.ties]}" if len(algorithm.tie_rules) > 1 else ""
    goal_test = rules.goal_test or (None if algorithm.goal_tests[1:] else algorithm.goal_tests[0])
    ways = REPEATS_BY_COST if costs else REPEATS
    if algorithm.rank is deepest_first:
        ways = {**ways, Repeats.ONCE: ONCE_BY_DEPTH}
    choices = [f"({'abcde'[i]}) {ways[value]}" for i, value in enumerate(algorithm.sound_repeats)]
    free = f"Keep to one of these in every case. {' '.join(choices)}"
    on_repeats = ways[rules.repeats] if rules.repeats else free
    usual = {
        Topic.START: f"Put the start into OPEN{' with g = 0' * costs}. If it is a goal, return it.",
        Topic.FAIL: "If OPEN is empty, return None; until then, go on.",
        Topic.TRACE: "Call trace(open, closed) at the top of each pass.",
        Topic.TAKE: f"Move {algorithm.takes} from OPEN to CLOSED{among}.",
        Topic.GOAL: GOAL_TESTS[goal_test],
        Topic.LIMIT: "A node is expanded unless it is at the limit. The start has depth 0.",
        Topic.EXPAND: f"Expand the node: {algorithm.joins}. Each points back to the node.",
        Topic.REPEATS: on_repeats,
        Topic.CLOSED: "CLOSED holds the nodes taken from OPEN, and no others.",
        Topic.RESULT: f"The result is {algorithm.promise.value}.",
    }
    return usual | {Topic(topic): sentence for topic, sentence in algorithm.words.items()}


def steps(algorithm: Algorithm, rules: Rules) -> list[str]:
    """The numbered steps of a stub."""
    text = sentences(algorithm, rules)
    opening = "If OPEN is empty, return None. Otherwise call trace(open, closed)."
    if Topic.FAIL.value in algorithm.words:
        opening = f"{text[Topic.FAIL]} Call trace(open, closed)."
    top = f"{opening} {text[Topic.TAKE]}"
    has_limit = algorithm.is_bounded or Topic.LIMIT.value in algorithm.words
    middle = [text[Topic.LIMIT]] * has_limit + [text[Topic.EXPAND]]
    goal = [text[Topic.GOAL]]
    is_early = text[Topic.GOAL] == GOAL_TESTS[GoalTest.TAKEN]
    return [
        text[Topic.START],
        top,
        *(goal + middle if is_early else middle + goal),
        "Go to step 2.",
    ]
