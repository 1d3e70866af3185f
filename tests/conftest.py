from dataclasses import replace
from functools import cache

import pytest

from grader.authoring.loading import load_assignment
from grader.grading.pipeline import Grader
from grader.sandbox.runner import Runner
from grader.submissions.placing import Submission


@pytest.fixture(scope="session")
def grade_source():
    """Grades one exercise's source through the whole pipeline, in one warm worker."""
    load = cache(load_assignment)
    with Runner() as runner:

        def grade(name, source, assignment="blind-search"):
            whole = load(assignment)
            exercise = next(e for e in whole.exercises if e.id == name)
            grader = Grader(replace(whole, exercises=(exercise,)), runner)
            return grader.grade(Submission({exercise.file: source.encode()})).exercises[0]

        yield grade
