MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Puzzle:
    def __init__(self, start, goal, width):
        self.width = width
        self.start = self.grid(start)
        self.goal = self.grid(goal)

    def grid(self, text):
        return tuple(tuple(text[i : i + self.width]) for i in range(0, len(text), self.width))

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state):
        r = next(i for i, row in enumerate(state) if "0" in row)
        c = state[r].index("0")
        moves = []
        for action, (down, right) in MOVES.items():
            if 0 <= r + down < len(state) and 0 <= c + right < self.width:
                rows = [list(row) for row in state]
                rows[r][c], rows[r + down][c + right] = rows[r + down][c + right], "0"
                moves.append((tuple(map(tuple, rows)), action, 1))
        return moves
