"""The algorithms: one file each, with the textbook's steps on top."""

from reference.algorithms.and_or_bfs import AND_OR_BFS
from reference.algorithms.and_or_dfs import AND_OR_DFS
from reference.algorithms.astar import ASTAR
from reference.algorithms.bfs import BFS
from reference.algorithms.bidirectional import BIDIRECTIONAL_BFS, BIDIRECTIONAL_UCS
from reference.algorithms.dfs import DFS
from reference.algorithms.dfs_unlimited import DFS_UNLIMITED
from reference.algorithms.graph_search import GRAPH_SEARCH
from reference.algorithms.greedy import GREEDY
from reference.algorithms.ida_star import IDA_STAR
from reference.algorithms.ids import IDS
from reference.algorithms.model import Algorithm as Algorithm
from reference.algorithms.model import Promise as Promise
from reference.algorithms.model import Returns as Returns
from reference.algorithms.model import Swap as Swap
from reference.algorithms.ucs import UCS
from reference.algorithms.variants import conventions as conventions
from reference.algorithms.variants import procedures as procedures
from reference.algorithms.variants import tie_orders as tie_orders

__all__ = ["ALGORITHMS", "ASTAR", "BFS", "DFS", "DFS_UNLIMITED", "IDS", "UCS"]

ALGORITHMS = {
    algorithm.id: algorithm
    for algorithm in (
        BFS,
        DFS,
        UCS,
        DFS_UNLIMITED,
        IDS,
        GRAPH_SEARCH,
        ASTAR,
        AND_OR_BFS,
        AND_OR_DFS,
        GREEDY,
        IDA_STAR,
        BIDIRECTIONAL_BFS,
        BIDIRECTIONAL_UCS,
    )
}
