"""Sets up .venv beside this file, then runs one job in it. It needs only Python.

python develop.py demo      grade the sample submission
python develop.py test      run the tests; further arguments go to pytest
python develop.py lint      ruff, mypy, import-linter and deptry
python develop.py messages  update the translations and compile them, after a change to a .po file
python develop.py bench     the benchmarks, beside the peers
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
BIN = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

JOBS = {
    "demo": [["grade", "run", "examples/submission"]],
    "test": [["pytest", "-q", "-n", "auto", "--dist", "loadfile"]],
    "lint": [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        ["deptry", "exercises", "grader", "reference"],
    ],
    "messages": [
        ["python", "-m", "scripts.update_messages"],
        ["python", "-m", "scripts.compile_messages"],
    ],
    "bench": [["python", "-m", "benchmarks"]],
}


def set_up(job: str) -> None:
    """Installs the project and the job's extra, unless pyproject.toml is as it was last time."""
    stamp, wanted = ENVIRONMENT / f"{job}.stamp", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {ENVIRONMENT.name} ...", flush=True)
    if not any(BIN.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    target = "." if job == "demo" else f".[{job}]"
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target]
    subprocess.run([BIN / "python", *install], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main(job: str = "", *arguments: str) -> int:
    if job not in JOBS:
        print(__doc__, file=sys.stderr)
        return 2
    set_up(job)
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each `grade` would compile itself anew
    status = max(
        abs(subprocess.call([BIN / program, *words, *arguments], cwd=ROOT, env=environment))
        for program, *words in JOBS[job]
    )
    # The sample is meant to lose points.
    return 0 if (job, status) == ("demo", 1) else status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
