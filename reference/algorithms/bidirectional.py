"""Bidirectional breadth-first and uniform-cost search.

1. If the start is a goal, return it. Put it into the forward OPEN, and the goals into the backward.
2. If either OPEN is empty, stop.
3. Breadth first: take the nodes of a whole layer, of each half in turn. Uniform cost: take a node
   of least g from either half.
4. Expand it, by successors or by predecessors. A state that both halves have reached is a meeting.
5. Breadth first: stop at the first meeting. Uniform cost: stop when the least g of one OPEN plus
   that of the other is no less than the cost of the best meeting. Otherwise go to step 2.
6. Return the path through the best meeting, or fail if there is none.

Code that stops a little later than it might is right too.
"""

from dataclasses import replace

from reference.algorithms.model import Algorithm, Promise, Swap
from reference.search import meeting, repeats
from reference.search.meeting import Stop
from reference.search.ranks import by_cost
from reference.search.rules import GoalTest, Repeats, Rules, Shown, Ties

FIRST_MEETING, PROVEN = Stop(meeting.has_met), Stop(meeting.is_proven)
PAST_HALFWAY, PAST_BEST = Stop(meeting.has_passed_halfway), Stop(meeting.has_passed_the_best)
PARTS: Swap = {"on_start": meeting.start_from_goals, "tests_goals": False, "shows": Shown.NOTHING}
WORDS = {"second": "halves", **dict.fromkeys(("start", "fail", "expand"), "two-way")}

BIDIRECTIONAL_BFS = Algorithm(
    id="bidirectional-bfs",
    rank=meeting.forward_layer_first,
    inputs=("predecessors",),
    parts={**PARTS, "after_pass": FIRST_MEETING},
    promise=Promise.FEWEST_STEPS,
    rules=Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.ANY),
    habits={
        Repeats.ONCE: tuple(
            {"admit": repeats.first_wins, "rank": rank, **ending}
            for rank in (meeting.forward_layer_first, meeting.backward_layer_first)
            for ending in (
                {"after_pass": FIRST_MEETING},
                {"after_pass": PAST_HALFWAY, "may_end": FIRST_MEETING},
            )
        )
    },
    goal_tests=(GoalTest.TAKEN,),
    sound_repeats=(Repeats.ONCE,),
    tie_rules=(Ties.ANY,),
    words={
        **WORDS,
        **dict.fromkeys(("take", "goal"), "layers"),
        "takes": "shallowest",
        "joins": "back",
        "repeats.once": "two-way",
    },
    worked="S-A, S-B, A-C, B-D, C-E, D-G, E-G",
)

BIDIRECTIONAL_UCS = replace(
    BIDIRECTIONAL_BFS,
    id="bidirectional-ucs",
    rank=by_cost,
    parts={**PARTS, "costs": True, "after_pass": PROVEN},
    promise=Promise.LEAST_COST,
    habits={
        Repeats.ONCE: (
            {"admit": repeats.cheapest},
            {
                "admit": repeats.cheapest,
                "after_pass": PAST_BEST,
                "may_end": PROVEN,
            },
        )
    },
    words={
        **WORDS,
        **dict.fromkeys(("take", "goal", "repeats.once"), "two-way-by-cost"),
        "takes": "least-g",
        "joins": "with-g",
    },
    worked="S-M 4, M-G 4, S-A 2, A-B 3, B-G 2",
)
