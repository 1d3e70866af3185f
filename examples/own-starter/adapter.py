def neighbours(moves):
    return {state: cost for state, _action, cost in moves}


def call(function, case):
    path = function(case.graph(neighbours), case.start, case.goal)
    return None if path == [] else path
