from itertools import count
from types import SimpleNamespace


def lineage(node):
    while node:
        yield node.state
        node = node.parent


def dfs(problem, trace, limit):
    ids = count(1)
    top = SimpleNamespace(state=problem.start, parent=None, left=limit)
    if problem.is_goal(top.state):
        return top
    table = {next(ids): top}
    history = []
    while table:
        trace(table, history)
        number, top = table.popitem()
        history.append((number, top))
        if top.left < 0:
            continue
        for s, _, _ in problem.successors(top.state)[::-1]:
            if s not in lineage(top):
                below = SimpleNamespace(state=s, parent=top, left=top.left - 1)
                table[next(ids)] = below
                if problem.is_goal(s):
                    return below
    return None


if __name__ == "__main__":
    raise SystemExit("run me with grade run")
