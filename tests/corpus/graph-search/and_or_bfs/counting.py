from collections import deque

from exercises import Node


def and_or_bfs(problem, trace):
    if problem.is_goal(problem.start):
        return {}
    root = Node(problem.start)
    open, closed, label, undecided, won = deque([root]), set(), {}, {}, {}

    def decide(node, solved):
        label[node] = solved
        parent = node.parent
        if parent is None or parent in label:
            return
        undecided[parent] -= 1
        if solved:
            won.setdefault(parent, []).append(node)
        if solved != problem.is_and(parent.state) or not undecided[parent]:
            decide(parent, solved)

    def is_live(node):
        return node is None or (node not in label and is_live(node.parent))

    def collect(node, tree):
        tree[node.state] = [child.state for child in won.get(node, [])]
        for child in won.get(node, []):
            collect(child, tree)
        return tree

    while open and root not in label:
        trace(open, closed)
        node = open.popleft()
        closed.add(node.state)
        moves = problem.successors(node.state)
        children = [Node(state, node) for state, _, _ in moves]
        undecided[node] = len(children)
        if not children:
            decide(node, False)
        for child in children:
            if problem.is_goal(child.state):
                decide(child, True)
        open.extend(child for child in children if child not in label)
        open = deque(filter(is_live, open))
    return collect(root, {}) if label.get(root) else None
