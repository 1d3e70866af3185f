import json
import sys

from grader.sandbox.debugging import run_here
from tests.grader.sandbox.jobs import job, solution


def test_debugging_gives_the_records_of_a_run(runner, tmp_path):
    for body in ("pass", "[].pop()", "while True: trace([], [])", "return 1", "import heapq"):
        same = job(solution(body, "exit()"), forbidden=("heapq",))
        here, confined = run_here(same, tmp_path), runner.run(same)
        assert list(map(json.loads, here)) == list(map(json.loads, confined))


def test_prints_and_the_debugger_reach_the_student(tmp_path, capsys, monkeypatch):
    stops = []
    monkeypatch.setattr(
        sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_code.co_filename)
    )
    run_here(job(solution("print('hello'); breakpoint()")), tmp_path)
    assert capsys.readouterr().out == "hello\n"
    assert stops == [str(tmp_path.resolve() / "bfs.py")]


def test_the_graders_modules_are_put_back(tmp_path):
    run_here(job(solution("import json; json.mine"), files={"json.py": "mine = 1"}), tmp_path)
    assert sys.modules["json"] is json
    assert "searching" not in sys.modules
