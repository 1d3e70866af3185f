import heapq
import itertools


def children(problem, state):
    return [(problem.getNextState(state, a), a) for a in reversed(problem.getActions(state))]


def depthFirstSearch(problem):
    stack = [([problem.getStartState()], ())]
    while stack:
        states, actions = stack.pop()
        if problem.isGoalState(states[-1]):
            return list(actions)
        for child, action in children(problem, states[-1]):
            if child not in states:
                stack.append((states + [child], actions + (action,)))


def breadthFirstSearch(problem):
    level, reached = [(problem.getStartState(), [])], {problem.getStartState()}
    while level:
        following = []
        for state, actions in level:
            if problem.isGoalState(state):
                return actions
            for child, action in children(problem, state):
                if child not in reached:
                    reached.add(child)
                    following.append((child, actions + [action]))
        level = following


def aStarSearch(problem, heuristic):
    ticket = itertools.count()
    heap, expanded_at = [(0, 0, problem.getStartState(), [])], {}
    while heap:
        _, _, state, actions = heapq.heappop(heap)
        g = problem.getCostOfActionSequence(actions)
        if problem.isGoalState(state):
            return actions
        if state not in expanded_at or g < expanded_at[state]:
            expanded_at[state] = g
            for child, action, _ in problem.expand(state):
                f = g + problem.getActionCost(state, action, child) + heuristic(child, problem)
                heapq.heappush(heap, (f, -next(ticket), child, actions + [action]))


def uniformCostSearch(problem):
    return aStarSearch(problem, lambda state, problem: 0)
