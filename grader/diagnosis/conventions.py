"""Tells when runs that lose points here are right by other rules, or by another textbook."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from exercises.faults import FaultKind
from exercises.message import Message
from grader.kinds.search import SearchExercise
from grader.messages import Text, joined
from reference.algorithms import Algorithm, conventions, procedures
from reference.algorithms.statement import Topic, sentences
from reference.algorithms.textbooks import CONVENTIONS, TEXTBOOKS
from reference.check.verdict import Attempt
from reference.search.rules import Rules, Shown, Ties


def convention_followed(exercise: SearchExercise, attempts: Sequence[Attempt]) -> Text | None:
    """Quotes each rule that the runs follow in place of the exercise's, and names their book."""
    algorithm, asked = exercise.algorithm, exercise.rules
    quoted = []
    if theirs := other_convention(algorithm, asked, attempts):
        differs = {
            Topic.TAKE: theirs.ties is not asked.ties,
            Topic.GOAL: asked.goal_test not in (None, theirs.goal_test),
            Topic.REPEATS: asked.repeats not in (None, theirs.repeats),
        }
        followed, rules = sentences(algorithm, theirs), sentences(algorithm, asked)
        quoted = [
            Message("report:other-rule", followed=followed[topic], rule=rules[topic])
            for topic in differs
            if differs[topic]
        ]
    return joined(*quoted, other_textbook(algorithm, attempts)) or None


def other_convention(
    algorithm: Algorithm, rules: Rules, attempts: Sequence[Attempt]
) -> Rules | None:
    """The sound rules, other than those set, under which every one of these runs is right."""
    if any(attempt.run.fault for attempt in attempts):
        return None
    looser = [Ties.ANY] if Ties.ANY in algorithm.tie_rules else []
    options = [
        fixed
        for ties in dict.fromkeys([rules.ties, *looser])
        for fixed in conventions(algorithm, Rules(None, None, ties))
    ]
    options.sort(
        key=lambda o: (o.goal_test is not rules.goal_test) + (o.repeats is not rules.repeats)
    )

    def is_followed(option: Rules) -> bool:
        return any(all(a.fits(p) for a in attempts) for p in procedures(algorithm, option))

    found = next(filter(is_followed, options), None)
    if found is None or found in conventions(algorithm, rules):
        return None
    if found.ties is rules.ties:
        return found
    exact = (replace(found, ties=ties) for ties in algorithm.tie_rules if ties is not Ties.ANY)
    return next(filter(is_followed, exact), found)


def other_textbook(algorithm: Algorithm, attempts: Sequence[Attempt]) -> Message | None:
    """Names the first convention under which every one of these runs is right.

    They are tried in the order given.
    """
    # A search that drops no repeats need not end on cases that were not chosen for it.
    runs = [a for a in attempts if not (a.run.fault and a.run.fault.kind is FaultKind.STEPS)]
    if not runs or any(attempt.run.fault for attempt in runs):
        return None
    for book, rows in TEXTBOOKS.items():
        if book == algorithm.convention or algorithm.id not in rows:
            continue
        row = CONVENTIONS[book][algorithm.id]
        if row.shows is Shown.NOTHING and any(attempt.run.is_traced for attempt in attempts):
            continue  # it would pass only because its tables went unread
        for procedure in procedures(row, row.rules):
            if all(
                a.fits(procedure) if a.run.fault else a.verdict(procedure).parts_right == 3
                for a in attempts
            ):
                return _told(book)
    return None


def _told(book: str) -> Message:
    if book.startswith("any"):
        return Message("rules:other-form")
    return Message("rules:other-book", book=Message(f"rules:book.{book}"), name=book)
