import heapq


class Item:
    def __init__(self, state, parent, g, goal):
        self.state, self.parent, self.g, self.goal = state, parent, g, goal

    def __lt__(self, other):
        return (self.g, not self.goal) < (other.g, not other.goal)


def ucs(problem, trace):
    first = Item(problem.start, None, 0, problem.is_goal(problem.start))
    frontier = [first]
    reached = {}
    settled = set()
    while frontier:
        trace(frontier, settled)
        u = heapq.heappop(frontier)
        settled.add(u.state)
        if u.goal:
            return u
        for v, _, w in problem.successors(u.state):
            alt = u.g + w
            if v not in reached:
                reached[v] = Item(v, u, alt, problem.is_goal(v))
                heapq.heappush(frontier, reached[v])
            elif v not in settled and alt < reached[v].g:
                reached[v].g = alt
                reached[v].parent = u
                heapq.heapify(frontier)
    return None
