"""Gets one record for each task out of children that may hang, die or write anything."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from contextlib import suppress
from typing import Protocol

from grader.sandbox.child import faults, wire
from grader.sandbox.child.faults import Fault
from grader.sandbox.job import Account, Allowance, Job
from grader.sandbox.launch import RunnerBroken
from grader.sandbox.meter import TICK, Meter
from grader.sandbox.orders import order_for

START_SECONDS = 30
RESUME_SECONDS, RESUME_BYTES = 0.1, 1 << 15
BRIEF = 1.1
"""A task of more seconds needs a new child, since a limit on CPU time cannot be raised."""
PACKAGE_SECONDS = 1.5
"""On top of the import limit, for loading the allowed packages that a submission names."""
RECORD_BYTES, STEP_BYTES, MOST_BYTES = 4 << 20, 256, 256 << 20

SPENT = Fault("time", "was not run to the end: other cases used up this exercise's time")
TOO_LARGE = Fault(
    "output", "recorded far more than this search needs: do OPEN and CLOSED only grow?"
)
GARBLED = Fault("died", "wrote into the grader's own channel")
DIED = Fault("died", "ended the Python process before the function returned")
CRASHED = Fault("died", "crashed Python; the usual cause is recursion that goes too deep")


class Child(Protocol):
    pid: int

    def send(self, order: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """Some bytes; None if none came in time; no bytes at the end."""

    def discard(self) -> None:
        """Ends the child, unless that is done."""

    def exit_code(self) -> int:
        """Ends the child and says how it ended."""


class ProcessFactory(Protocol):
    def take(self) -> Child: ...

    def close(self) -> None: ...


class Lost(Exception):
    """The child will send nothing more of use."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Supervisor:
    """A fork costs as much as an exercise, so a child that did well is kept for its room."""

    def __init__(self, factory: ProcessFactory) -> None:
        self._factory = factory
        self._idle: dict[str, Channel] = {}
        self._owner: tuple[object, ...] = ()

    def run(self, job: Job, allowance: Allowance) -> list[bytes]:
        if (owner := (allowance, job.submission, job.limits)) != self._owner:
            self.dismiss()
            self._owner = owner
        account = allowance.open(job)
        records: list[bytes] = []
        while len(records) < len(job.tasks) and account.left > 0:
            order = order_for(job, account, first=len(records))
            channel = self._resumed(job.room, order) or _started(self._factory.take(), order)
            channel.account = account
            try:
                records += _collect(channel, order, account)
            except BaseException:
                channel.child.discard()
                raise
            if job.room and not any(b'"fault":' in line or b'"notes":' in line for line in records):
                self._idle[job.room] = channel
            else:
                channel.child.discard()
        return records + [_record(SPENT, job.file)] * (len(job.tasks) - len(records))

    def dismiss(self) -> None:
        while self._idle:
            self._idle.popitem()[1].child.discard()

    def _resumed(self, room: str | None, order: wire.Order) -> Channel | None:
        """The room's child, if it takes the order. It has run student code, so it may not."""
        if (channel := self._idle.pop(room or "", None)) is None:
            return None
        channel.account = Account(left=RESUME_SECONDS)
        with suppress(Lost, OSError):
            packed = order.pack()
            # Only what fits the channel's buffer can be sent without waiting for the child.
            if len(packed) <= RESUME_BYTES and max(task[3] for task in order.tasks) <= BRIEF:
                channel.child.send(packed)
                if channel.line(RESUME_SECONDS, RECORD_BYTES) == wire.STARTED:
                    return channel
        channel.child.discard()
        return None


def _collect(channel: Channel, order: wire.Order, account: Account) -> list[bytes]:
    """The records of as many tasks as this child gets through: at least one."""
    records: list[bytes] = []
    try:
        extra = PACKAGE_SECONDS if any(map(order.mentions, order.packages)) else 0
        line = channel.line(order.import_seconds, RECORD_BYTES, extra)
        if line not in (wire.IMPORTED, wire.IMPORT_STOPPED):
            raise Lost(GARBLED)
        account.import_overran |= line == wire.IMPORT_STOPPED
    except Lost as lost:
        account.import_overran |= lost.fault.kind == "time"
        return [_record(lost.fault, order.file)] * len(order.tasks)
    for _, _, steps, seconds in order.tasks:
        try:
            line = channel.line(seconds, min(RECORD_BYTES + STEP_BYTES * steps, MOST_BYTES))
        except Lost as lost:
            account.overran |= lost.fault.kind == "time"
            return [*records, _record(lost.fault, order.file)]
        if line.startswith(wire.LAST):
            account.overran = True
            return [*records, line.removeprefix(wire.LAST)]
        records.append(line)
    return records


def _started(child: Child, order: wire.Order) -> Channel:
    # Until the first line only our own code runs, so a failure is ours, and so is the time.
    channel = Channel(child, Account(left=START_SECONDS))
    try:
        child.send(order.pack())
        line = channel.line(START_SECONDS, RECORD_BYTES)
    except (Lost, OSError) as error:
        child.discard()
        raise RunnerBroken("the process for the student's code did not start") from error
    if line != wire.STARTED:
        child.discard()
        raise RunnerBroken(f"the student's code could not be started: {line.decode()}")
    return channel


def _record(fault: Fault, file: str) -> bytes:
    fields = fault._replace(file=file).fields()
    return wire.encode({"events": [], "tested": False, "fault": fields}).encode()


class Channel:
    """A child's lines, each within a time and a size. The time is charged to the account."""

    def __init__(self, child: Child, account: Account) -> None:
        self.account = account
        self.child = child
        self._meter = Meter(child.pid)
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()

    def line(self, seconds: float, size: int, extra: float = 0) -> bytes:
        due = self._used() + seconds + extra + TICK
        while not self._lines:
            # Measured before reading, so that a grader that was kept waiting blames no one.
            used = self._used()
            is_silent = not self._receive()
            if len(self._lines[0] if self._lines else self._partial) > size:
                raise Lost(TOO_LARGE)
            if self.account.left <= 0 and not self._lines:
                raise Lost(SPENT)
            # The child has a timer of its own, and knows the student's line: let it speak first.
            if is_silent and used > due + seconds / 5 + 2 * TICK:
                raise Lost(faults.OUT_OF_TIME)
            if is_silent and used > due:
                self._nudge()
        return self._lines.popleft()

    def _used(self) -> float:
        self.account.left -= self._meter.update()
        return self._meter.seconds

    def _receive(self) -> bool:
        chunk = self.child.receive(TICK)
        if chunk is None:
            return False
        if not chunk:
            raise Lost(CRASHED if self.child.exit_code() == -signal.SIGSEGV else DIED)
        self._partial += chunk
        if b"\n" in chunk:
            *lines, self._partial = self._partial.split(b"\n")
            self._lines.extend(map(bytes, lines))
        return True

    def _nudge(self) -> None:
        """Rings the timer of a child that sleeps, and so uses no CPU time."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.kill(self.child.pid, signal.SIGPROF)
