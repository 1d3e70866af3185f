from grader.classroom.results import ExerciseMarks, Marks, Result, Scheme, Status
from grader.classroom.student import Student
from grader.classroom.summary import CommonMistake, HardCase, summarize
from grader.classroom.summary_text import summary_text

SCHEME = Scheme("Search", 10, ("bfs",))


def graded(label, score, mistake="", failed=()):
    exercise = ExerciseMarks("bfs", score, mistake, mistake.upper(), failed)
    return Result(Student(label), Status.GRADED, Marks(score, (exercise,)))


def test_only_graded_students_count():
    results = [
        graded("a", 10),
        graded("b", 9.99, "rare", ("x",)),
        graded("c", 3, "common", ("x", "y")),
        graded("d", 3, "common", ("x",)),
        Result(Student("e"), Status.FLAGGED),
    ]
    summary = summarize(SCHEME, results)
    assert (summary.graded, summary.median) == (4, 6.495)
    assert {b.low: b.students for b in summary.distribution if b.students} == {30: 2, 90: 1, 100: 1}
    assert summary.hardest_cases == (HardCase("bfs", "x", 3), HardCase("bfs", "y", 1))
    assert summary.mistakes[0] == CommonMistake("bfs", "common", "COMMON", ("c", "d"))


def test_long_lists_are_cut_only_on_request():
    summary = summarize(SCHEME, [graded(f"s{n}", 1, "m") for n in range(5)])
    assert "s0, s1, and 3 more" in summary_text(summary, most=2)
    assert "s0, s1, s2, s3, s4" in summary_text(summary)


def test_a_class_with_no_scores_has_no_mean():
    text = summary_text(summarize(SCHEME, [Result(Student("a\x1b[2J"), Status.MISSING)]))
    assert text == "Search: 1 missing\n\nSent nothing\n  a\\x1b[2J\n"
