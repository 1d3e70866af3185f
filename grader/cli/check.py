"""`grade check`"""

import typer

from grader.authoring.loading import load_assignment
from grader.authoring.proof import prove
from grader.cli.options import AssignmentArgument, AssignmentOption
from grader.rendering.proof import render


def check(
    name: AssignmentArgument = None,
    assignment: AssignmentOption = None,
) -> None:
    """Prove an assignment: every known mistake loses points, and no right variant does.

    \b
    grade check homework
    grade check blind-search
    """
    proofs = [prove(exercise) for exercise in load_assignment(name or assignment).exercises]
    print(render(proofs))
    raise typer.Exit(1 if any(proof.failures for proof in proofs) else 0)
