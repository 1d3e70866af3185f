class Jugs:
    def __init__(self, capacities, target):
        self.capacities = capacities
        self.target = target
        self.start = tuple([0] * len(capacities))

    def is_goal(self, state):
        return self.target in state

    def successors(self, state):
        moves = []
        for i, capacity in enumerate(self.capacities):
            moves.append((changed(state, {i: capacity}), f"fill {i + 1}", 1))
            moves.append((changed(state, {i: 0}), f"empty {i + 1}", 1))
            for j, other in enumerate(self.capacities):
                if i != j:
                    amount = min(state[i], other - state[j])
                    after = changed(state, {i: state[i] - amount, j: state[j] + amount})
                    moves.append((after, f"pour {i + 1} into {j + 1}", 1))
        return moves


def changed(state, levels):
    water = list(state)
    for jug in levels:
        water[jug] = levels[jug]
    return tuple(water)
