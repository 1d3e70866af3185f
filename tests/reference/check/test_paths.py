import pytest

from reference.check.paths import agrees
from reference.check.run import Entry
from tests.reference.check.runs import tables


@pytest.mark.parametrize(
    ("stated", "is_true"),
    [
        ("BC2", True),
        ("B?2", True),
        ("BC", True),
        ("BA2", False),
        ("BS2", False),
        ("B-2", False),
        ("BC3", False),
        ("AC2", False),
    ],
)
def test_only_what_is_stated_of_an_entry_must_be_true(stated, is_true):
    assert agrees(Entry(*tables(f"{stated}|").open[0]), Entry("B", "C", 2)) == is_true
