"""The sentences of feedback. Every format says the same things, from here."""

from __future__ import annotations

from dataclasses import dataclass, replace

from grader.grading.report import CaseReport, Example, ExerciseReport, Finding, Report
from reference.check.difference import cost_text, some
from reference.check.run import Fault

WHOLE_SENTENCES = ("exception", "syntax", "missing", "forbidden", "invalid")
"""The messages of the other kinds of fault say what the code does."""
LOOPS = ("steps", "time", "memory", "recursion")
"""Faults that stop a loop at whichever of its lines happens to be running."""


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    explanation: str
    question: str


def score_text(scored: Report | ExerciseReport | CaseReport) -> str:
    return f"{cost_text(scored.score)} / {cost_text(scored.max_score)}"


def lessons(exercise: ExerciseReport) -> list[Lesson]:
    if not exercise.mistakes:
        return []
    from reference.mistakes import MISTAKES

    known = [MISTAKES[name] for name in exercise.mistakes if name in MISTAKES]
    return [Lesson(m.id, m.title, m.explanation, m.question) for m in known]


def headline(exercise: ExerciseReport) -> str:
    failing = [case for case in exercise.cases if not case.passed]
    if not failing:
        return "Full marks"
    if named := lessons(exercise):
        return "; ".join(f"{lesson.title} ({lesson.id})" for lesson in named)
    if exercise.convention:
        return "Correct under another convention"
    if all(case.hidden for case in failing):
        return "Hidden cases lost points"
    public = [case for case in failing if not case.hidden]
    if all(case.fault and case.fault.kind in ("missing", "unwritten") for case in public):
        return "Nothing to grade yet"
    if all(case.fault for case in public):
        return "The code gave no answer"
    if all(c.result and c.order and c.finding and c.finding.where == "trace" for c in public):
        return "The search is right, but trace(open, closed) did not get its tables"
    if exercise.example is None:
        return "Points were lost"
    return "No known mistake fits; here is the first difference"


def convention_text(exercise: ExerciseReport) -> str | None:
    if exercise.convention is None:
        return None
    lead = "Your search is correct under another convention, and keeps its result points."
    return f"{lead} {exercise.convention}"


def problem_text(example: Example) -> str:
    lead = f"Case {example.case}" if example.case else "Smallest graph that shows it"
    limit = "" if example.limit is None else f"   limit {example.limit}"
    problem = example.problem
    named = {problem.get("start"), *(edge[1] for edge in problem.get("edges", ()))}
    is_goalless = problem["kind"] == "graph" and named.isdisjoint(problem["goals"])
    remark = "   (no edge leads to a goal)" * (is_goalless and problem["directed"])
    return f"{lead}:   {example.description}{limit}{remark}"


def finding_text(finding: Finding) -> str:
    if finding.where == "result":
        when = "Result"
    elif finding.number == 0:
        when = "Before the first pass"
    else:
        when = f"{'After pass' if finding.where in ('open', 'closed') else 'Pass'} {finding.number}"
    return f"{when}. Expected: {finding.expected}. Seen: {finding.seen}."


def fault_text(fault: Fault) -> str:
    place = ", line ".join(str(part) for part in (fault.file, fault.line) if part)
    message = fault.message if fault.kind in WHOLE_SENTENCES else f"your code {fault.message}"
    return f"{place}: {message}" if place and fault.kind != "missing" else message


def example_texts(example: Example) -> list[str]:
    """What went wrong on the example, apart from a fault."""
    texts = []
    if finding := example.finding:
        texts += [finding_text(finding), f"Rule: {finding.rule}"]
    if (answer := example.wrong_answer) and not (finding and finding.where == "result"):
        texts.append(f"Result. Expected: {answer.expected}. Seen: {answer.seen}.")
    return texts


def case_text(case: CaseReport) -> str:
    """Why one case lost points."""
    texts = [fault_text(case.fault)] if case.fault else []
    if case.finding:
        texts.append(f"{finding_text(case.finding)} Rule: {case.finding.rule}")
    return " ".join(texts) or ("Passed." if case.passed else "Points were lost.")


def fault_texts(exercise: ExerciseReport) -> list[str]:
    """Each cause once, with the cases that it cost."""
    causes: dict[object, tuple[Fault, list[str]]] = {}
    for case in exercise.cases:
        if fault := case.fault:
            key = (fault.kind, fault.error, fault.file, None if fault.kind in LOOPS else fault.line)
            if exercise.mistakes and fault.kind in LOOPS:  # the mistake explains it: hint no more
                fault = replace(fault, message=fault.message.partition(":")[0])
            causes.setdefault(key, (fault, []))[1].append(case.name)
    shown = sum(case.name != "hidden cases" for case in exercise.cases)
    texts = [
        f"{fault_text(fault)} ({'every case' if len(names) == shown > 1 else some(names, most=3)})"
        for fault, names in causes.values()
    ]
    return texts[:5] + [f"Note: {fault_text(note)}" for note in exercise.notes]


def failing_text(exercise: ExerciseReport) -> str:
    names = [case.name for case in exercise.cases if not case.passed]
    return f"Lost points in {len(names)} of {len(exercise.cases)}: {some(names, most=6)}"


def caveats(report: Report) -> list[str]:
    texts = []
    if report.is_partial:
        texts.append("Only part of the assignment was run, so this is not a grade.")
    if report.withheld:
        texts.append(
            f"This is a self-check, not your final grade: {report.withheld} hidden "
            f"{'case also counts' if report.withheld == 1 else 'cases also count'}."
        )
    return texts
