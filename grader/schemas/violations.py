"""Words for a schema violation: the field, the cause and the nearest valid value."""

from __future__ import annotations

from reprlib import repr as brief
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from grader.errors import choices


def describe(schema: dict[str, Any], document: Any) -> str:
    error = best_match(Draft202012Validator(schema).iter_errors(document))
    if error is None:
        return "it holds a value that JSON cannot carry"
    field = error.json_path.removeprefix("$").removeprefix(".")
    return f"{field}: {_cause(error)}" if field else _cause(error)


def _cause(error: ValidationError) -> str:
    value: Any = error.instance
    rule: Any = error.schema
    if error.validator == "enum":
        return f"{brief(value)} is not allowed; {choices(value, rule['enum'])}"
    if error.validator == "additionalProperties":
        unknown = next(key for key in value if key not in rule["properties"])
        return f"unknown field {brief(unknown)}; {choices(unknown, rule['properties'])}"
    return error.message.replace(repr(value), brief(value))[:300]
