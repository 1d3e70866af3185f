from util import PriorityQueue, Queue


def depthFirstSearch(problem):
    seen = set()

    def visit(state):
        if problem.isGoalState(state):
            return []
        seen.add(state)
        for child, action, _ in problem.getSuccessors(state):
            if child not in seen and (rest := visit(child)) is not None:
                return [action] + rest
        return None

    return visit(problem.getStartState())


def unwind(came_from, state):
    actions = []
    while came_from[state]:
        state, action = came_from[state]
        actions.append(action)
    return actions[::-1]


def breadthFirstSearch(problem):
    start = problem.getStartState()
    if problem.isGoalState(start):
        return []
    came_from, queue = {start: None}, Queue()
    queue.push(start)
    while not queue.isEmpty():
        state = queue.pop()
        for child, action, _ in problem.getSuccessors(state):
            if child not in came_from:
                came_from[child] = (state, action)
                if problem.isGoalState(child):
                    return unwind(came_from, child)
                queue.push(child)


def uniformCostSearch(problem):
    return aStarSearch(problem)


def aStarSearch(problem, heuristic=lambda state, problem: 0):
    start = problem.getStartState()
    came_from, best, queue = {start: None}, {start: 0}, PriorityQueue()
    queue.push(start, 0)
    while not queue.isEmpty():
        state = queue.pop()
        if problem.isGoalState(state):
            return unwind(came_from, state)
        for child, action, step in problem.getSuccessors(state):
            if child not in best or best[state] + step < best[child]:
                best[child] = best[state] + step
                came_from[child] = (state, action)
                queue.update(child, best[child] + heuristic(child, problem))
