import pytest

from grader.files.controls import printable


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("return path[::-1]", "return path[::-1]"),
        ("::error::x", ": :error: :x"),
        ("##[group]", "## [group]"),
        ("a\x1b[2J\n", "a\\x1b[2J\\n"),
    ],
)
def test_commands_are_broken_up_and_code_is_not(text, shown):
    assert printable(text) == shown
