"""Files held in memory, and how they reach a new folder or zip."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from grader.errors import Refusal
from grader.files.archives import is_script, zip_bytes

Files = Mapping[str, str | bytes]
"""Contents by POSIX path."""


def save(files: Files, target: Path) -> None:
    """A zip if the name says so, else a folder. What is there already is never mixed in."""
    is_zip = target.suffix.lower() == ".zip"
    if os.path.lexists(target) and (is_zip or not target.is_dir() or any(target.iterdir())):
        raise Refusal("handout:already-there", target=target)
    contents = {target: zip_bytes(files)} if is_zip else {target / n: c for n, c in files.items()}
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        # As bytes, a script written on Windows keeps the line ends that Linux needs.
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if is_script(content):
            path.chmod(path.stat().st_mode | 0o111)
