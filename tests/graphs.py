"""Seeded random graphs, and a searcher that makes random legal choices without the engine."""

from collections import namedtuple

from exercises.problems.graph import Graph
from reference.check.run import Entry, Run, Tables
from reference.search.rules import GoalTest, Repeats, Ties

Item = namedtuple("Item", "state parent g depth age")


def random_edges(random, costs=(1, 1, 2, 3, 5), acyclic=False):
    states = "SABCDEG"
    pairs = [(random.randrange(7), random.randrange(7)) for _ in range(random.randint(3, 14))]
    if acyclic:
        pairs = [sorted(pair) for pair in pairs if pair[0] != pair[1]]
    return [(states[a], states[b], random.choice(costs)) for a, b in [(0, 1), *pairs]]


def random_graph(random, **options):
    return Graph(random_edges(random, **options), "S", ["G"])


def path_of(item):
    return [*path_of(item.parent), item.state] if item else []


def legal_run(name, rules, graph, limit, random):
    """A run by the rules that keeps or drops superseded entries, and settles ties, at random."""
    rank = {"bfs": lambda i: i.age, "dfs": lambda i: -i.depth, "ucs": lambda i: i.g}[name]
    tie = {
        Ties.ANY: lambda i: 0,
        Ties.GOAL_FIRST: lambda i: not graph.is_goal(i.state),
        Ties.EARLIEST: lambda i: i.age,
        Ties.LATEST: lambda i: -i.age,
        Ties.NAME: lambda i: i.state,
    }[rules.ties]
    waiting, closed, events, age = [Item("S", None, 0, 0, 0)], {}, [], 0
    asks = random.choice([1, 1, 2])

    def is_repeat(item):
        above = path_of(item.parent)
        known = closed.get(item.state)
        return {
            Repeats.NONE: False,
            Repeats.PARENT: above[-2:-1] == [item.state],
            Repeats.PATH: item.state in above,
            Repeats.ONCE: known is not None,
            Repeats.REOPEN: known is not None and (name != "dfs" or known.depth <= item.depth),
        }[rules.repeats]

    while waiting:
        rows = [
            Entry(i.state, i.parent and i.parent.state, i.g if name == "ucs" else None)
            for i in waiting
        ]
        events.append(Tables(random.sample(rows, len(rows)), list(closed)))
        best = min((rank(i), tie(i)) for i in waiting)
        item = random.choice([i for i in waiting if (rank(i), tie(i)) == best])
        waiting.remove(item)
        if is_repeat(item):
            continue
        closed[item.state] = item
        if rules.goal_test is GoalTest.TAKEN and graph.is_goal(item.state):
            return Run(events, path_of(item))
        if limit is not None and item.depth >= limit:
            continue
        events += [item.state] * asks
        for state, _, cost in graph.successors(item.state):
            age += 1
            child = Item(state, item, item.g + cost, item.depth + 1, age)
            if rules.goal_test is GoalTest.GENERATED and graph.is_goal(state):
                return Run(events, path_of(child))
            if not is_repeat(child) or random.random() < 0.5:
                waiting.append(child)
    return Run(events)
