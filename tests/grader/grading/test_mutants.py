import pytest

from tests.cli import SOLUTIONS
from tests.mutants import is_right, mutants


@pytest.mark.parametrize("name", ["bfs", "dfs", "ucs"])
def test_every_mutant_of_a_model_solution_loses_points_or_is_right(grade_source, name):
    sources = mutants((SOLUTIONS / f"{name}.py").read_text())
    survivors = [source for source in sources if grade_source(name, source).passed]
    print(f"{name}: {len(sources)} mutants, {len(survivors)} keep full marks")
    assert len(sources) > 40
    assert [source for source in survivors if not is_right(name, source)] == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("bfs", "popleft", "pop"), ("dfs", ">= limit", "> limit"), ("ucs", "node.g + cost", "cost")],
)
def test_the_independent_check_can_tell_right_from_wrong(name, old, new):
    source = (SOLUTIONS / f"{name}.py").read_text()
    assert is_right(name, source)
    assert not is_right(name, source.replace(old, new))
