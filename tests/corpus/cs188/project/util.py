"""A student's own util, with the imports and the exit that such files have."""

import heapq
import inspect
import random
import signal
import sys
import time


def raiseNotDefined():
    caller = inspect.stack()[1]
    print("not written:", caller[3], caller[2], caller[1])
    sys.exit(1)


class Stack(list):
    push = list.append

    def isEmpty(self):
        return not self


class Queue(Stack):
    def pop(self):
        return super().pop(0)


class PriorityQueue(Stack):
    def push(self, item, priority):
        heapq.heappush(self, (priority, random.random(), item))

    def pop(self):
        return heapq.heappop(self)[-1]


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, function):
        self.function = function

    def push(self, item):
        super().push(item, self.function(item))


ALARM, STARTED = signal.SIGALRM, time.time()
