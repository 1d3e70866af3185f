import pytest

from grader.classroom.outputs import STATE, open_outputs
from grader.errors import Refusal


def run(folder, files, finish=True):
    with open_outputs(folder) as outputs:
        for name, data in files.items():
            outputs.write(name, data)
        outputs.remember("key", [1], files)
        if finish:
            outputs.finish()
    return outputs


def contents(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and STATE not in p.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def recalled(folder):
    with open_outputs(folder) as outputs:
        value = outputs.recall("key")
        outputs.finish()
    return value


@pytest.mark.parametrize("finish", [True, False])
def test_stale_files_go_but_never_the_users(tmp_path, finish):
    run(tmp_path, {"f/stale": b"1", "f/edited": b"2", "kept": b"3"}, finish)
    (tmp_path / "f/edited").write_bytes(b"mine")
    (tmp_path / "f/added").write_bytes(b"mine")
    run(tmp_path, {"kept": b"4"})
    assert contents(tmp_path) == {"f/edited": b"mine", "f/added": b"mine", "kept": b"4"}


def test_a_users_file_in_the_way_is_set_aside(tmp_path):
    for text in (b"first", b"second"):
        (tmp_path / "g.csv").write_bytes(text)
        outputs = run(tmp_path, {"g.csv": b"ours"})
    assert outputs.set_aside == ["g.yours-2.csv"]
    assert contents(tmp_path) == {
        "g.csv": b"ours",
        "g.yours-1.csv": b"first",
        "g.yours-2.csv": b"second",
    }


def test_work_is_recalled_while_its_files_are_intact(tmp_path):
    run(tmp_path, {"a": b"1"})
    assert recalled(tmp_path) == recalled(tmp_path) == [1]
    (tmp_path / "a").unlink()
    assert recalled(tmp_path) is None


def test_a_log_cut_at_any_point_still_serves(tmp_path):
    run(tmp_path, {"a": b"1"}, finish=False)
    log = tmp_path / STATE / "log"
    whole = log.read_bytes()
    for length in range(len(whole)):
        log.write_bytes(whole[:length])
        run(tmp_path, {"a": b"1"}, finish=False)
        assert (recalled(tmp_path), contents(tmp_path)) == ([1], {"a": b"1"})


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match=r"cannot write .*file"):
        run(tmp_path / "file", {})
