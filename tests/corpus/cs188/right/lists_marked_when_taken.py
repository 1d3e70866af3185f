import util
from game import Directions


def nullHeuristic(state, problem=None):
    return 0


def search(problem, fringe, push):
    push((problem.getStartState(), [], 0))
    visited = set()
    while not fringe.isEmpty():
        state, actions, cost = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state in visited:
            continue
        visited.add(state)
        for child, action, step in problem.getSuccessors(state):
            push((child, actions + [action], cost + step))
    return []


def depthFirstSearch(problem):
    print("Start:", problem.getSuccessors(problem.getStartState()), Directions.LEFT["North"])
    fringe = util.Stack()
    return search(problem, fringe, fringe.push)


def breadthFirstSearch(problem):
    fringe = util.Queue()
    return search(problem, fringe, fringe.push)


def uniformCostSearch(problem):
    fringe = util.PriorityQueue()
    return search(problem, fringe, lambda item: fringe.push(item, item[2]))


def aStarSearch(problem, heuristic=nullHeuristic):
    fringe = util.PriorityQueueWithFunction(lambda item: item[2] + heuristic(item[0], problem))
    return search(problem, fringe, fringe.push)
