"""The catalogue of known mistakes. Where several fit a submission, the earlier is named."""

from __future__ import annotations

from reference.algorithms import Algorithm, conventions
from reference.mistakes import (
    bounding,
    breadth,
    cost,
    deepening,
    depth,
    informed,
    labels,
    listing,
    loop,
    two_way,
)
from reference.mistakes.model import Form, Mistake
from reference.mistakes.shared import with_shared
from reference.search.rules import Rules

__all__ = ["MISTAKES", "Form", "Mistake", "mistakes_of"]

_MODULES = (loop, breadth, deepening, depth, informed, cost, labels, listing, bounding, two_way)
MISTAKES = with_shared(mistake for module in _MODULES for mistake in module.MISTAKES)


def mistakes_of(algorithm: Algorithm, rules: Rules) -> list[Mistake]:
    """Those that can be made in this algorithm, and are mistakes under these rules."""
    fixed = conventions(algorithm, rules)
    return [
        mistake
        for mistake in MISTAKES.values()
        if algorithm.id in mistake.forms
        and (mistake.applies(rules) or all(map(mistake.applies, fixed)))
    ]
