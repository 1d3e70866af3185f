"""The layouts with a state to a line: `S: A, B 3`, pairs as in `0: 1 5 2 3`, and `S A B`."""

from __future__ import annotations

import re
from collections.abc import Callable

from grader.errors import Refusal
from grader.messages import Message
from grader.problems import columns
from grader.problems.cells import BLANK, Misfit, Reading, fitting, is_grid, is_number
from grader.problems.layouts import states
from grader.problems.layouts.neighbours import Listing, Neighbour, Neighbours, unquoted
from grader.problems.layouts.pages import Page, unlike
from grader.problems.values import shown

LISTING = re.compile(r"([^,;:{<]{1,200}?)(?::|(?<!-)->|→)(.*)")
COMMA = re.compile(r"、|,(?!\d+ ?\))")
"""The comma of A(1,5) is a decimal one."""
MARKS = r"()\[\]/.&@–—-"


def adjacency_list(page: Page) -> Reading:
    """Reads a state and its neighbours, after a colon or an arrow or in the cells to its right."""
    listings = _listings(page, "adjacency")
    return _reading(page, listings, Neighbours(page, listings).of)


def pairs(page: Page) -> Reading:
    """Reads a state, and then each neighbour followed by its cost."""
    if not page.is_named and (page.header or not any(row.text[0].isdigit() for row in page.rows)):
        raise unlike(page.rows[0], "pairs")
    listings = _listings(page, "pairs")
    for listing in listings:
        if len(words := _words(listing)) % 2 or not all(map(is_number, words[1::2])):
            raise unlike(listing.row if page.is_named else page.rows[0], "pairs")
    if not (page.is_named or _shows_costs(listings)):
        raise unlike(page.rows[0], "pairs")
    return _reading(page, listings, _pairs)


def _words(listing: Listing) -> list[str]:
    return " ".join(listing.items).replace(",", " ").split()


def _pairs(listing: Listing) -> list[Neighbour]:
    words = _words(listing)
    return list(zip(words[::2], words[1::2], strict=True))


def _shows_costs(listings: list[Listing]) -> bool:
    """True if numbers between spaces make sense as pairs, and are no tidy lists of neighbours."""
    table = [[listing.state, *_words(listing)] for listing in listings]
    sources = {cells[0] for cells in table}
    targets, costs = ({cell for cells in table for cell in cells[n::2]} for n in (1, 2))
    is_spaced = not any(listing.items[1:] for listing in listings)
    are_names = all(target.isalnum() for target in targets - sources)
    if not (is_spaced and are_names and _are_distinct([cells[1:] for cells in table])):
        return False
    is_cut_off = bool((sources & costs) - targets - {table[0][0]})
    long = (cells[1:] for cells in table if cells[3:])
    is_sorted = all(cells == sorted(cells, key=lambda n: (len(n), n)) for cells in long)
    is_tidy = is_sorted and (_is_closed(table) or _has_no_gaps(table))
    return not (_are_distinct(table) and (is_tidy or is_cut_off))


def adjlist(page: Page) -> Reading:
    """Reads rows of a state and its neighbours with no colon, as networkx writes them."""
    if not page.is_named and (page.header or page.commented_header):
        raise unlike(page.rows[0], "adjlist")
    table = [row.cells for row in page.rows]
    is_numbered, seen = any(is_number(cells[0]) for cells in table), set()
    for row in page.rows:
        if row.cells[0] in seen or (not is_numbered and any(map(is_number, row.cells))):
            raise unlike(row if page.is_named else page.rows[0], "adjlist")
        seen.add(row.cells[0])
    # Three numbers to a row may be a tree whose leaves have no rows.
    is_tree = len(table) > 1 and all(len(cells) == 3 for cells in table) and _has_no_gaps(table)
    is_whole = (is_tree or _is_closed(table)) and any(cells[1:] for cells in table)
    if not (page.is_named or (is_whole and _are_distinct(table) and not is_grid(table))):
        raise unlike(page.rows[0], "adjlist")
    listings = [Listing(row, row.cells[0], row.cells[1:]) for row in page.rows]
    return _reading(page, listings, lambda listing: [(name, "") for name in listing.items])


def _are_distinct(table: list[list[str]]) -> bool:
    return all(len(set(cells)) == len(cells) for cells in table)


def _is_closed(table: list[list[str]]) -> bool:
    """True if every state has a row."""
    return all(map({cells[0] for cells in table}.issuperset, table))


def _has_no_gaps(table: list[list[str]]) -> bool:
    """True if the states are all the numbers from 0 or 1 upwards."""
    used = {cell for cells in table for cell in cells}
    return any(all(str(least + n) in used for n in range(len(used))) for least in (0, 1))


def _listings(page: Page, layout: str) -> list[Listing]:
    has_colons = not page.is_table and LISTING.fullmatch(page.rows[0].text)
    if header := page.header or (None if has_colons else page.commented_header):
        roles = columns.roles(header.cells)
        if "to" in roles:
            raise unlike(page.rows[0], layout)
        for title, role in zip(header.cells[2:], roles[2:], strict=True):
            if title and role != "neighbours":
                cause = Message("problem:adjacency-column", column=shown(title))
                raise Misfit(header.number, cause, reach=page.rows[0].number)
    listings = []
    for row in page.rows:
        if header:
            cells = [*row.cells, ""]
            state = cells.pop(0 if roles[1] == "neighbours" else 1)
        elif has_colons and (match := LISTING.fullmatch(row.text)):
            state, *cells = match.groups()
        else:
            raise unlike(row, layout)
        lists = (cell.strip(" ,;") for cell in cells)
        parts = (part for s in lists for part in (s.split(";") if ";" in s else COMMA.split(s)))
        items = [item for part in parts if (item := " ".join(part.split())) not in BLANK]
        listings.append(Listing(row, state.strip(), items))
    return listings


def _reading(
    page: Page, listings: list[Listing], neighbours: Callable[[Listing], list[Neighbour]]
) -> Reading:
    """Makes the edges. A state may come back further down only among lines of one edge each."""
    reading = Reading(re.findall(r"\((\d+,\d+)\)", page.text))
    seen: dict[str, int] = {}
    last_list = -1
    for index, listing in enumerate(listings):
        with fitting(line := listing.row.number):
            source, found = reading.state(unquoted(listing.state)), neighbours(listing)
            last_list = last_list if len(found) == 1 else index
            if seen.get(source, index) <= min(last_list, index - 2):
                raise Refusal("problem:second-table", state=shown(source))
            seen[source] = index
            for target, cost in found:
                reading.add(line, source, unquoted(target), cost or "1")
    if not page.is_named:
        begins = {state: listings[index].row.number for state, index in seen.items()}
        states.check_names(reading, begins, MARKS)
        states.check_keywords(reading, begins, has_start=True)
        if " " in listings[0].state:  # such as "Exercise 3: roads"
            states.check_first_line(reading, listings[0].row)
    return reading
