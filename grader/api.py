"""The Python API. Import these names from `grader`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path

from grader.assignment import DEFAULT, Assignment
from grader.authoring.loading import load_assignment
from grader.classroom.single import read_work
from grader.errors import Refusal, hint
from grader.grading.pipeline import Grader
from grader.messages import languages
from grader.rendering.reports import FORMATS
from grader.rendering.reports.plain import case_feedback
from grader.rendering.traces import TRACE_FORMATS
from grader.report import Report
from grader.report_json import in_words
from grader.sandbox.runner import Runner
from grader.submissions.finding import is_written
from grader.submissions.model import Submission
from grader.submissions.notebooks import cell_files, joined
from grader.traces.choosing import Options, choose
from grader.traces.model import Trace, make_trace

__all__ = [
    "Refusal",
    "case_feedback",
    "feedback",
    "grade_folder",
    "load_assignment",
    "render",
    "trace_problem",
]
LIVE = "notebook.ipynb"
"""What feedback calls the notebook that is running. Its cells go by their In[] numbers."""


def grade_folder(
    folder: str | Path, assignment: Assignment | str | Path = DEFAULT, *, staff: bool = False
) -> Report:
    """Grade one submission, never by an assignment of its own. `staff` shows the hidden cases."""
    if not isinstance(assignment, Assignment):
        assignment = load_assignment(assignment)
    languages.choose(languages.ASSIGNMENTS, assignment.language)
    submission = read_work(Path(folder), assignment.functions)
    with Runner() as runner:
        report = Grader(assignment, runner).grade_alone(submission)
    return in_words(report if staff else report.for_student())


class Page(str):
    """HTML that a notebook shows in a frame of its own, apart from the notebook's styles."""

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 44em; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{escape(self)}"></iframe>'

    def __repr__(self) -> str:
        return "<feedback>"


def feedback(assignment: str | Path | None = None) -> Page:
    """Grades the cells that this notebook has run, saved or not, and shows the feedback page."""
    if (cells := sys._getframe(1).f_globals.get("In")) is None:
        raise Refusal("notebook:outside")
    chosen = load_assignment(assignment)
    source = joined(enumerate(cells))
    files = {path.name: path.read_bytes() for path in Path().glob("*.py")}
    files |= {LIVE: source, **dict(cell_files(LIVE, source))}
    moved = {(e.file, e.function): LIVE for e in chosen.exercises if is_written(source, e.function)}
    with Runner() as runner:
        report = Grader(chosen, runner).grade_alone(Submission(files, moved))
    return Page(render(report.for_student(), "html"))


def trace_problem(
    algorithm: str,
    problem: str | Path,
    *,
    start: str | None = None,
    goal: str | Sequence[str] = (),
    limit: int | None = None,
    assignment: str | Path | None = None,
) -> Trace:
    """The canonical search, as `grade trace` makes it."""
    goals = [goal] if isinstance(goal, str) else goal
    named = None if assignment is None else str(assignment)
    options = Options(algorithm, str(problem), start, goals, limit=limit, assignment=named)
    return make_trace(choose(options))


def render(result: Report | Trace, format: str = "text") -> str:
    """A report or a trace, in any format that the command line offers for it."""
    known = FORMATS if isinstance(result, Report) else TRACE_FORMATS
    if format not in known:
        raise Refusal("command:no-api-format", name=format, hint=hint(format, known))
    return FORMATS[format](result) if isinstance(result, Report) else TRACE_FORMATS[format](result)
