"""The table of mistakes against cases."""

from __future__ import annotations

from collections.abc import Sequence

from grader.assignment import Case
from grader.authoring.proof import Proof, Row
from grader.rendering.terminal import paragraph, table

COLUMNS = 36
KEY = (
    "X: the case exposes the mistake however it is written. x: only some ways, or some orders of "
    "ties. The score is the most that a solution with that mistake can get."
)


def render(proofs: Sequence[Proof]) -> str:
    blocks = [block for proof in proofs for block in _blocks(proof)] + [paragraph(KEY)]
    remarks = [
        paragraph(f"{kind} {proof.exercise.id}: {text}", hanging="  ")
        for proof in proofs
        for kind, texts in (("FAIL", proof.failures), ("weak", proof.warnings))
        for text in texts
    ]
    if not any(proof.failures for proof in proofs):
        remarks.append("Proven: every known mistake loses points, and no right variant does.")
    return "\n\n".join([*blocks, "\n".join(remarks)])


def _blocks(proof: Proof) -> list[str]:
    exercise = proof.exercise
    blocks = [f"{exercise.id}: {len(exercise.cases)} cases, {exercise.points:g} points"]
    for first in range(0, len(exercise.cases) if proof.rows else 0, COLUMNS):
        cases = exercise.cases[first : first + COLUMNS]
        numbers = range(first + 1, first + len(cases) + 1)
        rows = [
            [row.mistake.id, f"{row.best_score:.2f}", row.fewest, _marks(row, cases)]
            for row in proof.rows
        ]
        ruler = "".join(str(number % 10) for number in numbers)
        names = ", ".join(f"{n} {case.name}" for n, case in zip(numbers, cases, strict=True))
        blocks += [table(["mistake", "score", "cases", ruler], rows, "lrr"), paragraph(names)]
    return blocks


def _marks(row: Row, cases: Sequence[Case]) -> str:
    return "".join("X" if c in row.always else "x" if c in row.sometimes else "." for c in cases)
