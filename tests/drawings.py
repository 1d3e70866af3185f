"""Seeded graphs that are awkward to draw."""

from random import Random

NAMES = [*"ABCDEFHW", "北京", "乌鲁木齐市天山区人民路一百二十三号", "Rimnicu Vilcea", "W" * 30]
NAMES += ["a name that runs on " * 6, "Łódź", "(1, 2, 3)"]


def awkward_graph(seed):
    random = Random(seed)
    states = ["S", "G", *random.sample(NAMES, random.randint(0, 10))]
    costs = random.choice([[1], [1, 2, 7], [0, 0.25, 140, 123456.789]])
    edges = [
        [random.choice(states), random.choice(states), random.choice(costs)]
        for _ in range(random.randint(0, 3 * len(states)))
    ]
    spec = {"kind": "graph", "edges": edges, "start": "S", "goals": ["G"], "directed": seed % 3 > 0}
    if seed % 2:
        spec["heuristic"] = {state: random.choice(costs) for state in states}
    return spec


PUZZLE = "puzzle:283104765:123804765"
FIFTEEN = "puzzle:1234067859ABDEFC:123456789ABCDEF0"
CHINESE = (
    "graph:北京-天津 2, 北京-石家庄 3, 天津-济南 4, 石家庄-济南 2; start 北京; goal 济南; h 天津=3"
)
AND_OR = "and-or:S-A, S-B, A-C, A-D, D-H, B-E, B-F, E-G; and A B; goal F G"
MAZE = (
    "maze:############/#S.....#...#/#.####.#.#.#/#.#....#.#.#/#.#.####.#.#/#.#......#.#/"
    "#.######.#.#/#......#.#.#/######.#.#.#/#......#.#.#/#.######..G#/############"
)
