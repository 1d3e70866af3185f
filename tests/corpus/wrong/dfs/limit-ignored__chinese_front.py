# 实验二：有界深度优先搜索
class Node:
    def __init__(self, state, parent, d):
        self.state = state
        self.parent = parent
        self.d = d  # 深度


def 是祖先(状态, n):
    while n is not None:
        if n.state == 状态:
            return True
        n = n.parent
    return False


def dfs(problem, trace, limit):
    s0 = Node(problem.start, None, 0)
    if problem.is_goal(s0.state):
        return s0
    open表 = [s0]
    closed表 = []
    while len(open表) > 0:
        trace(open表, closed表)
        n = open表.pop(0)  # 取出节点 n
        closed表.append(n.state)
        if n.d == limit:
            continue
        后继 = []
        # 扩展节点 n
        for 状态, _, _ in problem.successors(n.state):
            if not 是祖先(状态, n):
                后继.append(Node(状态, n, n.d))
        open表 = 后继 + open表
        for m in 后继:
            if problem.is_goal(m.state):
                return m
    return None
