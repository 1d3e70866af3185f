"""The options that say how files were saved, where that is told wrongly from their bytes."""

import os
from typing import Annotated

import typer

from grader.errors import Refusal
from grader.files.text import STATED_DELIMITER, STATED_ENCODING
from grader.messages import say

Encoding = Annotated[str | None, typer.Option(metavar="NAME", help=say("files:encoding-help"))]
Delimiter = Annotated[str | None, typer.Option(metavar="CHAR", help=say("files:delimiter-help"))]


def state_format(encoding: Encoding = None, delimiter: Delimiter = None) -> None:
    if encoding is not None:
        try:
            b"a".decode(encoding, "backslashreplace")
        except (LookupError, ValueError):
            raise Refusal("files:unknown-encoding", name=encoding) from None
        os.environ[STATED_ENCODING] = encoding
    if delimiter is not None:
        mark = "\t" if delimiter in ("tab", r"\t") else delimiter
        if len(mark) != 1 or mark in '"\r\n':
            raise Refusal("files:bad-delimiter", given=delimiter)
        os.environ[STATED_DELIMITER] = mark
