"""The catalogue of known mistakes. Where several fit a submission, the earlier is named."""

from __future__ import annotations

from reference.algorithms import Algorithm
from reference.mistakes import breadth, cost, depth, loop
from reference.mistakes.model import Form, Mistake
from reference.rules import Rules

__all__ = ["MISTAKES", "Form", "Mistake", "mistakes_of"]

MISTAKES = {
    mistake.id: mistake for module in (loop, breadth, depth, cost) for mistake in module.MISTAKES
}


def mistakes_of(algorithm: Algorithm, rules: Rules) -> list[Mistake]:
    """Those that can be made in this algorithm, and are mistakes under these rules."""
    return [m for m in MISTAKES.values() if algorithm.id in m.forms and m.applies(rules)]
