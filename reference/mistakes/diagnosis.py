"""Names a mistake by behaviour: it must account for every run, the right ones too."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from reference.algorithms import Algorithm, Swap, conventions, procedures
from reference.check.verdict import Attempt
from reference.mistakes import Mistake, mistakes_of
from reference.search.engine import Procedure
from reference.search.rules import Rules, Ties

MOST_PARTIAL_FITS = 5
"""How many ways to explain the first difference are tried together with a second mistake."""
MOST_EVENTS = 2000
"""Runs of more events are left out, unless nothing else is wrong."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """One way of writing a mistake, or two, as a procedure to try on the runs."""

    mistakes: tuple[Mistake, ...]
    swap: Swap
    procedure: Procedure
    needs_tables: bool = False

    def is_observable(self, runs: Sequence[Attempt], tables: bool) -> bool:
        """Whether the runs could show this mistake, and not merely fail to rule it out."""
        if self.needs_tables and not (tables and any(a.run.is_traced for a in runs)):
            return False
        return self.procedure.crash is None or any(a.run.fault for a in runs)


@cache
def candidates(algorithm: Algorithm, rules: Rules, base: Procedure) -> list[Candidate]:
    return [
        Candidate((mistake,), swap, replace(base, **swap), swap in form.traced_ways)
        for mistake in mistakes_of(algorithm, rules)
        if not mistake.needs_rerun
        for form in [mistake.forms[algorithm.id]]
        for swap in form.ways + form.rarer_ways + form.traced_ways
    ]


@cache
def _with_second_mistake(
    algorithm: Algorithm, rules: Rules, base: Procedure, partial: Candidate
) -> list[Candidate]:
    return [
        Candidate(
            partial.mistakes + other.mistakes,
            {},
            replace(partial.procedure, **other.swap),
            partial.needs_tables or other.needs_tables,
        )
        for other in candidates(algorithm, rules, base)
        if other.mistakes != partial.mistakes and partial.swap.keys().isdisjoint(other.swap)
    ]


def diagnose(
    algorithm: Algorithm,
    rules: Rules,
    base: Procedure,
    attempts: Sequence[Attempt],
    fails_on_rerun: Callable[[], bool],
    try_examples: Callable[[Sequence[Mistake]], list[Attempt]],
) -> tuple[Mistake, ...]:
    """The mistake, or the two, behind these runs; none if nothing in the catalogue fits."""
    runs = sorted(attempts, key=lambda a: (a.fits(base), len(a.run.events)))
    if not runs or runs[0].fits(base):
        return ()
    first = runs[0]
    runs = [a for a in runs if a is first or len(a.run.events) <= MOST_EVENTS]
    bases = dict.fromkeys([base, *procedures(algorithm, rules)])
    singles = [candidate for each in bases for candidate in candidates(algorithm, rules, each)]

    def best_fit(pool: Sequence[Candidate], tables: bool) -> tuple[Mistake, ...]:
        fitting = [candidate.mistakes for candidate in _fitting(pool, runs, tables)]
        named = list(dict.fromkeys(mistake for mistakes in fitting for mistake in mistakes))
        if not fitting[1:] and not any(mistake.needs_example for mistake in named):
            return fitting[0] if fitting else ()
        # Where the cases cannot tell mistakes apart, their own examples may.
        tried = dict(zip(named, try_examples(named), strict=False))
        ruled_out = {m for m, attempt in tried.items() if m.needs_example and attempt.fits(base)}
        left = (s for s in pool if s.mistakes in fitting and ruled_out.isdisjoint(s.mistakes))
        return next((s.mistakes for s in _fitting(left, [*runs, *tried.values()], tables)), ())

    if found := best_fit(singles, tables=True):
        return found
    if fails_on_rerun():
        return tuple(mistake for mistake in mistakes_of(algorithm, rules) if mistake.needs_rerun)
    for partial in _partial_fits(candidates(algorithm, rules, base), base, first):
        if found := best_fit(_with_second_mistake(algorithm, rules, base, partial), tables=True):
            return found
    # The tables may be wrong in some way of their own, while the expansions fit a known mistake.
    has_wrong_tables = any(a.run.is_traced and not a.progress(base)[1] for a in runs)
    if has_wrong_tables and not all(a.fits(base, False) for a in runs):
        return best_fit(singles, tables=False)
    return ()


def _fitting(pool: Iterable[Candidate], runs: list[Attempt], tables: bool) -> Iterator[Candidate]:
    """Those that account for all the runs: for each mistake, the first that does."""
    found = set()
    for candidate in pool:
        if candidate.mistakes in found or not candidate.is_observable(runs, tables):
            continue
        counterexample = next((a for a in runs if not a.fits(candidate.procedure, tables)), None)
        if counterexample is None:
            found.add(candidate.mistakes)
            yield candidate
        else:  # a run that rules out one candidate is likely to rule out the next
            runs.remove(counterexample)
            runs.insert(0, counterexample)


def _partial_fits(pool: list[Candidate], base: Procedure, first: Attempt) -> list[Candidate]:
    """The candidates that follow a failing run further than the rules do."""
    by_the_rules = first.progress(base)
    progress = {candidate: first.progress(candidate.procedure) for candidate in pool}
    ahead = [candidate for candidate in pool if progress[candidate] > by_the_rules]
    ahead.sort(key=progress.__getitem__, reverse=True)
    firsts = {candidate.mistakes: candidate for candidate in reversed(ahead)}
    return sorted(ahead, key=lambda candidate: firsts[candidate.mistakes] is not candidate)[
        :MOST_PARTIAL_FITS
    ]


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
