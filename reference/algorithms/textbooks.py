"""The textbooks and courses. Each sets the algorithms in its own way."""

from __future__ import annotations

import copyreg
from collections.abc import Callable, Mapping
from dataclasses import replace

from reference.algorithms import ALGORITHMS, Algorithm
from reference.algorithms.aima3 import AIMA3
from reference.algorithms.aima4 import AIMA4
from reference.algorithms.any_form import ANY_FORM
from reference.algorithms.complete import ANY_COMPLETE
from reference.algorithms.cs188 import CS188
from reference.algorithms.tree_search import TREE_SEARCH

TEXTBOOKS = {
    "tree-search": TREE_SEARCH,
    "aima3": AIMA3,
    "aima4": AIMA4,
    "any": ANY_FORM,
    "any-complete": ANY_COMPLETE,
}
"""What each changes. An algorithm that a book lacks stays as it is."""

CONVENTIONS: Mapping[str | None, Mapping[str, Algorithm]] = {
    None: ALGORITHMS,
    "cs188": CS188,
    **{
        book: {name: replace(row, convention=book) for name, row in (ALGORITHMS | rows).items()}
        for book, rows in TEXTBOOKS.items()
    },
}
"""The algorithms of each, by exercise id."""


def _named(convention: str | None, name: str) -> Algorithm:
    return CONVENTIONS[convention][name]


def _by_name(algorithm: Algorithm) -> tuple[Callable[..., Algorithm], tuple[str | None, str]]:
    """Its parts are functions, so it goes to another process as its place in the table."""
    rows = ((book, name, row) for book, rows in CONVENTIONS.items() for name, row in rows.items())
    return _named, next((book, name) for book, name, row in rows if row is algorithm)


copyreg.pickle(Algorithm, _by_name)
