"""All that a student can be told is wrong, by id."""

from __future__ import annotations

from functools import cache

from exercises.faults import Fault, Slip
from grader.diagnosis.facts import FACTS
from grader.messages import Message
from reference.check.flaws import Flaw
from reference.mistakes import MISTAKES
from reference.mistakes.model import Diagnosis


class Slipped(Diagnosis):
    """A beginner's slip."""

    def _words(self, part: str) -> Message:
        return Message(f"slips:{self.id.removeprefix('slip-')}.{part}")


class Flawed(Diagnosis):
    """What is wrong with a heuristic, a formulation or a plain function."""

    def _words(self, part: str) -> Message:
        return Message(f"kinds:{self.id}.{part}")


@cache
def diagnoses() -> dict[str, Diagnosis]:
    slips = {f"slip-{slip}": Slipped(f"slip-{slip}") for slip in sorted(Slip)}
    flaws = {flaw.id: Flawed(flaw.id) for flaw in Flaw}
    return {**MISTAKES, **FACTS, **flaws, **slips}


def slip_of(fault: Fault) -> Diagnosis | None:
    return diagnoses()[f"slip-{fault.slip}"] if fault.slip else None
