"""Makes the generated cases of the built-in assignments afresh."""

from grader.assignment import BUILT_IN, FILE, built_in_names
from grader.assignment.reading import read_document
from grader.authoring.keeping import KeptCases
from grader.authoring.loading import load_assignment

if __name__ == "__main__":
    for name in built_in_names():
        if "generate" in read_document(path := BUILT_IN / name / FILE):
            KeptCases(path).path.unlink(missing_ok=True)
            load_assignment(name)
