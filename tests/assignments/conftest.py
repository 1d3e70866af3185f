from dataclasses import replace
from functools import cache

import pytest

from grader.authoring.loading import load_assignment
from grader.grading.pipeline import Grader
from grader.report_json import in_words
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission


@pytest.fixture(scope="module")
def graded():
    """Grades sources, given by file name, on one exercise of an assignment."""
    load = cache(load_assignment)

    def grade(name, exercise, sources):
        assignment = load(name)
        chosen = tuple(each for each in assignment.exercises if each.id == exercise)
        files = {file: text.encode() for file, text in sources.items()}
        report = Grader(replace(assignment, exercises=chosen), runner).grade(Submission(files))
        return in_words(report).exercises[0]

    with Runner() as runner:
        yield grade


@pytest.fixture
def edited():
    def edit(path, *changes):
        text = path.read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return edit
