"""Jobs that begin ahead of need give the records that they would have given."""

import time

from tests.grader.sandbox.jobs import job, solution, task


def test_jobs_keep_their_own_records_whatever_comes_between(runner):
    hangs = solution("while problem.start == 'A': pass")
    tasks = [task(hidden=True), task("A", seconds=0.05), task()]
    expected = [job(solution(), tasks), job(hangs, tasks), job(solution("1 / 0"))]
    other = job(solution("return None"))
    asked = [other, expected[0], other, *expected[1:], expected[0]]
    with runner.ahead(expected) as execute:
        assert list(map(execute, asked)) == list(map(runner.run, asked))


def test_a_child_is_not_blamed_for_waiting_to_be_read(runner):
    long = job(solution("for _ in range(10**5): trace([], [])"), [task(steps=10**6)] * 6)
    with runner.ahead([long]) as execute:
        time.sleep(1.5)
        assert all(b'"path":["S","A","G"]' in line for line in execute(long))
