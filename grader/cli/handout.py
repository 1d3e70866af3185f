"""`grade handout`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.authoring.loading import load_assignment
from grader.cli.options import AssignmentArgument, AssignmentOption, NotebookOption, SourceOption
from grader.errors import Refusal
from grader.messages import say, titled
from grader.terminal import paragraph


def handout(
    name: AssignmentArgument = None,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR_OR_ZIP", help=say("handout:help.out"))
    ] = Path("handout"),
    source: SourceOption = None,
    assignment: AssignmentOption = None,
    notebook: NotebookOption = False,
) -> None:
    from grader.assignment.writing import hidden_cases
    from grader.authoring.proof import unfair_cases
    from grader.distribute.handout import handout_files
    from grader.distribute.packing import save
    from grader.kinds.search import SearchExercise

    chosen = load_assignment(name or assignment).as_spoken()
    for exercise in chosen.of_kind(SearchExercise):
        if unfair := unfair_cases(exercise):
            raise Refusal("proof:no-handout", exercise=exercise.id, cause=unfair[0])
    cases, hidden = sum(len(e.budgets) for e in chosen.exercises), len(hidden_cases(chosen))
    save(handout_files(chosen, source, notebook), out)
    counts = say("handout:counts", public=cases - hidden, hidden=hidden + chosen.withheld)
    print(paragraph(say("handout:wrote", out=out, title=titled(chosen.title))), counts, sep="\n")
