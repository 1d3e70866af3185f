"""Who sent which folder of a Gradescope "Export Submissions" zip."""

from __future__ import annotations

import re

from grader.classroom.student import Student

METADATA = "submission_metadata.yml"

_FOLDER = re.compile(r"(submission_\d+):")
_SECTION = re.compile(r"  :(\w+):.*")
_FIELD = re.compile(r"  ([- ]) :(\w+): *(.*)")


def submitters(metadata: str) -> dict[str, list[Student]]:
    """Reads by indentation: exports can be invalid YAML, and hold students' output deeper down."""
    people: dict[str, list[dict[str, str]]] = {}
    group: list[dict[str, str]] = []
    section = ""
    for line in re.split(r"\r?\n", metadata):
        if match := _FOLDER.fullmatch(line):
            group, section = people.setdefault(match[1], []), ""
        elif match := _SECTION.fullmatch(line):
            section = match[1]
        elif section == "submitters" and (match := _FIELD.fullmatch(line)):
            if match[1] == "-" or not group:
                group.append({})
            group[-1][match[2]] = match[3].strip("'\"").replace("''", "'")
    return {folder: [_student(folder, p) for p in group] for folder, group in people.items()}


def _student(folder: str, person: dict[str, str]) -> Student:
    name = person.get("name", "")
    return Student(name or folder, name, person.get("sid", ""), person.get("email", ""))
