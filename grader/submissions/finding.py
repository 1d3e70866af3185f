"""Finds each function by its name, in whichever file the student wrote it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from grader.errors import Refusal
from grader.files.tree import File
from grader.submissions.model import Submission, Wanted
from grader.submissions.notebooks import SUFFIX, notebook_source
from grader.submissions.sources import (
    binds,
    code_lines,
    definition,
    finished,
    reachable,
    with_gaps,
    written,
)

CODE = (".py", ".pyw", ".ipynb")
TEXTS = (*CODE, ".txt", ".md")
MAY_HOLD_WORK = (*CODE, ".doc", ".docx", ".pdf", ".c", ".cpp", ".java")
HANDED_OUT = ("test_cases.py",)
MOST_BYTES = 4 * 2**20


def is_written(source: bytes, function: str) -> bool:
    return written(source, function) is not None or binds(source, function)


def is_stub(source: bytes, function: str) -> bool:
    return definition(source, function) is not None and not is_written(source, function)


def elsewhere(
    placed: Mapping[str, bytes], others: Mapping[File, bytes], wanted: Wanted, is_strict: bool
) -> Iterator[tuple[str, str, File]]:
    """The file and function as asked for, and where that function is, if it is not there.

    With `is_strict`, a different version in a file that nothing imports is refused too.
    """
    used = {placed[path] for path in reachable(placed, wanted)} if is_strict else set()
    for name, functions in wanted.items():
        for function in functions:
            source = placed.get(name, b"")
            copies = _filled_in(source, function, others)
            if len(copies) == 1:
                yield name, function, copies[0]
                continue
            if copies and is_strict:
                raise _rivals(copies[0].path, copies[1].path, function)
            if is_written(source, function) and not is_strict:
                continue
            versions = {
                body: file
                for file, other in reversed(list(others.items()))
                if (body := written(other, function))
            }
            if is_written(source, function):
                own = definition(source, function)
                rivals = [f for b, f in versions.items() if b != own and others[f] not in used]
                if own and rivals:
                    raise _rivals(name, rivals[0].path, function)
            elif len(files := list(versions.values())) > 1:
                raise _rivals(files[1].path, files[0].path, function)
            elif files:
                yield name, function, files[0]


def _filled_in(source: bytes, function: str, others: Mapping[File, bytes]) -> list[File]:
    """A starter may have its gaps in methods or helpers, which the function only calls.

    These files have every line of the starter's function, fill in one of its gaps, and add none.
    """
    gaps, body = with_gaps(source), written(source, function)
    copies = {
        other: file
        for file, other in (others.items() if gaps and body else ())
        if with_gaps(other) < gaps and gaps & finished(other)
        if code_lines(body or b"") <= code_lines(written(other, function) or b"")
    }
    return list(copies.values())


def unwritten(submission: Submission, wanted: Wanted) -> list[tuple[str, str]]:
    """The files and functions that are absent, or still as in the stub."""
    return [
        (name, function)
        for name, functions in wanted.items()
        for function in functions
        if not is_written(submission.files.get(submission.file_of(name, function), b""), function)
    ]


def may_hold(submission: Submission, wanted: Wanted, missing: Sequence[tuple[str, str]]) -> str:
    """The path of a file that was not graded, and in which the missing work may lie."""
    used = reachable(submission.files, [*wanted, *submission.moved.values()])
    spare = {
        path: data
        for path, data in submission.files.items()
        if path not in used and ", cell " not in path
    }
    for file in submission.unused:
        is_text = file.is_regular and file.name.lower().endswith(TEXTS) and file.size < MOST_BYTES
        data = file.read() if is_text else b""
        spare[file.path] = (file.name.endswith(SUFFIX) and notebook_source(data)) or data
    sent = [(submission.files[file], f) for file, f in missing if file in submission.files]
    is_empty = len(missing) == sum(map(len, wanted.values())) and all(is_stub(*s) for s in sent)
    graded = {submission.files[path] for path in used}
    for path, data in sorted(spare.items()):
        name = path.rpartition("/")[2].lower()
        if name in HANDED_OUT or (data and data in graded):
            continue
        if is_empty and name.endswith(MAY_HOLD_WORK):
            return path
        for wanted_file, function in missing:
            stem = wanted_file.removesuffix(".py").lower()
            is_named_so = wanted_file not in submission.files and stem in name
            is_defined = f"def {function}".lower().encode() in data.lower()
            is_defined = is_defined and not is_stub(data, function)
            if name.endswith(TEXTS) and (is_named_so or is_defined or function.lower() in name):
                return path
    return ""


def _rivals(one: str, other: str, function: str) -> Refusal:
    return Refusal("submission:rival-functions", one=one, other=other, function=function)
