"""Each student's own page, made from their stored report and their final score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.classroom.grading import STAFF_REPORT
from grader.classroom.outputs import Outputs
from grader.classroom.records import Record, digest
from grader.classroom.results import Result, Scheme, Status
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.files.tables import number
from grader.messages import Message, language, say, titled, worded
from grader.pool import Failure, run_all
from grader.rendering.reports import FORMATS
from grader.report import Report
from grader.report_json import from_json, to_json

FEEDBACK = {"feedback/{}.html": "html", "feedback/{}.txt": "text"}
"""Paths, with a gap for the student, and their formats. The summary links to the first."""
_ABOUT_THEIR_FILES = ("submission:", "files:")
"""Any other cause for a flag is a doubt of whose work it is, and may name a classmate."""


@dataclass(frozen=True)
class Page:
    title: str
    student: str
    score: float | None
    most: float
    remarks: tuple[str, ...]
    report: bytes | None
    """The staff's, as JSON. Without one, the page is only its remarks."""

    def headed(self) -> Report:
        """The report under the student's name, with their final score."""
        assert self.report is not None and self.score is not None
        return replace(
            _parsed(self.report),
            student=self.student,
            score=self.score,
            max_score=self.most,
            remarks=self.remarks,
        )


def page_of(record: Record, scheme: Scheme, files: Sequence[str], outputs: Outputs) -> Page:
    result = record.result
    own = scheme if result.is_out_of(scheme) else result.scheme or scheme
    remarks = (*_if_ungraded(result, files), *result.settled.remarks)
    return Page(
        titled(scheme.title),
        _named(result.student),
        result.score,
        replace(own, by_hand=scheme.by_hand).total,
        tuple(map(worded, remarks)),
        outputs.read(STAFF_REPORT.format(record.stem)) if result.marks else None,
    )


def _named(student: Student) -> str:
    name = student.name or student.label
    return name if student.id in name else say("feedback:name-and-id", name=name, id=student.id)


def _if_ungraded(result: Result, files: Sequence[str]) -> Iterator[Message]:
    if result.status is not Status.FLAGGED or result.settled.is_set:
        return
    cause = result.notes[0] if result.notes else None
    if isinstance(cause, Message) and cause.code.startswith(_ABOUT_THEIR_FILES):
        yield Message("feedback:not-graded", cause=cause)
        yield Message("feedback:what-to-send", files=tuple(files))
    else:
        yield Message("feedback:ask-staff", files=tuple(files))


def write_feedback(
    records: Sequence[Record],
    scheme: Scheme,
    files: Sequence[str],
    outputs: Outputs,
    is_wanted: bool,
    workers: int,
) -> list[Record]:
    """Brings pages up to date. Unless feedback `is_wanted`, only those that are there already."""
    done = {record.stem: record for record in records}

    def tasks() -> Iterator[tuple[Record, Page]]:
        for record in records:
            record = done[record.stem] = _reworded(record, outputs)
            paths = [path.format(record.stem) for path in FEEDBACK]
            if not (is_wanted or paths[0] in record.documents):
                continue
            page = page_of(record, scheme, files, outputs)
            # The first release's pages stay as they were sent, until there is more to say.
            is_as_sent = not (record.page or page.remarks) and record.result.marks
            is_current = is_as_sent or record.page == digest(page)
            if is_current and all(map(outputs.is_intact, paths)):
                done[record.stem] = _linked(record, paths[0])
            elif page.report or page.remarks:
                yield replace(record, page=digest(page)), page
            else:
                for path in paths:
                    outputs.remove(path)
                left = {path: d for path, d in record.documents.items() if path not in paths}
                done[record.stem] = _linked(replace(record, documents=left, page=""), "")

    with closing(run_all(_renderer, tasks(), workers)) as answers:
        for record, answer in answers:
            if isinstance(answer, Failure):
                student = record.result.student.label
                raise Refusal("feedback:failed", student=student, cause=answer.cause)
            documents = {path.format(record.stem): data for path, data in answer.items()}
            for path, data in documents.items():
                outputs.write(path, data)
            digests = {**record.documents, **{path: outputs.digests[path] for path in documents}}
            done[record.stem] = _linked(replace(record, documents=digests), next(iter(documents)))
    return list(done.values())


def _reworded(record: Record, outputs: Outputs) -> Record:
    """Puts the staff report into this run's language. Nobody is graded again for that."""
    name = STAFF_REPORT.format(record.stem)
    if record.language in ("", language()) or not (report := outputs.read(name)):
        return record
    outputs.write(name, f"{to_json(_parsed(report), keeps_messages=True)}\n".encode())
    documents = {**record.documents, name: outputs.digests[name]}
    return replace(record, documents=documents, language=language())


def _linked(record: Record, path: str) -> Record:
    return replace(record, result=replace(record.result, feedback=path))


def _renderer() -> nullcontext[Callable[[Page], dict[str, bytes]]]:
    return nullcontext(_rendered)


def _rendered(page: Page) -> dict[str, bytes]:
    if page.report:
        shown = page.headed().for_student()
        texts = [FORMATS[name](shown) for name in FEEDBACK.values()]
    else:
        texts = _notice(page)
    encoded = (text.encode(errors="backslashreplace") for text in texts)
    return dict(zip(FEEDBACK, encoded, strict=True))


def _notice(page: Page) -> list[str]:
    from grader.rendering import pages
    from grader.terminal import paragraph

    texts = [say("report:student", student=page.student), *page.remarks]
    if page.score is not None:
        texts.insert(1, say("feedback:score", score=number(page.score), most=number(page.most)))
    plain = "\n\n".join(map(paragraph, [page.title, *texts])) + "\n"
    return [pages.render("notice.html", page=page, texts=texts), plain]


@lru_cache(maxsize=64)
def _parsed(report: bytes) -> Report:
    """Most of a class gets one of a few reports."""
    return from_json(report)
