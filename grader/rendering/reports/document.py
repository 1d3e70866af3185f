"""A report as the JSON document that report.schema.json describes."""

from grader.report import Report
from grader.report_json import to_json


def render(report: Report) -> str:
    return to_json(report, indent=2) + "\n"
