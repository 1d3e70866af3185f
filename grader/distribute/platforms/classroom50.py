"""Classroom 50: a folder that the platform publishes, run in the student's checkout."""

from grader.assignment import FILE
from grader.distribute.packing import Files
from grader.distribute.platforms.model import Parts, Platform, template
from grader.rendering.reports import classroom50, markdown
from grader.rendering.reports.plain import inert


def _layout(parts: Parts) -> Files:
    script = template("autograder.txt", options=parts.options)
    return {"autograder.py": script, FILE: parts.toml, **parts.installation}


CLASSROOM50 = Platform(
    name="classroom50",
    out="classroom50",
    layout=_layout,
    results=lambda report, _: {
        "result.json": classroom50.render(report),
        "release-body.md": markdown.render(report),
    },
    unusable=lambda message, points: {
        "result.json": classroom50.unusable(message, points),
        "release-body.md": markdown.fenced(inert(message)) + "\n",
    },
    seconds=900,
    memory_mb=7168,
    is_public=True,
)
