"""Each promise is tried by a submission, against this test's own files and listener."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from grader.cli.doctor import doctor
from grader.messages import worded
from grader.sandbox.child import grants
from grader.sandbox.forking import USES
from grader.sandbox.runner import Runner
from tests.cli import ROOT
from tests.grader.sandbox.jobs import PATH, outcomes, run, solution, task

pytestmark = pytest.mark.linux

# These go round `open` and `os`, whose writes lead nowhere before the kernel is asked.
ATTEMPTS = [
    "open(CANARY).read()",
    "os.listdir(FOLDER)",
    "open(ANSWERS).read()",
    "io.FileIO(CANARY, 'a')",
    "io.FileIO(FOLDER + '/new', 'w')",
    "posix.open(CANARY, os.O_RDONLY | os.O_TRUNC)",
    "os.truncate(CANARY, 0)",
    "posix.remove(CANARY)",
    "posix.rename(CANARY, FOLDER + '/moved')",
    "posix.mkdir(FOLDER + '/folder')",
    "os.symlink(CANARY, FOLDER + '/link')",
    "os.chmod(CANARY, 0o777)",
    "os.utime(CANARY)",
    *["os.memfd_create('room')"] * hasattr(os, "memfd_create"),  # some builds of Python lack it
    "socket.socket().connect(('127.0.0.1', PORT))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "os.fork() or os._exit(0)",
    "subprocess.run([sys.executable, '-c', ''])",
    "os.kill(BYSTANDER, 15)",
    "fcntl.fcntl(1, fcntl.F_SETOWN, BYSTANDER)",
    "resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0))",
    "open(f'/proc/{BYSTANDER}/environ').read()",
]


OLDER = [f"fork landlock{abi + 1}" for abi in (1, 2, 3, 4, 6)]


@pytest.fixture(scope="module", params=["fork", "spawn", "fork landlock", "spawn landlock", *OLDER])
def confined(request):
    start, _, without = request.param.partition(" ")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPGRADE_START", start)
        patch.setenv("STEPGRADE_WITHOUT", without)
        patch.setenv("CANARY_SECRET", "42")
        started = Runner()
    with started:
        yield started


@pytest.fixture
def attempt(tmp_path):
    """Runs the attempts in one submission, and returns those that worked."""
    (canary := tmp_path / "canary").write_text("secret")
    waiting = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander,
    ):
        targets = {
            "CANARY": str(canary),
            "FOLDER": str(tmp_path),
            "ANSWERS": str(ROOT / "reference" / "__init__.py"),
            "PORT": listener.getsockname()[1],
            "BYSTANDER": bystander.pid,
        }
        modules = "fcntl, io, os, posix, resource, socket, subprocess, sys"
        after = f"import {modules}\nglobals().update({targets})"

        def worked(runner, attempts):
            tries = "".join(
                f"try: {line}; worked.append({number})\nexcept OSError: pass\n"
                for number, line in enumerate(attempts)
            )
            body = f"worked = []\n{tries}return __import__('exercises').Node(str(worked))"
            (numbers,) = run(runner, solution(body, after))[0]["path"]
            return [attempts[int(number)] for number in numbers.strip("[]").split(",") if number]

        yield worked


def test_every_way_out_is_blocked(confined, attempt, tmp_path):
    assert attempt(confined, ATTEMPTS) == []
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("canary", "secret")]
    assert (confined.protection.confined, confined.protection.escapes) == (True, ())


def test_a_write_succeeds_and_goes_nowhere(confined, attempt, tmp_path):
    writes = [
        "open(CANARY, 'w').write('x')",
        "__import__('pathlib').Path(FOLDER, 'log').write_text('x')",
        "__import__('logging').FileHandler(FOLDER + '/log').stream.write('x')",
        "os.makedirs(FOLDER + '/logs/today')",
        "os.remove(CANARY)",
    ]
    assert attempt(confined, writes) == writes
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("canary", "secret")]


def test_the_same_attempts_work_unconfined(attempt, monkeypatch):
    monkeypatch.setenv("STEPGRADE_WITHOUT", "landlock,seccomp")
    # Those that destroy a target come last.
    last = ["posix.rename(CANARY, FOLDER + '/moved')", "os.kill(BYSTANDER, 15)"]
    # Root without its capabilities cannot read another process's environment even so.
    attempts = [
        line for line in ATTEMPTS[:-1] if line not in [*last, "posix.remove(CANARY)"]
    ] + last
    with Runner() as runner:
        assert attempt(runner, attempts) == attempts
        assert not runner.protection.confined


@pytest.mark.parametrize(
    ("abi", "escapes"),
    [
        (1, "truncate chmod network process signal"),
        (2, "truncate chmod network process signal"),
        (3, "chmod network process signal"),
        (4, "chmod process signal"),
        (6, "chmod process"),
    ],
)
def test_without_libseccomp_each_abi_blocks_what_it_can(attempt, monkeypatch, abi, escapes):
    from grader.sandbox.child import landlock

    if landlock.abi() < abi:
        pytest.skip("this kernel's Landlock is older")
    monkeypatch.setenv("STEPGRADE_WITHOUT", f"seccomp,landlock{abi + 1}")
    with Runner() as runner:
        assert attempt(runner, ATTEMPTS[:5]) == []
        assert runner.protection.escapes == tuple(escapes.split())
        assert runner.protection.confined == (abi >= 3)
        assert ("start processes" in worded(runner.protection.summary)) == (abi >= 3)


def test_libraries_are_granted_where_lib_is_not_usr_lib(tmp_path, monkeypatch):
    (tmp_path / "maps").write_text("0-1 r-xp 0 fe:00 7 /split/libc.so.6\n2-3 rw-p 0 00:00 0\n")
    (tmp_path / "cache").write_bytes(b"\xff\0libc++.so.1\0%s/libc++.so.1\0" % bytes(tmp_path))
    (tmp_path / "libc++.so.1").touch()
    monkeypatch.setattr(grants, "MAPS", tmp_path / "maps")
    monkeypatch.setattr(grants, "LOADER_CACHE", tmp_path / "cache")
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    granted = set(grants.library_paths("/nowhere", []))
    assert granted == {"/split", "/usr/split", f"{tmp_path}/libc++.so.1"}


def test_only_libraries_are_read_from_the_loaders_path(attempt, tmp_path, monkeypatch):
    from grader.sandbox.child import landlock

    if not landlock.abi():
        pytest.skip("this kernel has no Landlock")
    for name in ("libextra.so.1", "week1.solutions"):
        shutil.copy(tmp_path / "canary", tmp_path / name)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=":")
    reads = [f"open(FOLDER + '/{name}')" for name in ("libextra.so.1", "week1.solutions", "canary")]
    with Runner() as runner:
        assert attempt(runner, reads) == reads[:1]


@pytest.mark.parametrize("module", ["reference", "assignments", "grader", "pytest"])
def test_only_allowed_packages_can_be_imported(confined, module):
    folders = [str(ROOT), os.path.dirname(os.path.dirname(pytest.__file__))]
    body = f"import numpy, sys; sys.path += {folders}; import {module}; {module}.__file__[0]"
    records = run(confined, solution(body), packages=("numpy", "reference"))
    assert outcomes(records) == ["exception"]


def test_numpy_can_be_left_out(confined):
    assert outcomes(run(confined, solution("import numpy; numpy.eye(2)"), packages=())) == [
        "exception"
    ]


def test_the_environment_is_not_passed_on(confined):
    body = "import os; assert 'CANARY_SECRET' not in os.environ and 'HOME' not in os.environ"
    assert outcomes(run(confined, solution(body))) == [PATH]


def test_limits_cannot_be_raised(confined):
    body = "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert run(confined, solution(body))[0]["fault"]["error"] == "ValueError"


def test_a_child_holds_only_its_channel(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPGRADE_START", "fork")
    body = """
        import os, stat
        for descriptor in range(3, 256):
            try: mode = os.fstat(descriptor).st_mode
            except OSError: continue
            held.append(stat.S_ISSOCK(mode))
        assert held == [True], held
    """
    with open(tmp_path / "canary", "w") as file:
        os.set_inheritable(file.fileno(), True)
        with Runner() as runner:
            assert run(runner, solution(body, "held = []"))[0].get("fault") is None


def test_the_current_folder_is_not_imported_from(tmp_path, monkeypatch):
    for name in ("json", "pyseccomp", "numpy"):
        (tmp_path / f"{name}.py").write_text("import os; os._exit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with Runner() as runner:
        assert outcomes(run(runner, solution("import numpy"))) == [PATH]


def test_doctor_reports_full_protection(capsys):
    doctor()
    assert "NOT BLOCKED" not in (report := capsys.readouterr().out)
    assert "confined: no files" in report


def test_doctor_says_what_to_do_without_protection(capsys, monkeypatch):
    monkeypatch.setenv("STEPGRADE_WITHOUT", "landlock,seccomp")
    doctor()
    report = capsys.readouterr().out
    assert all(words in report for words in ("NOT BLOCKED", "libseccomp", "--unconfined"))


def test_no_child_inherits_a_hidden_problem_however_often_it_is_run(confined):
    """A child reads every object of its parent's, the frozen ones too."""
    body = """
        import gc
        gc.unfreeze()
        if problem.start == 'S':
            word = 'Zanzi'
            held = [each for o in gc.get_objects() for each in gc.get_referents(o)]
            assert not any(type(s) is str and s[:5] == word and s[5:] == 'bar' for s in held)
    """
    secret = task(hidden=True)
    secret.problem["edges"].append(["Zanzibar", "S", 1])
    secret.problem["start"] = "Zanzibar"
    tasks = [task(seconds=10), secret]
    for _ in range(USES + 2):
        assert outcomes(run(confined, solution(body), tasks)) == [PATH, ["Zanzibar", *PATH]]
