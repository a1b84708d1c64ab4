"""Options that several commands share, so that they are spelt and explained alike."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def option(names: str, metavar: str, help: str) -> Any:
    """One that takes a value. `names` is the long form and, after a space, any short one."""
    return typer.Option(*names.split(), metavar=metavar, help=help)


def repeated(names: str, metavar: str, help: str) -> Any:
    return option(names, metavar, f"{help} Can be repeated.")


def flag(names: str, help: str) -> Any:
    return typer.Option(*names.split(), help=help)


PackOption = Annotated[
    str | None,
    option(
        "--pack -p",
        "PACK",
        "A path or a bundled pack's name. By default, the pack that holds this folder.",
    ),
]
MissionOption = Annotated[
    str | None, option("--mission -m", "NAME", "Needed if the pack has several.")
]
OneMissionOption = Annotated[str | None, option("--mission -m", "NAME", "Only this mission.")]
MissionsOption = Annotated[list[str] | None, repeated("--mission -m", "NAME", "Only this mission.")]
SceneOption = Annotated[
    str | None, option("--scene", "NAME", "A scene to play, in place of a mission.")
]
PartyOption = Annotated[
    str | None, option("--party", "A,B", "The heroes. By default, the mission's suggested party.")
]
SurveyGamesOption = Annotated[
    int | None,
    option(
        "--games",
        "N",
        "The games in each batch, or 0 for none. By default, fewer with more missions.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to write the result.")]
ForceOption = Annotated[bool, flag("--force", "Replace a file even if it isn't as lu left it.")]
StrictOption = Annotated[bool, flag("--strict", "Fail on warnings too.")]


def fails(severities: Iterable[str], strict: bool) -> bool:
    """Whether findings of these severities make the exit status 1."""
    return not {"error", "warning" if strict else "error"}.isdisjoint(severities)
