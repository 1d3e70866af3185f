# 实验三：等代价搜索
class Node:
    def __init__(self, state, parent, g):
        self.state = state
        self.parent = parent
        self.g = g  # 代价


def 查找(状态, 表):
    for n in 表:
        if n.state == 状态:
            return n
    return None


def ucs(problem, trace):
    open表 = [Node(problem.start, None, 0)]
    closed表 = []
    while len(open表) > 0:
        trace(open表, closed表)
        n = open表.pop(0)  # 取出节点 n
        closed表.append(n)
        if problem.is_goal(n.state):
            return n
        # 扩展节点 n
        for 状态, _, c in problem.successors(n.state):
            if 查找(状态, closed表):
                continue
            g = n.g + c
            if problem.is_goal(状态):
                return Node(状态, n, g)
            旧 = 查找(状态, open表)
            if 旧 is None:
                open表.append(Node(状态, n, g))
            elif g < 旧.g:
                旧.g = g
                旧.parent = n
        open表.sort(key=lambda m: (m.g, not problem.is_goal(m.state)))
    return None
