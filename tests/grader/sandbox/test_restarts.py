from dataclasses import replace

import pytest

from grader.sandbox import supervisor
from grader.submissions.notebooks import cell_files, joined
from tests.grader.sandbox.jobs import PATH, job, outcomes, parsed, run, solution, task

SPIN = "import time\ndef spin(seconds):\n    end = time.process_time() + seconds\n"
SPIN += "    while time.process_time() < end: pass\n    return [seconds]\n"
CALLS = [task(), task(hidden=True)]


def notebook_job(*cells):
    source = joined(enumerate(cells, 1))
    return job(source, CALLS, dict(cell_files("a.ipynb", source)), file="a.ipynb")


@pytest.fixture
def requests(monkeypatch):
    """What each child is sent."""
    sent, channel = [], supervisor.Channel
    monkeypatch.setattr(
        supervisor,
        "Channel",
        lambda child, request: sent.append(request) or channel(child, request),
    )
    return sent


def test_a_slow_statement_is_tried_once_for_all_the_jobs_of_a_submission(runner, requests):
    first = notebook_job(SPIN, "T = []", "T.append(spin(9))", solution("assert not T"))
    for each in (first, replace(first, calls=CALLS[:1])):
        assert outcomes(parsed(runner.run(each))) == [PATH] * len(each.calls)
    assert [len(request.skipped) for request in requests] == [0, 1, 1, 1]


def test_a_child_with_hidden_calls_tells_nothing_by_where_it_stops(runner, requests):
    peek = """
import gc, os
def peek():
    if any(len(o._request.tasks) > 1 for o in gc.get_objects() if type(o).__name__ == 'Session'):
        os._exit(0)
"""
    first = notebook_job(peek, "T = []", "T.append(peek())", solution("T"))
    runner.run(first)
    runner.run(replace(first, calls=CALLS[:1]))
    assert [len(request.skipped) for request in requests] == [0, 0, 1, 0]


def test_a_notebook_cannot_ask_for_restarts_without_end(runner, requests):
    lie = """
import gc, os
def lie():
    channel = next(o for o in gc.get_objects() if type(o).__name__ == 'Session')._channel
    os.write(channel, b'running 9:9:9\\n')
    os._exit(0)
"""
    records = parsed(runner.run(notebook_job(lie, "T = lie()", solution("T"))))
    assert outcomes(records) == ["died"] * 2
    assert len(requests) == 2 + supervisor.RESTARTS


def test_hidden_calls_get_as_much_time_for_set_up_as_public_ones(runner):
    source = f"{SPIN}spin(0.2)\n{solution()}\nwhile True: pass"
    assert outcomes(run(runner, source, CALLS)) == [PATH] * 2
