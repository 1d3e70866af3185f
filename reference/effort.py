"""How much work a right solution may need on a question."""

from __future__ import annotations

from reference.algorithms import Algorithm, procedures
from reference.engine import Search
from reference.rules import Rules, Ties
from reference.space import Question, Space

MOST_PASSES = 1_000_000
MOST_PASSES_OF_VARIANTS = 20_000


class _Goalless:
    def __init__(self, space: Space) -> None:
        self.start = space.start
        self.successors = space.successors
        self.heuristic = space.heuristic

    def is_goal(self, state: str) -> bool:
        return False


def effort(algorithm: Algorithm, rules: Rules, question: Question) -> int | None:
    """The most nodes that a legal run generates, or None if the canonical one does not end."""
    if rules.ties is Ties.ANY and not algorithm.parts.get("costs"):
        # With siblings in any order, the goal may be the very last thing found.
        question = Question(_Goalless(question.space), question.limit)
    canonical, *variants = procedures(algorithm, rules)
    search = Search(canonical, question).run(MOST_PASSES)
    if not search.is_over:
        return None
    others = (Search(variant, question).run(MOST_PASSES_OF_VARIANTS) for variant in variants)
    return max([search.generated, *(other.generated for other in others if other.is_over)])
