def path_cost(path, costs):
    total = 0
    for i in range(len(path) - 1):
        if (path[i], path[i + 1]) not in costs:
            return None
        total += costs[path[i], path[i + 1]]
    return total
