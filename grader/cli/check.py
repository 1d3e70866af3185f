"""`grade check`"""

from typing import Annotated

import typer

from grader.authoring.kind_proof import KindProof, prove_kind
from grader.authoring.loading import load_assignment
from grader.authoring.proof import Proof, prove
from grader.classroom.lateness import read_deadline
from grader.cli.options import AssignmentArgument, AssignmentOption
from grader.grading.preflight import try_setup
from grader.kinds.search import SearchExercise
from grader.kinds.values import ValueExercise
from grader.messages import say
from grader.rendering.proof import render
from grader.sandbox.runner import Runner
from grader.terminal import on_screen


def check(
    name: AssignmentArgument = None,
    assignment: AssignmentOption = None,
    matrix: Annotated[bool, typer.Option("--matrix", help=say("proof-table:help"))] = False,
) -> None:
    chosen = load_assignment(name or assignment)
    read_deadline(chosen.deadline)
    proofs: list[Proof | KindProof] = [
        prove(exercise) for exercise in chosen.of_kind(SearchExercise)
    ]
    proofs += map(prove_kind, chosen.of_kind(ValueExercise))
    if all(proof.rows for proof in proofs):  # else a case does not even end
        with Runner() as runner:
            try_setup(chosen, runner)
    with on_screen():
        print(render(proofs, matrix))
    raise typer.Exit(1 if any(proof.failures for proof in proofs) else 0)
