"""The plainest autograder: a unittest test for each case."""

import unittest

from golden import CASES, check

tests = {f"test_{n}": lambda self, case=case: check(case) for n, case in enumerate(CASES)}
Cases = type("Cases", (unittest.TestCase,), tests)

if __name__ == "__main__":
    unittest.main()
