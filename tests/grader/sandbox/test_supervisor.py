"""Whatever a child does, there is one line for each task, within the allowance."""

import os
import random
import select
import signal
import subprocess
import sys

import pytest

from grader.sandbox.job import EXERCISE_SECONDS, Account, Allowance
from grader.sandbox.runner import Runner, RunnerBroken
from tests.cli import ROOT
from tests.grader.sandbox.jobs import PATH, job, outcomes, parsed, run, solution, task

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs the forking worker")
CHANNEL = """
import os, sys
frame = sys._getframe()
while "channel" not in frame.f_locals: frame = frame.f_back
channel = frame.f_locals["channel"]
"""
PIECES = [b"\n", b"!", b"{", b'{"events":[]}', b"\xff\0", b"started\n", b"imported\n", b"\n" * 999]
ENDINGS = ["pass", "os.close(channel)", "os._exit(0)"]


def test_any_bytes_on_the_channel_give_one_line_for_each_task(runner):
    chance = random.Random(4)
    for _ in range(25):
        noise = b"".join(chance.choices(PIECES, k=chance.randrange(6)))
        code = f"os.write(channel, {noise!r}); {chance.choice(ENDINGS)}"
        source = (
            solution(code, CHANNEL) if chance.random() < 0.7 else solution(after=CHANNEL + code)
        )
        lines = runner.run(job(source, [task()] * 3))
        assert len(lines) == 3
        assert all(type(line) is bytes and b"\n" not in line for line in lines)
    assert outcomes(run(runner, solution())) == [PATH]


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("while True: os.write(channel, b'x' * 65536)", "output"),
        ("os.write(channel, b'{'); os._exit(0)", "died"),
        ("os.close(channel); sum(range(10**15))", "died"),
    ],
)
def test_a_broken_channel_costs_one_task(runner, code, kind):
    source = solution(f"if problem.start == 'A':\n    {code}", CHANNEL)
    assert outcomes(run(runner, source, [task("A"), task()])) == [kind, PATH]


def test_a_spent_exercise_leaves_the_others_their_time(runner):
    allowance = Allowance()
    hanging = job(solution("while True: pass"), [task()] * 22)
    allowance.open(hanging).left = 0.1
    records = parsed(runner.run(hanging, allowance))
    assert outcomes(records) == ["time"] * 22
    assert all("used up" in record["fault"]["message"] for record in records)
    assert outcomes(parsed(runner.run(job(solution(), file="dfs.py"), allowance))) == [PATH]


def test_slow_code_that_never_overruns_is_charged_too(runner):
    body = "import time; end = time.process_time() + 0.1\nwhile time.process_time() < end: pass"
    allowance, slow = Allowance(), job(solution(body), [task()] * 9)
    allowance.open(slow).left = 0.35
    first, *_, last = outcomes(parsed(runner.run(slow, allowance)))
    assert (first, last) == (PATH, "time")


def test_turns_shorten_after_an_overrun():
    accounts = [Account(), Account(overran=True), Account(left=1, overran=True)]
    assert [account.seconds_for(task()) for account in accounts] == [1, 0.1, 0.02]


def test_long_tasks_add_to_the_allowance():
    assert Allowance().open(job("", [task(), task(seconds=21)])).left == EXERCISE_SECONDS + 20


@linux_only
def test_waiting_for_a_core_is_not_charged():
    body = "import time; end = time.process_time() + 0.1\nwhile time.process_time() < end: pass"
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    hogs = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(5)]
    try:
        with Runner() as runner:
            assert outcomes(run(runner, solution(body), [task(seconds=0.15)])) == [PATH]
    finally:
        os.sched_setaffinity(0, cores)
        for hog in hogs:
            hog.kill()
            hog.wait()


@linux_only
def test_a_dead_worker_is_no_fault_of_the_student(monkeypatch):
    monkeypatch.setenv("STEPGRADE_START", "fork")
    with Runner() as runner:
        body = "import os, exercises; return exercises.Node(str(os.getppid()))"
        os.kill(int(run(runner, solution(body))[0]["path"][0]), signal.SIGKILL)
        with pytest.raises(RunnerBroken):
            run(runner, solution("while True: pass"))


GRADER = """
from grader.sandbox import supervisor
from grader.sandbox.runner import Runner
from tests.grader.sandbox.jobs import job, solution, task

line = supervisor.Channel.line

def announce(channel, seconds, *rest):
    if seconds == 600:
        print(channel.child.pid, flush=True)
    return line(channel, seconds, *rest)

supervisor.Channel.line = announce
Runner().run(job(solution("sum(range(10**11))"), [task(seconds=600)]))
"""


@linux_only
@pytest.mark.parametrize("start", ["fork", "spawn"])
@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="this Python has no pidfd_open")
def test_no_child_outlives_a_killed_grader(start, monkeypatch):
    monkeypatch.setenv("STEPGRADE_START", start)
    with subprocess.Popen(
        [sys.executable, "-c", GRADER], cwd=ROOT, stdout=subprocess.PIPE
    ) as grader:
        child = os.pidfd_open(int(grader.stdout.readline()))
        grader.kill()
    assert select.select([child], [], [], 20)[0] == [child]
    os.close(child)
