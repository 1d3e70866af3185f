"""Course platforms, one row each: what their bundles hold, and how they are told the outcome."""

from grader.distribute.platforms.classroom50 import CLASSROOM50
from grader.distribute.platforms.gradescope import GRADESCOPE
from grader.distribute.platforms.prairielearn import PRAIRIELEARN

PLATFORMS = {platform.name: platform for platform in (GRADESCOPE, PRAIRIELEARN, CLASSROOM50)}
