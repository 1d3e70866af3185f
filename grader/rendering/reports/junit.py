"""JUnit XML: a suite for each exercise. GitLab shows only a failure's text, so points go there."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.files.controls import printable
from grader.rendering.reports import wording
from grader.rendering.reports.plain import case_feedback, inert
from grader.report import ExerciseReport, Report


def render(report: Report) -> str:
    root = Element("testsuites", name=printable(report.assignment))
    root.extend([_suite(exercise, report) for exercise in report.exercises])
    for count in ("tests", "failures", "errors"):
        root.set(count, str(sum(int(suite.attrib[count]) for suite in root)))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(exercise: ExerciseReport, report: Report) -> Element:
    failures = sum(not case.passed for case in exercise.cases)
    counts = {"tests": str(len(exercise.cases)), "failures": str(failures), "errors": "0"}
    suite = Element("testsuite", {"name": exercise.id, **counts})
    properties = SubElement(suite, "properties")
    for name, value in (("score", exercise.score), ("max_score", exercise.max_score)):
        SubElement(properties, "property", name=name, value=str(value))
    for case in exercise.cases:
        test = SubElement(suite, "testcase", classname=exercise.id, name=printable(case.name))
        if not case.passed:
            failure = SubElement(test, "failure", message=wording.headline(exercise))
            failure.text = case_feedback(exercise, case)
    if caveats := wording.remarks(report):
        SubElement(suite, "system-out").text = inert(*caveats)
    return suite
