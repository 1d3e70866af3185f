"""The textbooks and courses. Each sets the algorithms in its own way."""

from __future__ import annotations

from collections.abc import Mapping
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
