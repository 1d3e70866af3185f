"""`grade new`"""

import os
import secrets
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment import FILE, built_in_names
from grader.errors import Refusal
from grader.files.controls import printable

SCHEMA = "assignment.schema.json"


def new(
    target: Annotated[
        Path, typer.Argument(metavar="DIR_OR_FILE", help="A folder, or a name ending in .toml.")
    ],
) -> None:
    """Write an assignment to edit, with a fresh secret seed. Nothing is ever overwritten.

    \b
    grade new homework
    grade new week3.toml
    """
    path = target if target.suffix.lower() == ".toml" else target / FILE
    if os.path.lexists(path):
        raise Refusal(f"{path} is already there; choose another name")
    text = (files("grader.assignment") / "template.toml").read_text(encoding="utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("@seed", secrets.token_hex(16)), encoding="utf-8")
    if not os.path.lexists(schema := path.with_name(SCHEMA)):
        schema.write_bytes((files("grader.schemas") / SCHEMA).read_bytes())
    # On its own, a built-in's name would mean the built-in.
    name = shlex.quote(str(path if str(target) in built_in_names() else target))
    print(printable(f"Wrote {path}. Its seed is a secret, so keep the file from students."))
    print(printable(f"Edit it, then run: grade check {name}"))
    print(printable(f"To hand it out:    grade handout {name}"))
