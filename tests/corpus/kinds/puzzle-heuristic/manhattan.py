def estimate(state, problem):
    total = 0
    for square, tile in enumerate(state):
        if tile != "0":
            row, column = divmod(square, problem.width)
            home_row, home_column = divmod(problem.goal.index(tile), problem.width)
            total += abs(row - home_row) + abs(column - home_column)
    return total
