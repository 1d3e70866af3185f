from exercises import Node


def ucs(problem, trace):
    dist, prev, final = {problem.start: 0}, {problem.start: None}, {}
    while dist:
        u = min(dist, key=lambda s: (dist[s], not problem.is_goal(s)))
        final[u] = Node(u, prev[u], dist.pop(u))
        if problem.is_goal(u):
            return final[u]
        for v, _, w in problem.successors(u):
            if v not in final and final[u].g + w < dist.get(v, float("inf")):
                dist[v] = final[u].g + w
                prev.setdefault(v, final[u])
    return None
