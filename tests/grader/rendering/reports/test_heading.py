"""What stands at the top of a report."""

import pytest

from grader.grading.report import Report
from grader.rendering.reports import FORMATS

REPORT = Report("Search", 8, 10, (), "none", student="Li <b>Yi", remarks=("2 days late: -2.",))


@pytest.mark.parametrize(("form", "name"), [("text", "Li <b>Yi"), ("html", "Li &lt;b&gt;Yi")])
def test_a_report_names_its_student_and_gives_the_remarks(form, name):
    shown = FORMATS[form](REPORT)
    assert shown.index(f"Student: {name}") < shown.index("2 days late: -2.")


def test_the_student_and_the_remarks_are_stored():
    assert Report.from_json(REPORT.to_json()) == REPORT
