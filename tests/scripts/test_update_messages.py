from scripts.compile_messages import forms, read_entries
from scripts.update_messages import update
from tests.homework import write

ENGLISH = {
    "en/a.po": """
msgid "a:same"
msgstr "One\\n\\n\\n  two"

msgid "a:changed"
msgstr "Stop now."

msgid "a:new"
msgid_plural "a:new"
msgstr[0] "{count} step"
msgstr[1] "{count} steps"
"""
}
CHINESE = {
    "zh/a.po": """
# A remark.
#. "One\\n\\n\\n  two"
msgid "a:same"
msgstr "一二"

#. "Stop."
msgid "a:changed"
msgstr "停止。"

msgid "a:unused"
msgstr "无用"
""",
    "zh/gone.po": "",
}


def test_entries_are_added_dropped_and_marked_until_they_are_translated(tmp_path):
    write(tmp_path, ENGLISH | CHINESE)
    for _ in range(2):
        assert update(tmp_path / "zh", tmp_path / "en") == ["a:changed", "a:new"]
    entries = read_entries(*(tmp_path / "zh").iterdir())
    assert {code: (forms(entry), entry.fuzzy) for code, entry in entries.items()} == {
        "a:same": (("一二",), False),
        "a:changed": (("停止。",), True),
        "a:new": (("",), False),
    }
    assert entries["a:same"].user_comments == ["A remark."]
    assert not (tmp_path / "zh/gone.po").exists()
