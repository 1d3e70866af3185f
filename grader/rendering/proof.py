"""What proving an assignment found: the verdict, and the table of mistakes against cases."""

from __future__ import annotations

from collections.abc import Sequence

from grader.authoring.kind_proof import KindProof, KindRow
from grader.authoring.proof import Proof, Row
from grader.authoring.survivors import MutantCount
from grader.kinds.model import Case
from grader.messages import say
from grader.terminal import paragraph, table

COLUMNS = 36


def render(proofs: Sequence[Proof | KindProof], matrix: bool = False) -> str:
    blocks = []
    if matrix:
        blocks += [block for proof in proofs for block in _blocks(proof)]
        blocks.append(paragraph(say("proof-table:key")))
    summaries = [paragraph(text, hanging="  ") for proof in proofs for text in _summaries(proof)]
    remarks = [
        paragraph(say(code, exercise=proof.exercise.id, cause=text), hanging="  ")
        for proof in proofs
        for code, texts in (
            ("proof-table:failure", proof.failures),
            ("proof-table:warning", proof.warnings),
        )
        for text in texts
    ]
    parts = [*blocks, "\n".join(summaries), "\n".join(remarks), paragraph(_verdict(proofs))]
    return "\n\n".join(filter(None, parts))


def _verdict(proofs: Sequence[Proof | KindProof]) -> str:
    if failures := sum(len(proof.failures) for proof in proofs):
        return say("proof-table:not-proven", count=failures)
    is_whole = all(row.fewest for proof in proofs for row in proof.rows)
    return say("proof-table:proven" if is_whole else "proof-table:proven-but")


def _summaries(proof: Proof | KindProof) -> list[str]:
    if isinstance(proof, Proof):
        return [_summary(proof, proof.mutants)] if proof.mutants else []
    name, exposed = proof.exercise.id, sum(row.fewest > 0 for row in proof.rows)
    summary = say("kinds:proof.summary", exercise=name, exposed=exposed, mistakes=len(proof.rows))
    return [summary, *(say("general:at", place=name, cause=each) for each in proof.measures)]


def _summary(proof: Proof, mutants: MutantCount) -> str:
    return say(
        "proof-table:summary",
        exercise=proof.exercise.id,
        cases=len(proof.exercise.cases),
        exposed=sum(row.fewest > 0 for row in proof.rows),
        mistakes=len(proof.rows),
        caught=mutants.caught,
        wrong=mutants.caught + mutants.survivors,
    )


def _blocks(proof: Proof | KindProof) -> list[str]:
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


def _marks(row: Row | KindRow, cases: Sequence[Case]) -> str:
    return "".join("X" if c in row.always else "x" if c in row.sometimes else "." for c in cases)
