class Five:
    start = 0

    def is_goal(self, state):
        return state == 5

    def successors(self, state):
        moves = [(state + 1, "one", 2), (state + 2, "two", 3)]
        return [move for move in moves if move[0] <= 5]
