"""From the bytes that a student's process sent to a Run. Nothing in them is trusted."""

from __future__ import annotations

import json
from math import isfinite
from typing import Any

from grader.schemas import violation
from reference.check.run import Fault, Run, Tables


def read_run(line: bytes) -> Run:
    try:
        record = json.loads(line, parse_constant=_finite, parse_float=_finite, parse_int=_small)
        # JSON can spell half a surrogate pair, which no report could hold.
        if b"\\ud" in line.lower():
            record = json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
        wrong = violation("run", record)
    except (ValueError, RecursionError):
        wrong = "it is not JSON"
    if wrong:
        return Run((), fault=Fault("invalid", f"the run's record was tampered with: {wrong}"))
    return Run(
        events=[_tables(event) if type(event) is dict else event for event in record["events"]],
        path=record.get("path"),
        answer=record.get("answer"),
        fault=Fault(**record["fault"]) if "fault" in record else None,
        notes=tuple(Fault(**note) for note in record.get("notes", ())),
        tested=record["tested"],
    )


def _tables(event: dict[str, Any]) -> Tables:
    return Tables(event.get("open", ()), event.get("closed", ()), event.get("unreadable"))


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _small(digits: str) -> int:
    if len(digits) > 18:
        raise ValueError(digits)
    return int(digits)
