"""A bundle's scripts run: python -m grader.platforms PLATFORM TOML SUBMISSION RESULTS."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from grader.distribute.platforms import PLATFORMS
from grader.distribute.platforms.grading import mark

parser = ArgumentParser(prog="python -m grader.platforms")
parser.add_argument("platform", choices=PLATFORMS)
for name in ("toml", "folder", "results"):
    parser.add_argument(name, type=Path)
parser.add_argument("--unconfined", action="store_true")
arguments = vars(parser.parse_args())
sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
sys.exit(mark(PLATFORMS[arguments.pop("platform")], **arguments))
