"""The files that a student starts from. Their instructions come from the assignment's rules."""

from __future__ import annotations

from pathlib import Path
from textwrap import indent

from wcwidth import wrap

from exercises.interfaces import interface_of
from exercises.interfaces.model import Instructions
from grader.assignment import FILE, MADE_UP, Assignment, Case
from grader.assignment.kinds import value_exercises
from grader.assignment.search import SearchExercise, searches
from grader.distribute.kind_stubs import with_stub
from grader.distribute.scripts import LIMIT, as_script
from grader.messages import say, titled, together, worded
from grader.problems import describe, read_problem
from grader.rendering.terminal import table
from reference.algorithms import procedures
from reference.algorithms.statement import Topic, glossary, sentences, steps, table_names
from reference.check.difference import entry_text
from reference.check.frames import frames
from reference.search.engine import Search
from reference.search.rules import Repeats, Shown

WIDTH = 84


def run_command(assignment: Assignment) -> str:
    """How a student checks their work. A file that holds code must be named to be trusted."""
    return f"grade run --assignment {FILE}" if assignment.has_code else "grade run"


def starter_files(assignment: Assignment) -> dict[str, str]:
    first, others = assignment.exercises[0], value_exercises(assignment)
    listing = [
        say("stubs:file", file=e.file, title=e.title, points=e.points) for e in assignment.exercises
    ]
    has_tables = first.interface.shows_tables
    parts = "stubs:parts.with-tables" if has_tables else "stubs:parts"
    readme = say(
        "stubs:readme",
        title=titled(assignment.title),
        files="\n".join(listing),
        first=first.id,
        parts=say("kinds:stub.parts" if others else parts),
    )
    files: dict[str, str] = {}
    for exercise in searches(assignment):
        files.setdefault(exercise.file, exercise.interface.heading(say))
        files[exercise.file] += exercise.interface.stub(_instructions(exercise))
    files = {name: as_script(name, text, searches(assignment)) for name, text in files.items()}
    for other in others:
        files[other.file] = with_stub(files.get(other.file, ""), other)
    if assignment.has_code:
        readme += say("stubs:readme.code", command=run_command(assignment))
    return {**interface_of(first.interface_name).handed_out, **files, "README.md": readme}


def _instructions(exercise: SearchExercise) -> Instructions:
    algorithm, rules = exercise.algorithm, exercise.rules
    text = {topic: worded(rule) for topic, rule in sentences(algorithm, rules).items()}
    repeats = [say("stubs:repeats", rule=text[Topic.REPEATS])]
    if rules.repeats not in (None, Repeats.NONE):
        repeats.append(say("stubs:drop-or-skip"))
    if rules.repeats is Repeats.REOPEN and algorithm.has_costs and algorithm.shows is Shown.CLOSED:
        repeats.append(say("stubs:propagating"))
    numbered = [
        _filled(worded(step), f"{n}. ") for n, step in enumerate(steps(algorithm, rules), 1)
    ]
    # They stand in a docstring, which they must not end.
    own = exercise.instructions.replace("\\", "\\\\").replace('"""', "'''").splitlines()
    gist = (Topic.TAKE, Topic.GOAL, Topic.REPEATS, Topic.RESULT)
    return Instructions(
        id=exercise.id,
        function=exercise.function,
        inputs=algorithm.inputs,
        title=worded(algorithm.title),
        steps="\n".join([_filled(worded(glossary(algorithm))), "", *numbered]),
        rules="\n".join(map(_filled, (together(*repeats), text[Topic.RESULT], *own))),
        summary=_filled(together(*(text[topic] for topic in gist), *own), "    "),
        example=_worked_example(exercise),
        say=say,
    )


def _filled(text: str, lead: str = "") -> str:
    return "\n".join(wrap(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead)))


def _worked_example(exercise: SearchExercise) -> str:
    limit = LIMIT if exercise.algorithm.is_bounded else None
    worked = f"{exercise.algorithm.kind}:{exercise.algorithm.worked}"
    case = Case(MADE_UP, read_problem(worked, Path()), limit)
    search = Search(procedures(exercise.algorithm, exercise.rules)[0], case.task).run()
    rows = [
        [
            frame.number or "",
            frame.taken or "",
            " ".join(worded(entry_text(entry)) for entry in frame.open or ()),
            " ".join(frame.closed or ()),
            worded(tuple(search.remarks.get(frame.number, ()))),
        ]
        for frame in frames(search, 0, len(search.taken))
    ]
    waiting, closed = table_names(exercise.algorithm)
    headers = [say("stubs:column.pass"), say("stubs:column.taken")]
    headers += [say("stubs:column.open", name=waiting), worded(closed)]
    headers += [say("stubs:column.then")] * bool(search.remarks)
    passes = table(headers, [row[: len(headers)] for row in rows], "r")
    lead = say("stubs:example.bounded", limit=limit) if limit else say("stubs:example")
    result = say("stubs:result.path", path=" > ".join(search.goals[0].path()))
    if answer := search.procedure.answer:
        result = say("stubs:result.answer", answer=tuple(answer.give(search, search.goals[0])))
    body = indent(f"{describe(case.problem)}\n\n{passes}", "    ")
    return f"{lead}\n\n{body}\n\n{result}"
