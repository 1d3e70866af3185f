"""Other programs that tests run. Outside CI, a test is skipped where its program is missing."""

import os
import shutil
import subprocess

import pytest


def installed(name):
    program = shutil.which(name)
    if program is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert program, f"CI needs {name} on the PATH"
    return program


def output_of(name, *arguments, cwd=None):
    done = subprocess.run(
        [installed(name), *arguments], cwd=cwd, capture_output=True, input=b"", timeout=120
    )
    text = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, text
    return text
