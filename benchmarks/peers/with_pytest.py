import pytest
from golden import CASES, check


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    check(case)
