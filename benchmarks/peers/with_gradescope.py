"""The usual Gradescope autograder: unittest, with gradescope-utils' weights and runner."""

import unittest

from golden import CASES, check
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

tests = {
    f"test_{number}": weight(1)(lambda self, case=case: check(case))
    for number, case in enumerate(CASES)
}
suite = unittest.defaultTestLoader.loadTestsFromTestCase(type("Cases", (unittest.TestCase,), tests))
JSONTestRunner().run(suite)
