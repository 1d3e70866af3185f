import json
import re
from dataclasses import replace

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from exercises.faults import Fault, FaultKind
from grader import grade_folder, render
from grader.rendering.reports import FORMATS
from tests.cli import grade
from tests.homework import CRASHING, RIGHT, TELLING, TOML, WRONG, homework, secrets_in, write

PLATFORMS = ["gradescope", "prairielearn", "classroom50"]
HOSTILE = "<script>x</script> ]]> \x1b[2J\0\n```\n# h ![i](u) ````\n::stop-commands::x ##[error]%0A"


@pytest.fixture(scope="module")
def toml(tmp_path_factory):
    return homework(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="module")
def reports(toml, tmp_path_factory):
    submissions = {"right": RIGHT, "wrong": WRONG, "crashing": CRASHING, "telling": TELLING}
    return {
        name: grade_folder(write(tmp_path_factory.mktemp(name), files), toml, staff=True)
        for name, files in submissions.items()
    }


@pytest.fixture
def hostile(reports):
    report = reports["crashing"].for_student()
    bfs = report.exercises[0]
    case = replace(
        bfs.cases[0], fault=Fault(FaultKind.EXCEPTION, HOSTILE, "E", "a,line=9::b\n.py", 3)
    )
    return replace(report, exercises=(replace(bfs, cases=(case,)),))


def test_nothing_of_a_hidden_case_reaches_any_format(toml, reports, tmp_path):
    assert secrets_in(render(reports["telling"], "json")) == ["Zanzibar", "covert-name"]
    requests = [f"--format={name}={name}.out" for name in FORMATS]
    summary = {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary.out")}
    done = grade("run", "-a", toml, *requests, cwd=write(tmp_path, TELLING), env=summary)
    outputs = [path.read_text(encoding="utf-8") for path in tmp_path.glob("*.out")]
    assert len(outputs) == len(FORMATS) + 1
    assert not secrets_in("".join([done.stdout, done.stderr, *outputs]))


@pytest.mark.parametrize("name", PLATFORMS)
def test_a_platform_gets_no_secret_even_from_a_staff_report(name, reports):
    assert not secrets_in(render(reports["telling"], name))


@pytest.mark.parametrize("name", ["junit", "markdown", "github", *PLATFORMS])
def test_exit_status_and_named_mistake(name, toml, tmp_path):
    done = grade("run", write(tmp_path, WRONG), "-a", toml, "--format", name)
    assert done.returncode == (0 if name in PLATFORMS else 1)
    assert "no-cheaper-update" in done.stdout


@pytest.mark.parametrize("name", ["junit", "markdown", *PLATFORMS])
def test_student_text_opens_no_tag(name, hostile):
    text = render(hostile, name)
    assert "script" in text
    assert not re.search("</?script|\x1b|\0", text)


def test_junit_is_read_back(reports, hostile):
    bfs, ucs = JUnitXml.fromstring(render(reports["wrong"].for_student(), "junit").encode())
    shown = len(reports["wrong"].for_student().exercises[0].cases)
    assert (bfs.tests, bfs.failures, ucs.name) == (shown, 0, "ucs")
    failed = {case.name: case.result[0].text for case in ucs if case.result}
    assert len(failed) == ucs.failures
    assert "no-cheaper-update" in failed["cheaper-late"]
    assert JUnitXml.fromstring(render(hostile, "junit").encode()).failures == 1


def test_in_markdown_student_text_is_code_and_the_title_is_text(hostile):
    tokens = MarkdownIt().parse(render(hostile, "markdown"))
    assert [token.type for token in tokens if "script" in token.content] == ["fence"]
    assert "<b>" not in MarkdownIt().render(render(hostile, "markdown"))


def test_student_text_is_no_workflow_command(hostile):
    log = render(hostile, "github")
    (command,) = [line for line in log.splitlines() if line.lstrip().startswith("::")]
    assert re.fullmatch(r"::error file=[^,:]*,line=3,title=[^,:]*::.*%250A.*", command)
    assert "##[" not in log


def test_annotations_point_at_the_line_or_else_the_def(reports):
    assert "\n::error file=bfs.py,line=3," in render(reports["crashing"].for_student(), "github")
    line = int(re.search(r"::error file=ucs.py,line=(\d+)", render(reports["wrong"], "github"))[1])
    assert WRONG["ucs.py"].splitlines()[line - 1].strip() == "if state not in waiting:"
    assert "::error" not in render(reports["right"], "github")
    unshown = replace(reports["wrong"].exercises[1], example=None)
    text = render(replace(reports["wrong"], exercises=(unshown,)), "github")
    assert f"::error file=ucs.py,line={unshown.line}," in text
    assert WRONG["ucs.py"].splitlines()[unshown.line - 1].startswith("def ucs(")


@pytest.mark.parametrize("who", ["right", "wrong", "crashing", "telling"])
def test_every_platform_gets_the_same_score(who, reports):
    report = reports[who]
    gradescope, prairie, classroom = (json.loads(render(report, name)) for name in PLATFORMS)
    assert gradescope["score"] == report.score
    scored = [test for test in gradescope["tests"] if "score" in test]
    assert sum(test["score"] for test in scored) == pytest.approx(report.score)
    assert sum(test["max_score"] for test in scored) == pytest.approx(20)
    assert prairie["score"] == pytest.approx(report.score / 20)
    assert (classroom["score"], classroom["max-score"]) == (round(report.score * 100), 2000)


def test_gradescope_holds_back_the_hidden_score(reports):
    document = json.loads(render(reports["telling"], "gradescope"))
    assert [(t["name"], t["status"], t["visibility"]) for t in document["tests"][:2]] == [
        ("bfs: public cases", "passed", "visible"),
        (f"bfs: {reports['telling'].exercises[0].title}", "failed", "after_published"),
    ]
    assert (document["output_format"], document["stdout_visibility"]) == ("text", "hidden")


@pytest.mark.parametrize("scoring", ["bands", "all-or-nothing", "sum"])
@pytest.mark.parametrize("lost", ["", "P"])
def test_rows_add_up_and_those_shown_at_once_tell_nothing_of_a_hidden_case(tmp_path, scoring, lost):
    toml = f"""scoring = "{scoring}"
cases = [
  {{ name = "heavy", problem = "graph:S-A, A-G", weight = 8 }},
  {{ name = "light", problem = "graph:S-P, P-Q, Q-G" }},
  {{ name = "secret", problem = "graph:S-H, H-B, B-G", hidden = true }},
]
[exercises.bfs]"""
    visible = []
    for states in (lost, lost + "H"):
        giving_up = f"if node.state in {list(states)}: return None\n        closed.append("
        files = {
            "hw.toml": toml,
            "work/bfs.py": RIGHT["bfs.py"].replace("closed.append(", giving_up),
        }
        report = grade_folder(write(tmp_path, files) / "work", tmp_path / "hw.toml")
        assert report.passed == (not states)
        gradescope, prairie, classroom = (json.loads(render(report, p))["tests"] for p in PLATFORMS)
        public, whole = gradescope
        assert (whole["score"], whole["max_score"], "score" in public) == (report.score, 10, False)
        assert (whole["status"] == "passed") == report.passed
        assert (prairie[0]["points"], classroom[0]["score"]) == (report.score, report.score * 100)
        for row in (whole, prairie[0], classroom[0]):
            assert (report.exercises[0].why or "") in " ".join(row["output"].split())
        visible.append(public)
    assert visible[0] == visible[1]


def test_a_row_that_is_shown_at_once_names_no_mistake_that_a_hidden_case_showed(tmp_path):
    telling = TELLING["bfs.py"].replace("return honest(problem, trace)", "return None")
    folder = write(tmp_path / "work", RIGHT | {"bfs.py": telling})
    report = grade_folder(folder, homework(tmp_path))
    public, whole, *_ = json.loads(render(report, "gradescope"))["tests"]
    assert "crash" in report.exercises[0].mistakes
    assert ("(crash)" in whole["output"], "(crash)" in public["output"]) == (True, False)
    assert "cheaper-late" in public["output"]


@pytest.mark.parametrize("standing", ["void", "credit"])
def test_a_staff_report_names_no_hidden_case_to_a_platform(tmp_path, standing):
    write(tmp_path, {**WRONG, "assignment.toml": f'{TOML}{standing} = ["covert-name"]\n'})
    report = grade_folder(tmp_path, tmp_path / "assignment.toml", staff=True)
    assert "covert-name" in render(report, "json")
    assert not secrets_in("".join(render(report, name) for name in PLATFORMS))
