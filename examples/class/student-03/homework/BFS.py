from expansion import new_children

from exercises import Node


def bfs(problem, trace):
    open_list, closed_list, seen = [Node(problem.start)], [], {problem.start}
    while open_list:
        trace(open_list, closed_list)
        closed_list.append(open_list.pop(0))
        children = list(new_children(problem, closed_list[-1], seen))
        open_list += children
        for child in children:
            if problem.is_goal(child.state):
                return child
    return None
