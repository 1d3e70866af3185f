"""A schema violation as a message: the field, the cause and the nearest valid value."""

from __future__ import annotations

from reprlib import repr as brief
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from grader.errors import hint
from grader.messages import Message

SIMPLE = (
    "const", "exclusiveMinimum", "maxItems", "maxLength", "maximum", "minItems", "minLength",
    "minProperties", "minimum", "pattern",
)  # fmt: skip
"""The keywords whose sentence needs only the value and what the schema sets."""


def describe(schema: dict[str, Any], document: Any) -> Message:
    error = best_match(Draft202012Validator(schema).iter_errors(document))
    if error is None:
        return Message("schema:not-json")
    field = error.json_path.removeprefix("$").removeprefix(".")
    return Message("general:at", place=field, cause=_cause(error)) if field else _cause(error)


def _cause(error: ValidationError) -> Message:
    value: Any = error.instance
    rule: Any = error.validator_value
    match error.validator:
        case "enum":
            return Message("schema:enum", value=brief(value), hint=hint(value, rule))
        case "additionalProperties":
            known = error.schema["properties"]  # type: ignore[index]
            key = next(key for key in value if key not in known)
            return Message("schema:unknown-field", field=brief(key), hint=hint(key, known))
        case "required":
            return Message("schema:required", field=next(key for key in rule if key not in value))
        case "dependentRequired":
            key, needed = next(
                (k, n) for k in rule if k in value for n in rule[k] if n not in value
            )
            return Message("schema:dependency", field=key, needed=needed)
        case "type":
            types = tuple(map(repr, [rule] if isinstance(rule, str) else rule))
            return Message("schema:type", value=brief(value), types=types)
        case "minItems" | "minLength" | "minProperties" if rule == 1:
            return Message("schema:empty", value=brief(value))
        case "pattern" if isinstance(error.schema, dict) and "title" in error.schema:
            return Message(f"schema:pattern.{error.schema['title']}", value=brief(value))
        case keyword if keyword in SIMPLE:
            return Message(f"schema:keyword.{keyword}", value=brief(value), rule=rule)
    return Message("schema:invalid", value=brief(value))
