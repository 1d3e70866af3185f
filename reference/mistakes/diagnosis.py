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

LEADS = 5
"""How many ways to explain the first difference are tried together with a second mistake."""
LONGEST = 2000
"""Runs of more events are left out, unless nothing else is wrong."""


@dataclass(frozen=True, eq=False)
class Suspect:
    mistakes: tuple[Mistake, ...]
    swap: Swap
    procedure: Procedure
    needs_tables: bool = False

    def is_conceivable(self, evidence: Sequence[Attempt], tables: bool) -> bool:
        """Whether the runs could show this mistake, and not merely fail to rule it out."""
        if self.needs_tables and not (tables and any(a.run.is_traced for a in evidence)):
            return False
        return self.procedure.crash is None or any(a.run.fault for a in evidence)


@cache
def suspects(algorithm: Algorithm, rules: Rules, base: Procedure) -> list[Suspect]:
    return [
        Suspect((mistake,), swap, replace(base, **swap), swap in form.traced_ways)
        for mistake in mistakes_of(algorithm, rules)
        if not mistake.needs_rerun
        for form in [mistake.forms[algorithm.id]]
        for swap in form.ways + form.rarer_ways + form.traced_ways
    ]


@cache
def _accomplices(
    algorithm: Algorithm, rules: Rules, base: Procedure, lead: Suspect
) -> list[Suspect]:
    return [
        Suspect(
            lead.mistakes + other.mistakes,
            {},
            replace(lead.procedure, **other.swap),
            lead.needs_tables or other.needs_tables,
        )
        for other in suspects(algorithm, rules, base)
        if other.mistakes != lead.mistakes and lead.swap.keys().isdisjoint(other.swap)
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
    evidence = sorted(attempts, key=lambda a: (a.fits(base), len(a.run.events)))
    if not evidence or evidence[0].fits(base):
        return ()
    first = evidence[0]
    evidence = [a for a in evidence if a is first or len(a.run.events) <= LONGEST]
    bases = dict.fromkeys([base, *procedures(algorithm, rules)])
    singles = [suspect for each in bases for suspect in suspects(algorithm, rules, each)]

    def culprit(lineup: Sequence[Suspect], tables: bool) -> tuple[Mistake, ...]:
        fitting = [suspect.mistakes for suspect in _fitting(lineup, evidence, tables)]
        named = list(dict.fromkeys(mistake for mistakes in fitting for mistake in mistakes))
        if not fitting[1:] and not any(mistake.needs_example for mistake in named):
            return fitting[0] if fitting else ()
        # Where the cases cannot tell mistakes apart, their own examples may.
        tried = dict(zip(named, try_examples(named), strict=False))
        cleared = {m for m, attempt in tried.items() if m.needs_example and attempt.fits(base)}
        left = (s for s in lineup if s.mistakes in fitting and cleared.isdisjoint(s.mistakes))
        return next((s.mistakes for s in _fitting(left, [*evidence, *tried.values()], tables)), ())

    if found := culprit(singles, tables=True):
        return found
    if fails_on_rerun():
        return tuple(mistake for mistake in mistakes_of(algorithm, rules) if mistake.needs_rerun)
    for lead in _leads(suspects(algorithm, rules, base), base, first):
        if found := culprit(_accomplices(algorithm, rules, base, lead), tables=True):
            return found
    # The tables may be wrong in some way of their own, while the expansions tell a known story.
    has_wrong_tables = any(a.run.is_traced and not a.progress(base)[1] for a in evidence)
    if has_wrong_tables and not all(a.fits(base, False) for a in evidence):
        return culprit(singles, tables=False)
    return ()


def _fitting(lineup: Iterable[Suspect], evidence: list[Attempt], tables: bool) -> Iterator[Suspect]:
    """Those that account for all the evidence: the first of each mistake."""
    found = set()
    for suspect in lineup:
        if suspect.mistakes in found or not suspect.is_conceivable(evidence, tables):
            continue
        alibi = next((a for a in evidence if not a.fits(suspect.procedure, tables)), None)
        if alibi is None:
            found.add(suspect.mistakes)
            yield suspect
        else:  # the run that cleared one suspect is likely to clear the next
            evidence.remove(alibi)
            evidence.insert(0, alibi)


def _leads(lineup: list[Suspect], base: Procedure, first: Attempt) -> list[Suspect]:
    """The suspects that follow a failing run further than the rules do."""
    mark = first.progress(base)
    progress = {suspect: first.progress(suspect.procedure) for suspect in lineup}
    ahead = [suspect for suspect in lineup if progress[suspect] > mark]
    ahead.sort(key=progress.__getitem__, reverse=True)
    firsts = {suspect.mistakes: suspect for suspect in reversed(ahead)}
    return sorted(ahead, key=lambda suspect: firsts[suspect.mistakes] is not suspect)[:LEADS]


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
