"""The tool: it runs submissions, judges them and reports. The Python API is in `grader.api`."""

# Every worker imports this file, so it imports nothing until a name is asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import (
        case_feedback,
        feedback,
        grade_folder,
        load_assignment,
        render,
        trace_problem,
    )
    from grader.errors import Refusal

__all__ = [
    "Refusal",
    "case_feedback",
    "feedback",
    "grade_folder",
    "load_assignment",
    "render",
    "trace_problem",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("grader.api"), name)
