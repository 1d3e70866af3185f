"""Feedback and scores in the forms that platforms take back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from grader.classroom.outputs import Outputs
from grader.classroom.results import Result
from grader.files.archives import zip_bytes
from grader.files.tables import Cell

Pages = Mapping[str, bytes]
"""By file name."""


def _under(address: str, pages: Pages) -> Pages:
    return {f"{address}feedback.html": pages["feedback.html"]}


def _as_their_file(address: str, pages: Pages) -> Pages:
    """Canvas shows it under the name of the student's own file, so it must open as that kind."""
    kind, text = PurePosixPath(address).suffix.lower(), pages["feedback.txt"]
    if kind == ".py":
        text = b"".join(b"# " + line for line in text.splitlines(keepends=True))
    return {address: zip_bytes(pages) if kind == ".zip" else text}


PACKING: dict[str, Callable[[str, Pages], Pages]] = {
    "canvas": _as_their_file,
    "moodle": _under,
    "brightspace": _under,
}


def write_archives(
    outputs: Outputs, results: Sequence[Result], moodle: Mapping[str, Result] | None
) -> tuple[list[str], list[str]]:
    """The names of those written, and who is in none. `moodle` is by address, from a worksheet."""
    written = []
    left = {result.student.label: None for result in results if result.feedback}
    for platform, pack in PACKING.items():
        owners: Mapping[str, Result] = {
            result.arrival.address: result
            for result in results
            if result.arrival.platform == platform and result.arrival.address
        }
        if platform == "moodle" and moodle is not None:
            owners = moodle
        files: dict[str, bytes] = {}
        for address, result in owners.items():
            if result.feedback:
                page = outputs.folder / result.feedback
                kinds = (".html", ".txt")
                pages = {f"feedback{kind}": page.with_suffix(kind).read_bytes() for kind in kinds}
                files |= pack(address, pages)
                left.pop(result.student.label, None)
        name = f"{platform}-feedback.zip"
        if files:
            outputs.write(name, zip_bytes(files))
            written.append(name)
        else:
            outputs.remove(name)
    return written, list(left) if written else []


def xuexitong_rows(results: Sequence[Result]) -> list[list[Cell]]:
    """A score sheet by 学号. It is empty unless work came under its student's number."""
    scored = [result for result in results if result.score is not None]
    if not any(r.student.id.isdigit() and r.marks and not r.arrival.platform for r in scored):
        return []
    students = sorted(scored, key=lambda result: result.student.id)
    rows: list[list[Cell]] = [["学号", "姓名", "班级", "成绩"]]
    return rows + [
        [r.student.id, r.student.name or r.student.label, r.student.section, r.score]
        for r in students
    ]
