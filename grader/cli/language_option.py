"""The option that chooses the language."""

from typing import Annotated

import typer

from grader.errors import Refusal, hint
from grader.messages import say
from grader.messages.languages import LANGUAGES

Lang = Annotated[
    str | None, typer.Option(metavar="CODE", help=say("app:lang-help", names=LANGUAGES))
]


def state_language(lang: Lang = None) -> None:
    if lang is not None and lang not in LANGUAGES:
        raise Refusal("app:no-language", name=lang, hint=hint(lang, LANGUAGES))
