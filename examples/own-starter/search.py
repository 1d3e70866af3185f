def search(graph, start, goal):
    """Return a cheapest path as a list of states from start to goal, or [] if there is none.

    graph[state] is a dict from each neighbour to the cost of going there.
    """
    raise NotImplementedError
