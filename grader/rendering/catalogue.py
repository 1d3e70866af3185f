"""The known mistakes as reading matter: `grade explain`, and the manual's page."""

from __future__ import annotations

from dataclasses import replace

from grader.assignment import Exercise
from grader.authoring.simulation import SMALL_STEPS, attempt_by
from grader.grading.catalogue import catalogue_case
from grader.grading.examples import example_of
from grader.rendering.reports.text import example_blocks
from grader.rendering.terminal import paragraph, table
from reference.algorithms import procedures
from reference.algorithms.cs188 import EVERY_ALGORITHM
from reference.mistakes import MISTAKES, Mistake

INTRODUCTION = """\
# The mistakes

A mistake is named only when it accounts for everything the code did in every case. Where none
does, you get the first difference alone. `grade explain ID` shows an example pass by pass.

In the examples `S-B 3` is an edge from S to B of cost 3 (1 if none is given), S is the start and
G the goal. This page is the output of `grade explain --markdown`."""


def index_text() -> str:
    rows = [[mistake.id, mistake.title] for mistake in MISTAKES.values()]
    return table(["id", "mistake"], rows)


def entry_text(mistake: Mistake) -> str:
    name, form = next(iter(mistake.forms.items()))
    algorithm = EVERY_ALGORITHM[name]
    exercise = Exercise(name, algorithm, algorithm.rules, f"{name}.py", name)
    right = procedures(algorithm, algorithm.rules)[0]
    case = catalogue_case(mistake, algorithm)
    attempt = attempt_by(replace(right, **form.ways[0]), exercise, case, SMALL_STEPS)
    return "\n\n".join(
        [
            paragraph(f"{mistake.title} ({mistake.id}; {', '.join(mistake.forms)})"),
            paragraph(mistake.explanation, "  "),
            *example_blocks(example_of(exercise, right, case, attempt)),
            paragraph(mistake.question, "  "),
        ]
    )


def manual_page() -> str:
    sections = [INTRODUCTION]
    for mistake in MISTAKES.values():
        name, form = next(iter(mistake.forms.items()))
        limit = f", limit {form.limit}" * EVERY_ALGORITHM[name].is_bounded
        sections += [
            f"## {mistake.id}",
            f"**{mistake.title}** ({', '.join(mistake.forms)}). {mistake.explanation} "
            f"*{mistake.question}* Example: `{form.example}`{limit}.",
        ]
    return "\n\n".join(sections)
