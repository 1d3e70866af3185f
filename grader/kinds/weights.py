"""How points are given: the weights of an exercise's parts, and the bands that scores fall in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from grader.errors import Refusal, hint


@dataclass(frozen=True)
class Weights:
    parts: tuple[tuple[str, float], ...]
    """Each part's name and weight. A verdict has an attribute of each name."""

    def share(self, verdict: object) -> float:
        earned: float = sum(weight * getattr(verdict, name) for name, weight in self.parts)
        return earned / sum(weight for _, weight in self.parts)


class Method(Enum):
    BANDS = "bands"
    SUM = "sum"
    ALL_OR_NOTHING = "all-or-nothing"


class Gravity(Enum):
    """The gravest thing wrong with a solution, the least grave first."""

    EDGE = "edge"
    PROCESS = "process"
    WRONG_ANSWER = "wrong_answer"
    OTHER_ALGORITHM = "other_algorithm"
    NO_SEARCH = "no_search"


BANDS = {
    Gravity.EDGE: (80, 95),
    Gravity.PROCESS: (70, 95),
    Gravity.WRONG_ANSWER: (0, 70),
    Gravity.OTHER_ALGORITHM: (0, 40),
    Gravity.NO_SEARCH: (0, 10),
}


@dataclass(frozen=True)
class Scoring:
    method: Method
    bands: Mapping[Gravity, tuple[float, float]]
    """The least and the most, in percent."""


DEFAULT_SCORING = Scoring(Method.BANDS, BANDS)


def read_weights(
    usual: Mapping[str, float], shared: Mapping[str, float], own: Mapping[str, float]
) -> Weights:
    """`shared` is the assignment's table, which may also name the parts of other kinds."""
    for name in own.keys() - usual.keys():
        raise Refusal("assignment:not-allowed", key="weights", word=name, hint=hint(name, usual))
    parts = tuple((name, own.get(name, shared.get(name, weight))) for name, weight in usual.items())
    if not any(weight for _, weight in parts):
        raise Refusal("assignment:no-weight")
    return Weights(parts)


def read_scoring(document: Mapping[str, Any], table: Mapping[str, Any]) -> Scoring:
    given = {**document.get("bands", {}), **table.get("bands", {})}
    for name, (least, most) in given.items():
        if least > most:
            raise Refusal("assignment:band-reversed", name=name, least=least, most=most)
    bands = {gravity: tuple(given.get(gravity.value, band)) for gravity, band in BANDS.items()}
    return Scoring(Method(table.get("scoring", document.get("scoring", "bands"))), bands)


def scoring_table(scoring: Scoring) -> dict[str, Any]:
    """What `read_scoring` reads back to this."""
    bands = {key.value: band for key, band in scoring.bands.items() if band != BANDS[key]}
    return {"scoring": scoring.method.value, **({"bands": bands} if bands else {})}
