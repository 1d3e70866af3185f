import os
import signal
from contextlib import nullcontext

import pytest

from grader import pool
from grader.messages import Message, worded
from grader.pool import Failure, run_all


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


@pytest.mark.parametrize("workers", [1, 3])
def test_a_worker_that_is_killed_between_tasks_costs_none(workers, monkeypatch):
    give, killed = pool._Worker.give, []

    def kill_and_give(worker, tag, task):
        if tag in (4, 5, 8) and tag not in killed:
            killed.append(tag)
            worker.process.kill()
            worker.process.join()
        give(worker, tag, task)

    monkeypatch.setattr(pool._Worker, "give", kill_and_give)
    answers = dict(run_all(lambda: nullcontext(double), enumerate(range(10)), workers))
    assert (answers, killed) == ({n: 2 * n for n in range(10)}, [4, 5, 8])


def test_work_on_all_cores_keeps_its_order_and_its_errors(monkeypatch):
    monkeypatch.setattr(pool, "available_cores", lambda: 3)
    assert pool.on_all_cores(double, range(100)) == list(range(0, 200, 2))
    with pytest.raises(TypeError, match="NoneType"):
        pool.on_all_cores(double, [*range(100), None])
