"""`grade bundle`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.authoring.loading import load_assignment
from grader.cli.options import AssignmentArgument, AssignmentOption, SourceOption
from grader.errors import Refusal, hint
from grader.messages import say, titled
from grader.terminal import paragraph
from grader.version import __version__


def bundle(
    platform: Annotated[str, typer.Argument(help=say("bundle:help.platform"))],
    name: AssignmentArgument = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="DIR_OR_ZIP", help=say("bundle:help.out")),
    ] = None,
    source: SourceOption = None,
    image: Annotated[
        str, typer.Option(metavar="NAME", help=say("bundle:help.image"))
    ] = f"YOUR-ACCOUNT/stepgrade:{__version__}",
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help=say("bundle:help.unconfined"))
    ] = False,
    assignment: AssignmentOption = None,
) -> None:
    from grader.distribute.packing import save
    from grader.distribute.platforms import PLATFORMS
    from grader.distribute.platforms.bundling import make_bundle

    if platform not in PLATFORMS:
        raise Refusal("bundle:unknown-platform", name=platform, hint=hint(platform, PLATFORMS))
    chosen = load_assignment(name or assignment).as_spoken()
    made = make_bundle(PLATFORMS[platform], chosen, source, image, unconfined)
    save(made.files, out := out or Path(PLATFORMS[platform].out))
    for line in (say("bundle:wrote", out=out, title=titled(chosen.title)), *made.notes):
        print(paragraph(line))
