"""All that a student can be told is wrong, by id; and the mistakes' examples as cases."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from exercises.faults import Fault
from grader.assignment import MADE_UP, Case
from grader.messages import Message, codes
from grader.problems import read_problem
from reference.algorithms import Algorithm
from reference.check.flaws import Flaw
from reference.mistakes import MISTAKES, Mistake
from reference.mistakes.facts import FACTS
from reference.mistakes.model import Diagnosis


class Slip(Diagnosis):
    """A beginner's slip, which is reported as the fault `faults:slip-NAME`."""

    def _words(self, part: str) -> Message:
        return Message(f"slips:{self.id.removeprefix('slip-')}.{part}")


class Flawed(Diagnosis):
    """What is wrong with a heuristic, a formulation or a plain function."""

    def _words(self, part: str) -> Message:
        return Message(f"kinds:{self.id}.{part}")


@cache
def diagnoses() -> dict[str, Diagnosis]:
    slips = [name for name in codes("faults") if name.startswith("slip-")]
    flaws = {flaw.id: Flawed(flaw.id) for flaw in Flaw}
    return {**MISTAKES, **FACTS, **flaws, **{name: Slip(name) for name in slips}}


def slip_of(fault: Fault) -> Diagnosis | None:
    """The code comes from the student's process, so only a known one becomes an id."""
    return diagnoses().get(f"slip-{fault.slip}") if fault.slip else None


@cache
def catalogue_case(mistake: Mistake, algorithm: Algorithm) -> Case:
    form = mistake.forms[algorithm.id]
    problem = read_problem(f"{algorithm.kind}:{form.example}", Path())
    return Case(MADE_UP, problem, form.limit if algorithm.is_bounded else None)
