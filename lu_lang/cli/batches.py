"""What the commands that play batches of games share: options and Ctrl-C."""

from collections.abc import Sequence
from typing import Annotated

import typer

from lu_lang.diagnostics import UsageError

INTERRUPTED = 130

GamesOption = Annotated[int, typer.Option("--games", metavar="N", help="The games in a batch.")]
SeedOption = Annotated[
    int, typer.Option("--seed", metavar="N", help="Another seed gives other games.")
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processes to use. By default, one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
]


def comma_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def settings_of(assignments: Sequence[str] | None) -> dict[str, str]:
    """From `--set "hero health=12"`. A colon does as well, as in a file."""
    settings: dict[str, str] = {}
    for assignment in assignments or ():
        name, _, value = (part.strip() for part in assignment.replace(":", "=").partition("="))
        if not name or not value.strip(", "):
            hint = 'Write it as: --set "hero health=12"'
            raise UsageError(f"`{assignment}` should give a setting and its value.", hint)
        if name in settings:
            raise UsageError(f"`{name}` is set twice.", "Give each setting once.")
        settings[name] = value
    return settings
