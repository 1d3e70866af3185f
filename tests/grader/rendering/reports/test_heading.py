"""What stands at the top of a report."""

import pytest

from grader.rendering.reports import FORMATS
from grader.report import Report
from grader.report_json import from_json, to_json

REPORT = Report("Search", 8, 10, (), "none", student="Li <b>Yi", remarks=("2 days late: -2.",))


@pytest.mark.parametrize(("form", "name"), [("text", "Li <b>Yi"), ("html", "Li &lt;b&gt;Yi")])
def test_a_report_names_its_student_and_gives_the_remarks(form, name):
    shown = FORMATS[form](REPORT)
    assert shown.index(f"Student: {name}") < shown.index("2 days late: -2.")


def test_the_student_and_the_remarks_are_stored():
    assert from_json(to_json(REPORT)) == REPORT
