# 实验一：宽度优先搜索
class 节点:
    def __init__(self, state, parent=None):
        self.state = state
        self.parent = parent  # 父节点


def bfs(problem, trace):
    s0 = 节点(problem.start)
    open表 = [s0]
    closed表 = {}
    while len(open表) > 0:
        trace(open表, closed表)
        n = open表.pop(0)  # 取出节点 n
        closed表[n.state] = n
        if problem.is_goal(n.state):
            return n
        后继 = []
        # 扩展节点 n
        for 状态, _, _ in problem.successors(n.state):
            if 状态 not in closed表:
                后继.append(节点(状态, n))
        open表.extend(后继)
    return None
