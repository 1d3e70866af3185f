import os
import signal
from contextlib import nullcontext

import pytest

from grader.classroom.pool import Failure, run_all
from grader.messages import Message, worded


def double(task):
    if task == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    return task * 2


@pytest.mark.parametrize("workers", [1, 3])
def test_a_worker_that_dies_or_raises_costs_one_task(workers):
    tasks = enumerate([1, "die", 2, None, 3])
    answers = dict(run_all(lambda: nullcontext(double), tasks, workers))
    assert [answers[n] for n in (0, 2, 4)] == [2, 4, 6]
    assert answers[1] == Failure(Message("batch:killed"))
    assert worded(answers[3].cause).startswith("TypeError")


def test_tasks_are_drawn_only_as_needed():
    tasks = enumerate(range(100))
    answers = run_all(lambda: nullcontext(double), tasks, 2)
    next(answers)
    answers.close()
    assert next(tasks)[0] <= 5
