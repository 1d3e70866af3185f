"""Finds the names that a student should never read."""

import re

INNER = re.compile(
    r"WitnessedProblem|\bSuccessors['.(]|type Successors|Recorder|Numbered|Unimported"
    r"|Uncopied|Faulty|OutOfSteps"
    r"|Harness|Message\(|<locals>|serial_number|\bGraph\.|\b(exercises|grader|reference)[./\\]\w"
)


def inner_names(text):
    return [match[0] for match in INNER.finditer(text)]
