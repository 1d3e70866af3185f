from pathlib import Path

import pytest

from grader.files.atomic import write_atomically


def test_a_file_is_replaced_with_its_permissions_and_nothing_is_left_beside_it(tmp_path):
    path = tmp_path / "key.txt"
    path.write_bytes(b"old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def fill(draft, data):
        draft.touch()
        raise OSError("No space left on device")

    path = tmp_path / "bfs.py"
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]
