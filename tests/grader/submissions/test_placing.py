import pytest

from grader.errors import Refusal
from grader.files.tree import walk
from grader.submissions.placing import MAX_SOURCE_BYTES, MAX_SOURCES, place, read_submission

WANTED = {"bfs.py": ["bfs"], "dfs.py": ["dfs"]}


@pytest.fixture
def read(tmp_path):
    def read(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        found = read_submission(tmp_path, WANTED).files
        return {name: source.decode() for name, source in found.items()}

    return read


def test_wrapping_folders_go_and_helpers_stay(read):
    files = {"hw 1/src/bfs.py": "b", "hw 1/src/aid.py": "a", "hw 1/src/kit/x.py": "x", "o.py": ""}
    assert read(files) == {"bfs.py": "b", "aid.py": "a", "kit/x.py": "x"}


@pytest.mark.parametrize(
    "name",
    ["BFS.py", "bfs.PY", "bfs-3.py", "bfs (1).py", "bfs（2）.py", "bfs.py.txt", "bfs-1 (1).py",
     "bfs-3f2b8c1e-9d4a-4b6f-8e2a-1c5d7f9a0b3e.py"],
)  # fmt: skip
def test_a_mangled_name_is_restored(read, name):
    assert read({name: "b"})["bfs.py"] == "b"


def test_a_file_is_still_importable_under_the_students_spelling(read):
    assert read({"BFS.py": "b", "aid-2.py": "a"}) == {"bfs.py": "b", "BFS.py": "b", "aid.py": "a"}


def test_clutter_is_skipped(read):
    clutter = [
        "__MACOSX/bfs.py",
        ".git/bfs.py",
        "__pycache__/bfs.py",
        "e/pyvenv.cfg",
        "e/lib/bfs.py",
    ]
    assert read({"w/bfs.py": "b"} | dict.fromkeys(clutter, "junk")) == {"bfs.py": "b"}


def test_exercises_may_have_a_folder_each(read):
    assert read({"a/bfs.py": "b", "b/dfs.py": "d", "b/aid.py": ""}).keys() == {*WANTED, "aid.py"}


def test_the_top_copy_wins_only_in_the_students_own_run(read, tmp_path):
    assert read({"bfs.py": "new", "old/bfs.py": "old"})["bfs.py"] == "new"
    with pytest.raises(Refusal, match=r"bfs.py and old/bfs.py differ"):
        place(walk(tmp_path), WANTED)


def test_rival_solutions_are_refused_but_equal_copies_are_not(read):
    assert read({"a/bfs.py": "b\n", "b/bfs.py": "b\r\n"}) == {"bfs.py": "b\n"}
    with pytest.raises(Refusal, match=r"a/bfs.py and c/bfs.py differ"):
        read({"c/bfs.py": "other"})


def test_rival_helpers_matter_only_when_used(read):
    assert read({"bfs.py": "b", "aid-1.py": "1", "aid-2.py": "2"}) == {"bfs.py": "b"}
    with pytest.raises(Refusal, match=r"either could be aid.py"):
        read({"bfs.py": "import aid"})


def test_links_are_never_followed(read, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "dfs.py").write_text("secret")
    (tmp_path / "folder").symlink_to(outside)
    (tmp_path / "aid.py").symlink_to(outside / "dfs.py")
    assert read({"bfs.py": "b"}) == {"bfs.py": "b"}
    (tmp_path / "dfs.py").symlink_to(outside / "dfs.py")
    with pytest.raises(Refusal, match=r"dfs.py is a link"):
        read({})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"big.py": "#" * MAX_SOURCE_BYTES}, "largest is big.py"),
        ({f"m{n}.py": "" for n in range(MAX_SOURCES)}, "more than 500 Python files"),
        ({"d/" * 21 + "x": ""}, "nested more than 20"),
    ],
)
def test_limits(read, files, cause):
    with pytest.raises(Refusal, match=cause):
        read({"bfs.py": "b"} | files)


def test_a_missing_file_is_absent_and_a_missing_folder_is_refused(read, tmp_path):
    assert read({"notes.py": ""}) == {}
    with pytest.raises(Refusal, match="nowhere"):
        read_submission(tmp_path / "nowhere", WANTED)


STARTER = """\
class Robot:
    def __init__(self):
        self.moves = []

    def wide(self):
        raise NotImplementedError

    def deep(self):
        raise NotImplementedError

def bfs(world):
    return Robot().wide()
"""


@pytest.mark.parametrize("function", ["bfs", "Robot"])
def test_a_starter_whose_gaps_are_in_methods_is_no_rival(tmp_path, function):
    wanted = {"robot.py": [function]}
    (tmp_path / "robot.py").write_text(STARTER)
    (tmp_path / "mine.py").write_text(STARTER.replace("raise NotImplementedError", "return []"))
    for submission in place(walk(tmp_path), wanted), read_submission(tmp_path, wanted):
        assert submission.file_of("robot.py", function) == "mine.py"
    (tmp_path / "also.py").write_text(STARTER.replace("raise NotImplementedError", "return 1", 1))
    with pytest.raises(Refusal, match=r"mine\.py"):
        place(walk(tmp_path), wanted)


@pytest.mark.parametrize(
    "other",
    [
        STARTER,
        STARTER[STARTER.index("def bfs") :],
        STARTER.replace("raise NotImplementedError", "return None"),
    ],
    ids=["starter", "excerpt", "backup"],
)
def test_a_placeholder_left_after_a_return_does_not_give_another_file_its_place(tmp_path, other):
    (tmp_path / "robot.py").write_text(STARTER.replace("raise", "return []\n        raise"))
    (tmp_path / "other.py").write_text(other)
    assert not place(walk(tmp_path), {"robot.py": ["bfs"]}).moved


def test_a_finished_copy_may_change_the_demonstration_too(tmp_path):
    (tmp_path / "robot.py").write_text(f"{STARTER}\nprint(bfs('small'))")
    finished = STARTER.replace("raise NotImplementedError", "return []")
    (tmp_path / "final.py").write_text(f"{finished}\nprint(bfs('large'))")
    assert place(walk(tmp_path), {"robot.py": ["bfs"]}).file_of("robot.py", "bfs") == "final.py"
