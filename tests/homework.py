"""A small assignment with secrets that are easy to spot, and submissions for it."""

from tests.cli import ROOT, SOLUTIONS

SEED = "SEED-7f3a9c"
SECRETS = (SEED, "Zanzibar", "covert-name")
TOML = f"""\
title = "Homework <b>1</b>"
seed = "{SEED}"
generate = {{ public = 3, hidden = 2, deep = false }}
cases = [
  {{ name = "cheaper-late", problem = "graph:S-B 3, S-A, A-B, B-G 5" }},
  {{ name = "covert-name", problem = "graph:Zanzibar-A, A-G; start Zanzibar", hidden = true }},
]
[exercises.bfs]
[exercises.ucs]
"""
RIGHT = {name: (SOLUTIONS / name).read_text() for name in ("bfs.py", "ucs.py")}
WRONG = RIGHT | {
    "ucs.py": (ROOT / "tests/corpus/wrong/ucs/no-cheaper-update__dict_min_scan.py").read_text()
}
CRASHING = RIGHT | {"bfs.py": "def bfs(problem, trace):\n    x = 0\n    return 1 / x\n"}
# Right on the public cases. On the hidden one it prints and raises what it sees.
TELLING = RIGHT | {
    "bfs.py": RIGHT["bfs.py"]
    + """
honest = bfs
def bfs(problem, trace):
    if len(problem.start) > 1:
        print(problem.start)
        raise type(problem.start, (Exception,), {})(problem.start)
    return honest(problem, trace)
"""
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def homework(folder):
    return write(folder, {"assignment.toml": TOML}) / "assignment.toml"


def secrets_in(text):
    return [secret for secret in SECRETS if secret in text]
