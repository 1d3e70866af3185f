import pytest


@pytest.fixture
def write(tmp_path):
    def written(text):
        (path := tmp_path / "assignment.toml").write_text(text, encoding="utf-8")
        return path

    return written
