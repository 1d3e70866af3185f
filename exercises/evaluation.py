"""The evaluation that general graph search is given to order OPEN by."""

from __future__ import annotations


def evaluate(g: float, h: float) -> float:
    """It trusts the estimate too much, so cheaper paths to states in CLOSED really turn up."""
    return g + 3 * h
