import pytest

from grader.classroom.intake import take_in
from grader.classroom.matching import match_roster
from grader.classroom.roster import read_roster
from grader.classroom.student import Student
from grader.errors import Refusal


@pytest.fixture
def roster(tmp_path):
    def roster(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return roster


@pytest.mark.parametrize(
    "text",
    [
        "name,id\nStudent One,007\n",
        "Student,ID,Section\nStudent One,007,A\n",
        "Class list,\n,\nStudent ID,Full Name\n007,Student One\n,\n",
        "name,id\nStudent\xa0One,007.0\n-,\n",
        "First name;Last name;ID number\nStudent;One;007\n",
        "学号,姓名\n007,Student One\n007,Student One\n",
    ],
)
def test_headers_as_people_write_them(roster, text):
    assert roster(text) == [Student("Student One", "Student One", "007")]


def test_a_canvas_export_keeps_its_two_ids_apart(roster):
    text = 'Student,ID,SIS User ID,Section\n  Points Possible,,,\n"One, Student",11,007,A\n'
    assert roster(text) == [Student("One, Student", "One, Student", "007", canvas_id="11")]


def test_a_canvas_export_may_lack_the_schools_ids(roster):
    text = "Student,ID,Section,Lab (5)\n  Points Possible,,,10\nAmy,11,A,\n"
    assert roster(text) == [Student("Amy", "Amy", canvas_id="11")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "no column headed"),
        ("name,id\n", "no students"),
        ("name,id\nA,1\nB,1\n", "rows 2 and 3 have the same id"),
    ],
)
def test_refusals(roster, text, cause):
    with pytest.raises(Refusal, match=f"roster.csv: .*{cause}"):
        roster(text)


@pytest.mark.parametrize(
    "sender",
    [Student("007"), Student("s1"), Student("onestudent", canvas_id="11"), Student("student_one"),
     Student("7-x", "x", "7")],
)  # fmt: skip
def test_a_sender_is_found_by_number_email_or_name(roster, sender):
    people = roster("name,id,email\nStudent One,007,s1@example.org\nStudent Two,008,\n")
    assert match_roster([sender], people) == {sender: people[0]}


def test_namesakes_are_never_guessed(roster):
    people = roster("name,id\n学生甲,1\n学生甲,2\n学生乙,3\n")
    assert match_roster([Student("学生甲"), Student("9-学生乙", "学生乙", "9")], people) == {}
    assert match_roster([Student("2-学生甲", "学生甲", "2")], people).popitem()[1] == people[1]


@pytest.mark.parametrize(
    ("logins", "found"),
    [(["mj_oneil"], "mj_oneil"), (["oneil"], "oneil"), (["mj_oneil", "oneil"], None)],
)
def test_a_blackboard_login_with_an_underscore_never_goes_to_another(
    roster, tmp_path, logins, found
):
    (folder := tmp_path / "download").mkdir()
    (folder / "HW_mj_oneil_attempt_2026-03-01-09-00-00_bfs.py").write_text("pass")
    (upload,) = take_in(folder, ["bfs.py"]).uploads
    people = roster(
        "name,id\n" + "".join(f"Student {n},{login}\n" for n, login in enumerate(logins))
    )
    entry = match_roster([upload.student], people).get(upload.student)
    assert (entry and entry.id) == found
