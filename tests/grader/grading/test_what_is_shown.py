"""How a search passes and keeps its tables costs nothing. What the tables hold does."""

import pytest

from tests.cli import SOLUTIONS

BFS = (SOLUTIONS / "bfs.py").read_text()
BUCKETS = """
class Buckets:
    def __init__(self):
        self.size, self.slots = 0, [[] for _ in range(7)]
    def append(self, node):
        self.size += 1
        self.slots[len(str(node.state)) % 7].append({item})
"""
CHAIN = """
class Link:
    def __init__(self, value, rest):
        self.value, self.rest, self.hits = value, rest, 0
class Buckets:
    def __init__(self):
        self.size, self.most, self.head = 0, 1, None
    def append(self, node):
        self.size += 1
        self.head = Link({item}, self.head)
"""
LOG = """
class Line:
    def __init__(self, nodes):
        self.nodes, self.head = list(nodes), 0
    def __bool__(self):
        return self.head < len(self.nodes)
    def append(self, node):
        self.nodes.append(node)
    def popleft(self):
        self.head += 1
        return self.nodes[self.head - 1]
"""
TRACE, POP = "        trace(open, closed)\n", "        node = open.popleft()\n"


def edited(source, *changes):
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize(
    "call", ["first=open, second=closed", "open, second=closed", "closed=closed, open=open"]
)
def test_trace_takes_the_names_that_a_stub_gives_its_tables(grade_source, call):
    source = edited(BFS, ("trace(open, closed)", f"trace({call})"))
    assert grade_source("bfs", source).score == 10


@pytest.mark.parametrize("item", ["node", "node.state"])
@pytest.mark.parametrize("table", [BUCKETS, CHAIN], ids=["hashed", "linked"])
def test_closed_may_be_a_homemade_class_with_counters(grade_source, table, item):
    source = edited(BFS, ("list[Node] = []", "Buckets = Buckets()")) + table.format(item=item)
    assert grade_source("bfs", source).score == 10


def test_a_queue_may_keep_what_has_left_it_but_trace_must_come_before_the_pop(grade_source):
    source = edited(BFS, ("deque([start])", "Line([start])")) + LOG
    assert grade_source("bfs", source).score == 10
    late = grade_source("bfs", edited(source, (TRACE + POP, POP + TRACE)))
    plain = grade_source("bfs", edited(BFS, (TRACE + POP, POP + TRACE)))
    assert late.score == plain.score < 10


def test_a_list_of_every_node_generated_is_no_open(grade_source):
    source = edited(
        BFS,
        ("open = deque([start])", "open, every = deque([start]), [start]"),
        ("open.append(child)", "open.append(child); every.append(child)"),
        ("trace(open,", "trace(every,"),
    )
    assert grade_source("bfs", source).score < 10


def test_a_search_may_keep_a_log_file(grade_source):
    log = (
        "        with __import__('io').open('log.txt', 'a') as log: print(closed[-1:], file=log)\n"
    )
    assert grade_source("bfs", edited(BFS, (TRACE, TRACE + log))).score == 10
