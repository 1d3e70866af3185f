"""From the bytes that a student's process sent to a Run. Nothing in them is trusted."""

from __future__ import annotations

import json
from functools import lru_cache
from math import isfinite
from typing import Any

from exercises.faults import Fault
from grader.errors import Refusal
from grader.files.controls import printable
from grader.messages import Message, worded
from grader.sandbox.child.wire import Deed
from grader.schemas import violation
from reference.check.run import Entry, Run, Tables


def read_run(line: bytes, is_witnessed: bool = True) -> Run:
    try:
        record = _record(line)
        rows = list(map(Entry._make, record.get("rows", ())))
        return Run(
            events=[_tables(e, rows) if type(e) is dict else e for e in record["events"]],
            path=record.get("path"),
            answer=record.get("answer"),
            fault=_fault(record["fault"]) if "fault" in record else None,
            notes=tuple(map(_fault, record.get("notes", ()))),
            tested=record["tested"],
            value=record.get("value"),
            is_witnessed=is_witnessed,
        )
    except Refusal as refusal:
        return Run((), fault=Fault("invalid", Message("faults:invalid", cause=refusal.message)))


def read_deeds(line: bytes) -> list[Deed]:
    try:
        return [Deed(*deed) for deed in _record(line).get("deeds", ())]
    except Refusal:
        return []


def _record(line: bytes) -> Any:
    try:
        record = json.loads(line, parse_constant=_finite, parse_float=_finite, parse_int=_small)
        # JSON can spell half a surrogate pair, which no report could hold.
        if b"\\ud" in line.lower():
            record = json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
        wrong = violation("run", record)
    except (ValueError, RecursionError):
        raise Refusal("faults:not-json") from None
    if wrong:
        raise Refusal(wrong)
    return record


def _tables(event: dict[str, Any], rows: list[Entry]) -> Tables:
    unreadable = _message(event["unreadable"]) if "unreadable" in event else None
    try:
        entries = [rows[number] for number in event.get("open", ())]
    except (IndexError, TypeError):  # to the schema, 1.0 is an integer
        raise Refusal("kinds:malformed") from None
    return Tables(entries, event.get("closed", ()), unreadable)


def _fault(fields: dict[str, Any]) -> Fault:
    texts: dict[str, Any] = {
        key: printable(value) for key, value in fields.items() if isinstance(value, str)
    }
    if isinstance(fields["message"], dict):
        fields = {**fields, "message": _message(fields["message"])}
    return Fault(**fields | texts)


def _message(fields: dict[str, str]) -> Message:
    code = fields.pop("code")
    message = Message(code, **{name: printable(text) for name, text in fields.items()})
    try:
        worded(message)
    except KeyError:
        raise Refusal("faults:unknown-fault") from None
    return message


@lru_cache(maxsize=4096)
def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(text)
    return number


@lru_cache(maxsize=4096)
def _small(digits: str) -> int:
    if len(digits) > 18:
        raise ValueError(digits)
    return int(digits)
