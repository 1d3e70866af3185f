"""Otter's exception-based test file."""

from golden import CASES, check
from otter.test_files import test_case

OK_FORMAT = False
name = "with_otter"


def _test(case):
    return test_case(points=1)(lambda: check(case))


globals().update({f"test_{number}": _test(case) for number, case in enumerate(CASES)})
