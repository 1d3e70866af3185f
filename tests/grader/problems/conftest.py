import pytest

from grader.problems import read_problem


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_problem(name, tmp_path, **options)

    return read
