"""The player of a report: the student's run beside the expected one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.grading.report import Example
from grader.messages import say
from grader.rendering.figures.backdrops import entries_figure, problem_figure
from grader.rendering.player import Marks, Player, Side, Step, picture_of, step_of
from reference.check.frames import Frame


def comparison(example: Example) -> Player | None:
    """None if nothing of the student's run was seen."""
    seen, expected, finding = example.seen, example.expected, example.finding
    if not expected or (len(seen) < 2 and all(frame.open is None for frame in seen)):
        return None
    frames = [*expected, *seen]
    passes = range(min(f.number for f in frames), max(f.number for f in frames) + 1)
    start, where, odd = seen[-1].number, "", None
    if finding and finding.where != "result" and finding.number >= passes.start:
        start, where, odd = finding.number, finding.where, finding.state
        passes = range(passes.start, max(passes.stop, start + 1))

    nearest = sorted(frames, key=lambda frame: abs(frame.number - start))
    entries = [entry for frame in frames for entry in frame.open or ()]
    named = [odd, *(frame.taken for frame in nearest), *(entry.state for entry in entries)]
    named += [state for frame in nearest for state in frame.closed or ()]
    states = [state for state in dict.fromkeys(named) if state is not None]
    drawn = problem_figure(example.problem, states)
    figure = drawn or entries_figure(example.problem, entries, states)

    def side(title: str, run: Sequence[Frame], difference: str) -> Side:
        by_number = {frame.number: frame for frame in run}
        steps = []
        for number in passes:
            place = where if number == start else ""
            frame = by_number.get(number)
            step = (
                step_of(example.problem, frame, place, odd)
                if frame
                else Step(say("report:no-further-pass"))
            )
            is_in_words = place not in ("", "open", "closed")
            steps.append(replace(step, difference=difference) if is_in_words else step)
        history = _history([by_number.get(number) for number in passes])
        return Side(title, [picture_of(figure, history, grows=drawn is None)], steps)

    note = say("report:long-run", first=passes[0], last=passes[-1])
    sides = [
        side(say("report:your-run"), seen, finding.seen if finding else ""),
        side(say("report:expected-run"), expected, finding.expected if finding else ""),
    ]
    return Player(sides, passes, start, bool(where), note if passes.start else "")


def _history(frames: Sequence[Frame | None]) -> Iterator[Marks]:
    """What a frame does not show stays as it last was."""
    marks: Marks = {}
    for frame in frames:
        parents = {state: parent for state, (_, parent) in marks.items()}
        marks = {s: ("finished", m[1]) if m[0] == "current" else m for s, m in marks.items()}
        if frame and frame.open is not None and frame.closed is not None:
            is_cut = {"waiting": frame.more_open, "finished": frame.more_closed}
            marks = {state: mark for state, mark in marks.items() if is_cut[mark[0]]}
            marks |= {state: ("finished", parents.get(state)) for state in frame.closed}
            # Of a state's entries the cheapest counts, and among equals the first.
            for entry in sorted(frame.open, key=lambda entry: entry.g or 0)[::-1]:
                marks[entry.state] = ("waiting", entry.parent)
        if frame and frame.taken is not None:
            marks[frame.taken] = ("current", parents.get(frame.taken))
        yield marks
