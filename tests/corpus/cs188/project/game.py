import os  # noqa: F401
import traceback  # noqa: F401

from util import *  # noqa: F403


class Directions:
    LEFT = {"North": "West"}  # noqa: RUF012
