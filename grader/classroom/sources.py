"""The sources that were run, kept in the results for appeals, regrades and plagiarism tools."""

from __future__ import annotations

from collections.abc import Mapping

from grader.classroom.outputs import Outputs
from grader.classroom.records import Record
from grader.classroom.stems import file_stems
from grader.submissions.model import Submission, Wanted
from grader.submissions.notebooks import SUFFIX, cell_files
from grader.submissions.sources import reachable

SOURCES = "sources/{}"


def sources_run(submission: Submission, wanted: Wanted) -> dict[str, bytes]:
    """The exercise files and what they may import. A notebook stands for its cells."""
    paths = reachable(submission.files, [*wanted, *submission.moved.values()])
    return {path: submission.files[path] for path in paths if path.endswith((".py", SUFFIX))}


def functions_in(submission: Submission, wanted: Wanted) -> tuple[tuple[str, str, str], ...]:
    return tuple((file, f, submission.file_of(file, f)) for file in wanted for f in wanted[file])


def places(stem: str, sources: Mapping[str, bytes]) -> dict[str, str]:
    """Where each source is kept: under its own path, unless some system cannot hold that."""
    folder = SOURCES.format(stem)
    kept: dict[str, str] = {}
    for path, spare in zip(sources, file_stems(list(sources)), strict=True):
        parts = [part.strip("_") for part in path.removesuffix(".py").split("/")]
        is_portable = len(path) < 100 and all(file_stems([part]) == [part] for part in parts)
        own = f"{folder}/{path}"
        is_free = own.casefold() not in map(str.casefold, kept.values())
        kept[path] = own if is_portable and is_free else f"{folder}/{spare}~.py"
    return kept


def kept_submission(record: Record, wanted: Wanted, outputs: Outputs) -> Submission | None:
    """The work as it was graded, if it is all there and nothing more is asked for now."""
    asked = {(file, function) for file in wanted for function in wanted[file]}
    if not asked <= {(file, function) for file, function, _ in record.functions}:
        return None
    files = {}
    for path, place in record.sources:
        if (source := outputs.read(place)) is None:
            return None
        files[path] = source
        files.update(cell_files(path, source) if path.endswith(SUFFIX) else ())
    return Submission(
        files, {(file, f): path for file, f, path in record.functions if path != file}
    )
