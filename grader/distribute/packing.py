"""Files held in memory, and how they reach a new folder or zip."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.errors import Refusal

Files = Mapping[str, str | bytes]
"""Contents by POSIX path."""


def zipped(files: Files) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would be ignored
            member.external_attr = (0o100000 | _mode(content)) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()


def save(files: Files, target: Path) -> None:
    """A zip if the name says so, else a folder. What is there already is never mixed in."""
    is_zip = target.suffix.lower() == ".zip"
    if os.path.lexists(target) and (is_zip or not target.is_dir() or any(target.iterdir())):
        raise Refusal("handout:already-there", target=target)
    contents = {target: zipped(files)} if is_zip else {target / n: c for n, c in files.items()}
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        # As bytes, a script written on Windows keeps the line ends that Linux needs.
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if _mode(content) & 0o100:
            path.chmod(path.stat().st_mode | 0o111)


def _mode(content: str | bytes) -> int:
    return 0o755 if isinstance(content, str) and content.startswith("#!") else 0o644
