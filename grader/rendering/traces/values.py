"""Which of g, h and f a search shows beside its nodes, and their values."""

from __future__ import annotations

from collections.abc import Mapping

from grader.traces.model import Trace
from reference.check.difference import cost_text
from reference.check.run import Entry, entry_of
from reference.search.engine import Node
from reference.search.ranks import by_depth, deepest_first


def value_names(trace: Trace) -> str:
    """One letter for each."""
    return "ghf" if trace.algorithm.is_informed else "g" * trace.search.procedure.costs


def values_of(trace: Trace, node: Node) -> dict[str, str]:
    values = {"g": node.g}
    if trace.algorithm.is_informed:
        h = trace.search.space.heuristic(node.state)
        # f is what orders OPEN. Where depth does that, f is what the search is bounded by.
        is_by_depth = trace.search.procedure.rank in (by_depth, deepest_first)
        values |= {"h": h, "f": node.g + h if is_by_depth else node.key[0]}
    return {name: cost_text(values[name]) for name in value_names(trace)}


def values_by_entry(trace: Trace, last: int) -> dict[Entry, dict[str, str]]:
    """For the rows of OPEN up to that pass."""
    nodes = (node for node in trace.search.nodes if node.born <= last)
    return {entry_of(trace.search, node): values_of(trace, node) for node in nodes}


def equations(values: Mapping[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]
