import os
import traceback

from util import *


class Directions:
    LEFT = {"North": "West"}
