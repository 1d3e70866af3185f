"""Compares what a plain function returned with what it should have."""

from __future__ import annotations

from collections.abc import Sequence
from math import isclose
from typing import Any, NamedTuple

from exercises.interfaces.kinds.function import DEEPEST
from reference.check.flaws import Counterexample, Flaw, Judgement, Malformed


class Comparison(NamedTuple):
    tolerance: float = 1e-9
    """For a number that is not whole: relative, or absolute near 0."""
    any_order: bool = False
    """Whether the outermost sequence may come in any order, or as a set."""

    def is_equal(self, seen: object, expected: object) -> bool:
        if self.any_order and isinstance(expected, tuple | frozenset):
            return isinstance(seen, tuple | frozenset) and self._match([*seen], [*expected])
        return self._is_same(seen, expected)

    def _is_same(self, seen: Any, expected: Any) -> bool:
        if seen == expected:
            return True
        match seen, expected:
            case (float(), float() | int()) | (int(), float()):
                margin, is_huge = self.tolerance, max(abs(seen), abs(expected)) > 1e308
                return not is_huge and isclose(seen, expected, rel_tol=margin, abs_tol=margin)
            case tuple(), tuple():
                return len(seen) == len(expected) and all(map(self._is_same, seen, expected))
            case frozenset(), frozenset():
                return self._match([*seen], [*expected])
            case dict(), dict():
                return seen.keys() == expected.keys() and all(
                    self._is_same(seen[key], expected[key]) for key in expected
                )
        return False

    def _match(self, seen: list[object], expected: Sequence[object]) -> bool:
        if len(seen) != len(expected):
            return False
        for item in expected:
            places = (place for place, other in enumerate(seen) if self._is_same(other, item))
            if (place := next(places, None)) is None:
                return False
            del seen[place]
        return True


def decoded(value: object, depth: int = 0) -> object:
    """Every sequence is a tuple. An object of the student's own class equals nothing."""
    if depth > DEEPEST:
        raise Malformed
    try:
        match value:
            case None | bool() | str():
                return value
            case list(items):
                return tuple(decoded(item, depth + 1) for item in items)
            case {"int": str(digits)}:
                return int(digits, 16)
            case {"float": str(digits)}:
                return float(digits)
            case {"set": list(items)}:
                return frozenset(decoded(item, depth + 1) for item in items)
            case {"dict": list(pairs)}:
                return {decoded(key, depth + 1): decoded(item, depth + 1) for key, item in pairs}
            case {"other": str()}:
                return object()
    except (TypeError, ValueError):
        raise Malformed from None
    raise Malformed


def judge_value(
    seen: object, text: str, expected: object, written: str, comparison: Comparison
) -> Judgement:
    """`text` and `written` are the two values as their authors would know them."""
    if comparison.is_equal(seen, expected):
        return Judgement({"result": True})
    flaw = Flaw.NO_VALUE if seen is None else Flaw.WRONG_VALUE
    return Judgement({"result": False}, (Counterexample(flaw, "result", written, text),))
