"""The table of mistakes against cases."""

from __future__ import annotations

from collections.abc import Sequence

from grader.assignment import Case
from grader.authoring.proof import Proof, Row
from grader.messages import say
from grader.rendering.terminal import paragraph, table

COLUMNS = 36


def render(proofs: Sequence[Proof]) -> str:
    blocks = [block for proof in proofs for block in _blocks(proof)] + [
        paragraph(say("proof-table:key"))
    ]
    remarks = [
        paragraph(say(code, exercise=proof.exercise.id, cause=text), hanging="  ")
        for proof in proofs
        for code, texts in (
            ("proof-table:failure", proof.failures),
            ("proof-table:warning", proof.warnings),
        )
        for text in texts
    ]
    if not any(proof.failures for proof in proofs):
        remarks.append(say("proof-table:proven"))
    return "\n\n".join([*blocks, "\n".join(remarks)])


def _blocks(proof: Proof) -> list[str]:
    exercise = proof.exercise
    blocks = [
        say(
            "proof-table:exercise",
            exercise=exercise.id,
            cases=len(exercise.cases),
            points=exercise.points,
        )
    ]
    for first in range(0, len(exercise.cases) if proof.rows else 0, COLUMNS):
        cases = exercise.cases[first : first + COLUMNS]
        numbers = range(first + 1, first + len(cases) + 1)
        rows = [
            [row.mistake.id, f"{row.best_score:.2f}", row.fewest, _marks(row, cases)]
            for row in proof.rows
        ]
        ruler = "".join(str(number % 10) for number in numbers)
        names = ", ".join(f"{n} {case.name}" for n, case in zip(numbers, cases, strict=True))
        blocks += [
            table(
                [
                    say("proof-table:mistake"),
                    say("proof-table:score"),
                    say("proof-table:cases"),
                    ruler,
                ],
                rows,
                "lrr",
            ),
            paragraph(names),
        ]
    return blocks


def _marks(row: Row, cases: Sequence[Case]) -> str:
    return "".join("X" if c in row.always else "x" if c in row.sometimes else "." for c in cases)
