from datetime import date, datetime

import openpyxl
import pytest

from grader.classroom.adjusting import adjust
from grader.classroom.decisions import gather
from grader.classroom.lateness import Deadline
from grader.classroom.ledger import Ledger, edition
from grader.classroom.outputs import open_outputs
from grader.classroom.publishing import publish
from grader.classroom.records import Record, load_records, save_record
from grader.classroom.results import ExerciseMarks, Marks, Result, Scheme, Status
from grader.classroom.student import Student
from grader.errors import Refusal
from grader.files.text import STATED_DELIMITER
from grader.messages import Message, worded

SCHEME = Scheme("Search", 10, ("bfs",))
SEVEN = Marks(7, (ExerciseMarks("bfs", 7, "", "", ()),))
CLASS = [
    Record("amy", Result(Student("amy", "Amy Li", "001", "al@x.edu", "77"), Status.GRADED, SEVEN)),
    Record("yi1", Result(Student("=yi", "Li Yi", "002"), Status.GRADED, SEVEN)),
    Record("yi2", Result(Student("yi 2", "Li Yi", "003"), Status.FLAGGED)),
    Record("dee", Result(Student("dee"), Status.MISSING)),
]


class Folder:
    """Results with a gradebook, and the steps that follow grading."""

    def __init__(self, outputs):
        self.outputs, self.ledger = outputs, Ledger(None, {})
        self.file = outputs.folder.parent / "a.csv"
        self.run()

    def run(self, text=None, file=None):
        if text is not None:
            file = self.file
            file.write_text(text, "utf-8")
        self.decided = gather(self.outputs, file, CLASS, self.ledger, {})
        scheme = Scheme(**vars(SCHEME) | {"by_hand": self.decided.by_hand})
        records, warnings = adjust(CLASS, scheme, Deadline(), self.decided.adjustments)
        self.warnings = " ".join(map(worded, [*warnings, *self.decided.warnings]))
        publish(self.outputs, scheme, [record.result for record in records], [], None)
        self.ledger = Ledger(edition(scheme, records), {})
        return [record.result.score for record in records]

    def edit(self, old, new):
        book = self.outputs.folder / "gradebook.csv"
        text = book.read_text("utf-8")
        assert old in text
        book.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def folder(tmp_path):
    with open_outputs(tmp_path / "out", "batch") as outputs:
        yield Folder(outputs)


@pytest.mark.parametrize("name", ["amy", "AMY", "1", "al@x.edu", '"Li, Amy"', "77"])
def test_a_student_is_named_in_any_usual_way(folder, name):
    assert folder.run(f"student,points\n{name},+2\n") == [9, 7, None, None]


@pytest.mark.parametrize(
    ("text", "scores", "warning"),
    [
        ("Student;Points\namy;1,5\namy;−0,25\n", [8.25, 7, None, None], ""),
        ("student,points\namy,(1)\namy,2.5E+00\n", [8.5, 7, None, None], ""),
        ("student,points\namy,-9\n'=yi,9\n", [0, 16, None, None], "more than full marks"),
        ("姓名,学号,成绩\nLi Yi,003,0\n", [7, 7, 0, None], ""),
        ("student,points\n003,1\ndee,1\n", [7, 7, None, 1], "no score until"),
        ("student,points,score\namy,1,5\n", [5, 7, None, None], "not added"),
        ("student,report / 5\namy,4\n", [11, 7, None, None], "lack a mark by hand"),
        ("student,coment\namy,good\n", [7, 7, None, None], "did you mean 'comment'"),
    ],
)
def test_scores(folder, text, scores, warning):
    assert folder.run(text) == scores
    assert warning in folder.warnings and bool(warning) == bool(folder.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,points\namx,1\n", "row 2: no student is 'amx'; did you mean 'amy'"),
        ("student,points\nLi Yi,1\n", "could be any"),
        ("name,id,points\nAmy Li,002,1\n", "different students"),
        ("student,points\n,1\n", "names no student"),
        ("student,pionts\namy,1\n", "did you mean 'points'"),
        ("student,points\namy,1,5\n", "more cells"),
        ("student,points\namy,10%\n", "not a number"),
        ("student,score\namy,nan\n", "not a number"),
        ('student,score\namy,"1,000"\n', "not a number"),
        ("student,score\namy,1\n001,2\n", "row 2 and .* row 3"),
        ("student,report/5\namy,6\n", "from 0 to 5"),
        ("who,points\namy,1\n", "no column headed student"),
    ],
)
def test_a_refused_file_is_not_remembered(folder, text, cause):
    with pytest.raises(Refusal, match=cause):
        folder.run(text)
    assert folder.run() == [7, 7, None, None]


def test_the_file_is_remembered_read_again_and_outlived(folder):
    folder.run("student,points\namy,1\n")
    folder.file.write_text("student,points\namy,2\n")
    assert folder.run()[0] == 9
    folder.file.unlink()
    assert folder.run()[0] == 9 and "is gone" in folder.warnings
    assert folder.run("student,points\n")[0] == 7


def test_a_workbooks_day_is_not_its_midnight(folder):
    book = openpyxl.Workbook()
    for row in (["student", "due"], [1, date(2027, 3, 5)], [2, datetime(2027, 3, 5)]):
        book.active.append(row)
    book.save(path := folder.file.with_suffix(".xlsx"))
    folder.run(file=path)
    assert [each.due.hour for each in folder.decided.adjustments.values()] == [23, 0]


def test_a_workbooks_percentage_is_not_taken_for_points(folder):
    book = openpyxl.Workbook()
    for row in (["student", "score"], ["amy", 0.8]):
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.save(path := folder.file.with_suffix(".xlsx"))
    with pytest.raises(Refusal, match="row 2: '80%' is not a number"):
        folder.run(file=path)


def test_edits_in_either_book_last_until_they_are_deleted(folder):
    folder.run("student,comment\n002,- neat; =good\n")
    folder.edit("amy,7,", "amy,8.5,")
    book = openpyxl.load_workbook(folder.outputs.folder / "gradebook.xlsx")
    book.active["B4"] = 3
    book.save(folder.outputs.folder / "gradebook.xlsx")
    assert folder.run() == folder.run() == [8.5, 7, 3, None]
    assert "Amy Li,77,,,,8.5" in (folder.outputs.folder / "canvas.csv").read_text("utf-8")
    folder.edit("amy,8.5,", "amy,9,")
    assert folder.run() == [9, 7, 3, None]
    assert folder.decided.adjustments["yi1"].comment == "- neat; =good"
    (folder.outputs.folder / "edits.csv").unlink()
    assert folder.run() == [7, 7, None, None]


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("amy,7,10,9,", "bfs was edited"),
        ("amy,,10,7,", "erased"),
        ("amy,EX,10,7,", "not a number"),
        ("amy,6,10,6,graded,,,,Amy Li,001,al@x.edu,Search,,6,,,\n,", "an older gradebook"),
        ("bob,8,10,7,", "no student of the gradebook"),
    ],
)
def test_an_edit_that_cannot_be_taken_stops_the_run(folder, new, cause):
    folder.edit("amy,7,10,7,", new)
    with pytest.raises(Refusal, match=f"gradebook.csv, row 2: .*{cause}"):
        folder.run()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("student\n", "student,report/10\namy,8\n"),
        ("student,report/10\namy,8\n", "student\n"),
        ("student,report/10\namy,8\n", "student,report/10\namy,9\n"),
        ("student,report/10\namy,8\n", "student,essay/10\namy,9\n"),
    ],
)
def test_a_book_from_before_the_marks_by_hand_changed_sets_no_score(folder, before, after):
    book = folder.outputs.folder / "gradebook.csv"
    folder.run(before)
    older = book.read_bytes()
    folder.run(after)
    book.write_bytes(older)
    with pytest.raises(Refusal, match="an older gradebook"):
        folder.run()


def test_a_book_that_a_stopped_run_wrote_is_no_edit(folder):
    finished = folder.ledger
    folder.run("student,points\namy,1\n")
    folder.ledger = Ledger(finished.last, {}, [folder.ledger.last])
    folder.outputs.digests.clear()
    assert folder.run("student,points\namy,2\n")[0] == 9


def test_notes_are_stored_as_codes(folder):
    note = Message("submission:then", first=Message("submission:absent", files=("a",)), second="b")
    record = Record("a", Result(Student("a"), Status.FLAGGED, notes=(note, "text")))
    save_record(folder.outputs, record)
    assert load_records(folder.outputs) == [record]


def test_a_stated_delimiter_is_for_the_users_file_alone_and_need_not_be_repeated(
    folder, monkeypatch
):
    folder.edit("amy,7,", "amy,8,")
    monkeypatch.setenv(STATED_DELIMITER, ":")
    assert folder.run("student:points\n002:1\n") == folder.run() == [8, 8, None, None]
    monkeypatch.delenv(STATED_DELIMITER)
    assert folder.run() == [8, 8, None, None]


def test_a_comment_that_is_lengthened_in_the_gradebook_is_said_once(folder):
    folder.run("student,comment\namy,Neat.\n")
    folder.edit("Neat.", "Neat. See me.")
    folder.run()
    assert folder.decided.adjustments["amy"].comment == "Neat. See me."
