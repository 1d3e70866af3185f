"""The manual's examples run and print what it shows, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.cli import GRADE, ROOT

PAGES = [ROOT / "README.md", ROOT / "README.zh.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def shows(expected, output):
    """Whether the output is the expected lines, where `...` stands for any number of lines."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
        for line in expected.rstrip().splitlines()
    )
    return re.fullmatch(pattern, output.rstrip() + "\n") is not None


def run(arguments, folder):
    return subprocess.run(
        arguments,
        cwd=folder,
        env={
            **os.environ,
            "PATH": f"{GRADE.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(folder),
        },
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )


def apply(diff, folder):
    """Changes a copy of the project. The first line names a file; lines with no context go last."""
    if not (folder / "grader").exists():
        for name in ("assignments", "exercises", "grader", "reference", "scripts"):
            shutil.copytree(ROOT / name, folder / name)
    heading, *lines = diff.splitlines(keepends=True)
    path = folder / heading.strip("# \n")
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert not old or text.count(old) == 1, diff
    path.write_text(text.replace(old, new) if old else text + new, encoding="utf-8")


def test_only_dots_stand_for_other_lines():
    assert shows("...\nb\n...", "a\nb\n")
    assert not shows("b", "a\nb\n")
    assert not shows("...\nc\n...", "a\nb\n")


@each_page
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = ""
    for language, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            # A block may use the names that earlier ones on its page define.
            script += body
        elif language == "diff":
            apply(body, tmp_path)
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, expected = step.partition("\n")
                done = run(["bash", "-c", command], tmp_path)
                # Only `grade` exits 1 in good health, for points lost.
                allowed = (0, 1) if re.search(r"\bgrade ", command) else (0,)
                assert done.returncode in allowed, f"{command}\n{done.stderr}"
                assert "Traceback" not in done.stderr, f"{command}\n{done.stderr}"
                if expected.strip():
                    assert shows(expected, done.stdout), f"{command}\n{done.stdout}"
    if script:
        done = run([sys.executable, "-c", script], tmp_path)
        assert done.returncode == 0, done.stderr


@each_page
def test_relative_links_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / unquote(target)).exists()] == []
