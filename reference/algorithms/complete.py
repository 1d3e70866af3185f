"""Every form of a search that is complete: it ends on a finite graph, whatever cycles that has.

A search with a depth limit ends anyway, so it keeps all its forms. So does iterative deepening.
"""

from dataclasses import replace

from reference.algorithms import Algorithm
from reference.algorithms.any_form import ANY_FORM
from reference.algorithms.model import allowing
from reference.search import repeats
from reference.search.rules import Repeats

ENDLESS = (Repeats.NONE, Repeats.PARENT, repeats.skip_waiting, repeats.cheaper_than_waiting)


def _complete(row: Algorithm) -> Algorithm:
    if row.is_bounded or row.has_rounds:
        return row
    return replace(
        allowing(row, *(rule for rule in row.sound_repeats if rule not in ENDLESS)),
        partial_filters=tuple(each for each in row.partial_filters if each not in ENDLESS),
        words={**row.words, "repeats.any": "complete"},
    )


ANY_COMPLETE = {name: _complete(row) for name, row in ANY_FORM.items()}
