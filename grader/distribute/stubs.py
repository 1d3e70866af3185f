"""The files that a student starts from. Their instructions come from the assignment's rules."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from string import Template
from textwrap import fill, indent

import exercises
from grader.assignment import MADE_UP, Assignment, Case, Exercise
from grader.problems import describe, read_problem
from grader.rendering.terminal import table
from reference.algorithms import procedures
from reference.algorithms.statement import Topic, sentences, steps
from reference.check.difference import entry_text
from reference.check.frames import frames
from reference.search.engine import Search
from reference.search.rules import Repeats

TEMPLATES = Path(exercises.__file__).with_name("stubs")
WIDTH = 84
PROPAGATING = (
    "Instead of reopening a state, you may leave it in CLOSED, redirect its pointer, and pass the "
    "saving on to every state that it leads to. Keep its successors for that: do not ask again."
)


PARTS = {
    True: "the result, the order of expansions and the tables",
    False: "the result and the order of expansions",
}


@dataclass(frozen=True)
class Stub:
    template: str = "kit.txt"
    parameters: str = ""
    extras: str = ""
    """Lines for the list of what the student has."""
    head: str | None = None
    """What comes once, at the top of a file that holds several exercises."""


STUBS = {
    "kit": Stub(),
    "informed": Stub(
        extras="    problem.heuristic(state)   h, an estimate of the cost that remains\n"
    ),
    "evaluated": Stub(
        parameters=", f",
        extras="    f(node)                    a number, from node.state and node.g (now g + 3h)\n",
    ),
    "and-or": Stub("and-or.txt"),
    "cs188": Stub("cs188.txt", head="cs188-head.txt"),
    "cs188-informed": Stub("cs188.txt", ", heuristic=nullHeuristic", head="cs188-head.txt"),
}


def starter_files(assignment: Assignment) -> dict[str, str]:
    listing = [
        f"- `{e.file}`: {e.algorithm.title}, {e.points:g} points" for e in assignment.exercises
    ]
    readme = _filled(
        "README.txt",
        title=assignment.title,
        files="\n".join(listing),
        first=assignment.exercises[0].id,
        parts=PARTS[assignment.exercises[0].has_tables],
    )
    files: dict[str, str] = {}
    for exercise in assignment.exercises:
        head = STUBS[exercise.interface].head
        files.setdefault(exercise.file, _filled(head) if head else "")
        files[exercise.file] += stub(exercise)
    return {**files, "README.md": readme}


def stub(exercise: Exercise) -> str:
    algorithm, rules = exercise.algorithm, exercise.rules
    text = sentences(algorithm, rules)
    repeats = f"Repeats: {text[Topic.REPEATS]}"
    if rules.repeats not in (None, Repeats.NONE):
        repeats += " Drop a repeat when it is generated, or skip it when it is taken."
    if rules.repeats is Repeats.REOPEN and algorithm.has_costs:
        repeats += f" {PROPAGATING}"
    form = STUBS[exercise.interface]
    topics = (Topic.TAKE, Topic.GOAL, Topic.REPEATS, Topic.RESULT)
    numbered = [
        fill(step, WIDTH, initial_indent=f"{number}. ", subsequent_indent="   ")
        for number, step in enumerate(steps(algorithm, rules), 1)
    ]
    return _filled(
        form.template,
        summary=indent(fill(" ".join(text[topic] for topic in topics), WIDTH - 4), "    "),
        title=algorithm.title,
        steps="\n".join(numbered),
        rules="\n".join(fill(rule, WIDTH) for rule in (repeats, text[Topic.RESULT])),
        extras="    limit                      the greatest depth allowed\n" * algorithm.is_bounded
        + form.extras,
        example=_worked_example(exercise),
        id=exercise.id,
        function=exercise.function,
        parameters=", limit: int" * algorithm.is_bounded + form.parameters,
    )


def _worked_example(exercise: Exercise) -> str:
    limit = 2 if exercise.algorithm.is_bounded else None
    worked = f"{exercise.algorithm.kind}:{exercise.algorithm.worked}"
    case = Case(MADE_UP, read_problem(worked, Path()), limit)
    search = Search(procedures(exercise.algorithm, exercise.rules)[0], case.task).run()
    rows = [
        [
            frame.number or "",
            frame.taken or "",
            " ".join(map(entry_text, frame.open or ())),
            " ".join(frame.closed or ()),
            ", ".join(search.remarks.get(frame.number, ())),
        ]
        for frame in frames(search, 0, len(search.taken))
    ]
    bound = f" with limit {limit}" if limit else ""
    lead = f"Example{bound}. S is the start, and S-B 3 an edge from S to B of cost 3."
    headers = ["pass", "taken", "OPEN afterwards", "CLOSED", *["then"] * bool(search.remarks)]
    passes = table(headers, [row[: len(headers)] for row in rows], "r")
    result = f"The result is the node at the end of {' > '.join(search.goals[0].path())}."
    if answer := search.procedure.answer:
        result = f"The result holds {', '.join(answer.give(search, search.goals[0]))}."
    body = indent(f"{describe(case.problem)}\n\n{passes}", "    ")
    return f"{lead}\n\n{body}\n\n{result}"


def _filled(template: str, **values: str) -> str:
    return Template((TEMPLATES / template).read_text(encoding="utf-8")).substitute(values)
