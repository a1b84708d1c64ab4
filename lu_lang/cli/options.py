"""Options that several commands share, so that they are spelt and explained alike."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


PackOption = Annotated[
    str | None,
    typer.Option(
        "--pack",
        "-p",
        metavar="PACK",
        help="A path or a bundled pack's name. By default, the pack that holds this folder.",
    ),
]
MissionOption = Annotated[
    str | None,
    typer.Option("--mission", "-m", metavar="NAME", help="Needed if the pack has several."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to write the result.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite a file that exists.")]
