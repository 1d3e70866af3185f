"""Names and numbers as people type them, and refusals that say where they stand."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from grader.errors import Refusal
from grader.messages import Message

Spec = dict[str, Any]
Fields = Mapping[str, Any]
"""What a spec is made from: the same keys, not yet checked."""

MAX_NAME = 100
MAX_COST = 10**12
NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,3})?")
COMMAS = re.compile(r"[\s,，、]+")


def shown(value: object) -> str:
    """A value, short and without control characters, to quote in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def name(value: object) -> str:
    if type(value) is str and value.isascii() and value.isalnum() and len(value) <= MAX_NAME:
        return value  # as nearly every state is
    if type(value) is not str and (isinstance(value, bool) or not isinstance(value, str | int)):
        raise Refusal("problem:not-a-name", value=shown(value))
    return _tidy_name(str(value))


@lru_cache(maxsize=4096)  # a state is named in each of its edges
def _tidy_name(typed: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not text:
        raise Refusal("problem:no-name")
    if len(text) > MAX_NAME:
        raise Refusal("problem:long-name", name=shown(text), most=MAX_NAME)
    if not text.isprintable():
        raise Refusal("problem:invisible-name", name=shown(text))
    return text


def cost(value: object, what: str = "quantity:cost", signed: bool = False) -> float:
    """A number, zero or more unless signed. Whole numbers come back as ints. `what` is a code."""
    if type(value) is int and 0 <= value <= MAX_COST:  # as nearly every edge has
        return value
    number = value
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        number = float(text) if NUMBER.fullmatch(text) else None
    if isinstance(number, bool) or not isinstance(number, int | float) or number != number:
        raise Refusal("problem:not-a-number", what=Message(what), value=shown(value))
    if number < 0 and not signed:
        raise Refusal("problem:negative", what=Message(what), value=shown(value))
    if abs(number) > MAX_COST:
        raise Refusal("problem:too-large", what=Message(what), value=shown(value), most=MAX_COST)
    return int(number) if number == int(number) else float(number)


def whole(value: object, what: str, least: int = 0, most: int = MAX_COST) -> int:
    number = cost(value, what)
    if not isinstance(number, int) or not least <= number <= most:
        raise Refusal(
            "problem:not-whole", what=Message(what), value=shown(value), least=least, most=most
        )
    return number


def flag(fields: Fields, key: str, default: bool) -> bool:
    if not isinstance(value := fields.get(key, default), bool):
        raise Refusal("problem:no-flag", field=key, value=shown(value))
    return value


def items(value: object, what: str | Message) -> list[Any]:
    """A list, or text that holds one between commas or spaces."""
    if isinstance(value, str):
        return [item for item in COMMAS.split(value) if item]
    if not isinstance(value, list | tuple):
        raise Refusal("problem:not-a-list", what=what, value=shown(value))
    return list(value)


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Refusal("problem:key-twice", key=shown(key))
        table[key] = value
    return table


def goals_of(fields: Fields) -> list[Any]:
    goals = fields.get("goals", [])
    return list(goals) if isinstance(goals, list | tuple) else [goals]


def only_goal(fields: Fields) -> Any:
    goals = goals_of(fields)
    if len(goals) != 1:
        raise Refusal("problem:one-goal", found=len(goals))
    return goals[0]


def required(fields: Fields, key: str) -> Any:
    if key not in fields:
        raise Refusal("problem:missing-field", field=key)
    return fields[key]
