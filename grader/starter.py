"""The files that a student starts from. Their instructions come from the assignment's rules."""

from __future__ import annotations

from pathlib import Path
from string import Template
from textwrap import fill, indent

import exercises
from grader.assignment import Assignment, Case, Exercise
from grader.formats.terminal import table
from grader.problems import describe, read_problem
from reference.algorithms import procedures
from reference.difference import entry_text
from reference.engine import Search
from reference.frames import frames
from reference.rules import Repeats
from reference.statement import Topic, sentences, steps

TEMPLATES = Path(exercises.__file__).with_name("stubs")
WORKED = "graph:S-A 1, S-B 3, A-B 1, A-C 4, B-G 2"
WIDTH = 84


def starter_files(assignment: Assignment) -> dict[str, str]:
    listing = [
        f"- `{e.file}`: {e.algorithm.title}, {e.points:g} points" for e in assignment.exercises
    ]
    readme = _filled(
        "README.txt",
        title=assignment.title,
        files="\n".join(listing),
        first=assignment.exercises[0].id,
    )
    return {**{e.file: stub(e) for e in assignment.exercises}, "README.md": readme}


def stub(exercise: Exercise) -> str:
    algorithm, rules = exercise.algorithm, exercise.rules
    text = sentences(algorithm, rules)
    repeats = f"Repeats: {text[Topic.REPEATS]}"
    if rules.repeats not in (None, Repeats.NONE):
        repeats += " Drop a repeat when it is generated, or skip it when it is taken."
    numbered = [
        fill(step, WIDTH, initial_indent=f"{number}. ", subsequent_indent="   ")
        for number, step in enumerate(steps(algorithm, rules), 1)
    ]
    return _filled(
        f"{exercise.interface}.txt",
        title=algorithm.title,
        steps="\n".join(numbered),
        rules="\n".join(fill(rule, WIDTH) for rule in (repeats, text[Topic.RESULT])),
        extras="    limit                      the greatest depth allowed\n" * algorithm.is_bounded,
        example=_worked_example(exercise),
        id=exercise.id,
        function=exercise.function,
        parameters=", limit: int" * algorithm.is_bounded,
    )


def _worked_example(exercise: Exercise) -> str:
    limit = 2 if exercise.algorithm.is_bounded else None
    case = Case("", read_problem(WORKED, Path()), limit)
    search = Search(procedures(exercise.algorithm, exercise.rules)[0], case.question).run()
    rows = [
        [
            frame.number or "",
            frame.taken or "",
            " ".join(map(entry_text, frame.open or ())),
            " ".join(frame.closed or ()),
        ]
        for frame in frames(search, 0, len(search.taken))
    ]
    bound = f" with limit {limit}" if limit else ""
    lead = f"Example, from S to G{bound}. S-B 3 is an edge from S to B of cost 3."
    passes = table(["pass", "taken", "OPEN afterwards", "CLOSED"], rows, "r")
    result = f"The result is the node at the end of {' > '.join(search.goals[0].path())}."
    body = indent(f"{describe(case.problem)}\n\n{passes}", "    ")
    return f"{lead}\n\n{body}\n\n{result}"


def _filled(template: str, **values: str) -> str:
    return Template((TEMPLATES / template).read_text(encoding="utf-8")).substitute(values)
