"""The rules, step by step. A stub lists these sentences, and a difference quotes the one broken."""

from __future__ import annotations

from enum import Enum

from exercises.message import Message
from reference.algorithms.model import Algorithm
from reference.search.ranks import deepest_first
from reference.search.rules import GoalTest, Repeats, Rules


class Topic(Enum):
    START = "start"
    FAIL = "fail"
    TRACE = "trace"
    TAKE = "take"
    GOAL = "goal"
    LIMIT = "limit"
    EXPAND = "expand"
    REPEATS = "repeats"
    CLOSED = "closed"
    RESULT = "result"


def sentences(algorithm: Algorithm, rules: Rules) -> dict[Topic, Message]:
    words, goal_test = algorithm.words, _goal_test(algorithm, rules)
    node = Message(f"rules:takes.{words['takes']}")
    take = Message("rules:take", node=node)
    if algorithm.tie_rules[1:]:
        ties = Message(f"rules:ties.{rules.ties.value}")
        take = Message("rules:take.among-equals", node=node, ties=ties)
    promise = Message(f"rules:promise.{algorithm.promise.value}")
    usual = {
        Topic.START: Message("rules:start.with-g" if algorithm.has_costs else "rules:start"),
        Topic.FAIL: Message("rules:fail"),
        Topic.TRACE: Message("rules:trace"),
        Topic.TAKE: take,
        Topic.GOAL: Message(f"rules:goal.{goal_test.value if goal_test else 'any'}"),
        Topic.LIMIT: Message("rules:limit"),
        Topic.EXPAND: Message("rules:expand", joins=joins(algorithm)),
        Topic.REPEATS: _on_repeats(algorithm, rules.repeats),
        Topic.CLOSED: Message("rules:closed"),
        Topic.RESULT: Message(f"rules:result.{algorithm.returns.value}", promise=promise),
    }
    own = (topic for topic in Topic if topic.value in words)
    return usual | {topic: Message(f"rules:{topic.value}.{words[topic.value]}") for topic in own}


def joins(algorithm: Algorithm) -> Message:
    """What becomes of the children."""
    return Message(f"rules:joins.{algorithm.words['joins']}")


def steps(algorithm: Algorithm, rules: Rules) -> list[Message]:
    """The numbered steps of a stub."""
    text, words = sentences(algorithm, rules), algorithm.words
    top = Message("rules:top", take=text[Topic.TAKE])
    if "fail" in words:
        top = Message("rules:top.own-failure", fail=text[Topic.FAIL], take=text[Topic.TAKE])
    middle = [text[Topic.LIMIT]] * (algorithm.is_bounded or "limit" in words) + [text[Topic.EXPAND]]
    goal = [text[Topic.GOAL]]
    tests_first = _goal_test(algorithm, rules) is GoalTest.TAKEN and "goal" not in words
    body = goal + middle if tests_first else middle + goal
    return [text[Topic.START], top, *body, Message("rules:again")]


def _goal_test(algorithm: Algorithm, rules: Rules) -> GoalTest | None:
    return rules.goal_test or (None if algorithm.goal_tests[1:] else algorithm.goal_tests[0])


def _on_repeats(algorithm: Algorithm, repeats: Repeats | None) -> Message:
    if repeats is None:
        text = Message("rules:repeats.any")
        for letter, each in zip("abcdefgh", algorithm.sound_repeats, strict=False):
            rule = _on_repeats(algorithm, each)
            text = Message("rules:option", before=text, letter=letter, rule=rule)
        return text
    if algorithm.has_costs and repeats in (Repeats.ONCE, Repeats.REOPEN):
        return Message(f"rules:repeats.{repeats.value}.by-cost")
    if algorithm.rank is deepest_first and repeats is Repeats.ONCE:
        return Message("rules:repeats.once.by-depth")
    return Message(f"rules:repeats.{repeats.value}")
