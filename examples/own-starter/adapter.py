def neighbours(moves):
    costs = {}
    for state, _action, cost in moves:
        costs[state] = min(cost, costs.get(state, cost))
    return costs


def call(function, case):
    path = function(case.graph(neighbours), case.start, case.goal)
    return None if path == [] else path
