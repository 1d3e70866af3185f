"""`grade run --replay`: shows what the code printed, and the traceback of a crash."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from traceback import FrameSummary, format_list

from exercises.faults import FaultKind
from grader.assignment import Assignment
from grader.files.controls import printable
from grader.grading.replaying import replayed
from grader.harness.request import MOST_PRINTED
from grader.jobs import Job
from grader.kinds.records import Output, read_output
from grader.messages import Message, say, worded
from grader.report import Report
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission
from grader.submissions.sources import lines_of

IN_PYTHONS_WORDS = (FaultKind.EXCEPTION, FaultKind.SYNTAX, FaultKind.PYTHON2)


def replay(
    assignment: Assignment, submission: Submission, folder: Path, runner: Runner, debug: bool
) -> Report:
    def watched(job: Job) -> list[bytes]:
        if debug:
            from grader.sandbox.debugging import run_here

            records = run_here(job, folder, runner.slow_statements(job))
        else:
            records = runner.run(job)
        for output in map(read_output, records):
            _show_printed(output.printed)
            _show_traceback(output, submission, folder)
        return records

    protection = Message("command:replayed") if debug else runner.confinement()
    return replayed(assignment, submission, watched, runner.run, protection)


def _show_printed(text: str) -> None:
    for line in text.removesuffix("\n").split("\n") if text else ():
        print(printable(line.removesuffix("\r").expandtabs()))
    if len(text.encode()) >= MOST_PRINTED:
        print(say("command:output-cut"))


def _show_traceback(output: Output, submission: Submission, folder: Path) -> None:
    """Prints it as Python does, so that an editor links to its lines."""
    if not output.traceback or (output.fault and output.fault.kind is FaultKind.UNWRITTEN):
        return
    frames = []
    for file, line, name in output.traceback:
        text = "".join(lines_of(submission.files.get(file, b""))[int(line) - 1 : int(line)])
        frames.append(FrameSummary(os.path.join(folder.resolve(), file), line, name, line=text))
    cause = worded(output.fault.message) if output.fault else ""
    if output.fault and output.fault.kind not in IN_PYTHONS_WORDS:
        cause = say("faults:your-code", does=cause)
    text = f"{say('lines:traceback')}\n{''.join(format_list(frames))}{cause}"
    sys.stdout.flush()
    print(*map(printable, text.split("\n")), "", sep="\n", file=sys.stderr, flush=True)
