class Missionaries:
    def __init__(self, pairs, seats):
        self.seats = seats
        self.start = ((pairs, pairs), (0, 0), "near")

    def is_goal(self, state):
        return state[0] == (0, 0)

    def successors(self, state):
        near, far, boat = state
        here, there = (near, far) if boat == "near" else (far, near)
        for m in range(here[0] + 1):
            for c in range(here[1] + 1):
                left = (here[0] - m, here[1] - c)
                landed = (there[0] + m, there[1] + c)
                if 1 <= m + c <= self.seats and safe(m, c) and safe(*left) and safe(*landed):
                    if boat == "near":
                        yield (left, landed, "far"), "M" * m + "C" * c + " over", 1
                    else:
                        yield (landed, left, "near"), "M" * m + "C" * c + " back", 1


def safe(m, c):
    return m == 0 or m >= c
