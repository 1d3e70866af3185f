import json
import sys

from grader.sandbox.debugging import replay
from tests.grader.sandbox.jobs import job, solution


def test_a_replay_gives_the_records_of_a_run(runner, tmp_path):
    for body in ("pass", "[].pop()", "while True: trace([], [])", "return 1", "import heapq"):
        same = job(solution(body, "exit()"), forbidden=("heapq",))
        assert replay(same, tmp_path) == runner.run(same)


def test_prints_and_the_debugger_reach_the_student(tmp_path, capsys, monkeypatch):
    stops = []
    monkeypatch.setattr(
        sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_code.co_filename)
    )
    replay(job(solution("print('hello'); breakpoint()")), tmp_path)
    assert capsys.readouterr().out == "hello\n"
    assert stops == [str(tmp_path.resolve() / "bfs.py")]


def test_the_graders_modules_are_put_back(tmp_path):
    replay(job(solution("import json; json.mine"), files={"json.py": "mine = 1"}), tmp_path)
    assert sys.modules["json"] is json
    assert "searching" not in sys.modules
