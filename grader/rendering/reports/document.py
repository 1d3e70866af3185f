"""A report as the JSON document that report.schema.json describes."""

from grader.grading.report import Report


def render(report: Report) -> str:
    return report.to_json(indent=2) + "\n"
