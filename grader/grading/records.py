"""From the bytes that a student's process sent to a Run. Nothing in them is trusted."""

from __future__ import annotations

import json
from math import isfinite
from typing import Any

from exercises.faults import Fault
from grader.errors import Refusal
from grader.files.controls import printable
from grader.messages import Message, worded
from grader.sandbox.child.wire import Deed
from grader.schemas import violation
from reference.check.run import Run, Tables


def read_run(line: bytes, is_witnessed: bool = True) -> Run:
    try:
        record = _record(line)
        return Run(
            events=[_tables(event) if type(event) is dict else event for event in record["events"]],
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


def _tables(event: dict[str, Any]) -> Tables:
    unreadable = _message(event["unreadable"]) if "unreadable" in event else None
    return Tables(event.get("open", ()), event.get("closed", ()), unreadable)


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


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _small(digits: str) -> int:
    if len(digits) > 18:
        raise ValueError(digits)
    return int(digits)
