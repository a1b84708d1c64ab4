"""What the commands that play batches of games share: options and Ctrl-C."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import Annotated

import typer

from lu_lang.cli.options import repeated
from lu_lang.diagnostics import UsageError

INTERRUPTED = 130

BOTS = "novice, sensible or expert"
BotOption = Annotated[str, typer.Option("--bot", metavar="NAME", help=f"Who plays: {BOTS}.")]


class Everyone(StrEnum):
    ALL = "all"


BotsOption = Annotated[
    Everyone | None,
    typer.Option("--bots", help="Compare the three bots, and point out exploits."),
]
GamesOption = Annotated[
    int | None,
    typer.Option(
        "--games", metavar="N", help="The games in a batch. By default, fewer for the expert."
    ),
]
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
SetOption = Annotated[
    list[str] | None,
    repeated("--set", "FIELD=VALUE", """Try a value: "hero health=12" or 'health of "Rat"=4'."""),
]


def comma_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def settings_of(assignments: Sequence[str] | None) -> dict[str, str]:
    """From `--set "hero health=12"`. A colon does as well, as in a file."""
    settings: dict[str, str] = {}
    for assignment in assignments or ():
        name, value = name_and_value(assignment)
        if not name or not value.strip(",; "):
            hint = """Write it as: --set "hero health=12" or --set 'health of "Rat King"=12'"""
            raise UsageError(f"`{assignment}` should give a setting and its value.", hint)
        if name in settings:
            raise UsageError(f"`{name}` is set twice.", "Give each setting once.")
        settings[name] = value
    return settings


def name_and_value(assignment: str) -> tuple[str, str]:
    at = next(_bare("=", assignment), len(assignment))
    # A card's name may hold a colon, and a shell may have taken its quotes.
    colons = [it for it in _bare(":", assignment) if it < at]
    if colons and (at == len(assignment) or re.search(r"[<>!]$", assignment[:at])):
        at = colons[0]
    return assignment[:at].strip(), assignment[at + 1 :].strip()


def alternatives(text: str) -> list[str]:
    """`12,15,18`. Semicolons stand between values that hold commas of their own."""
    cuts = list(_bare(";", text)) or list(_bare(",", text))
    parts = (text[start + 1 : end].strip() for start, end in pairwise([-1, *cuts, len(text)]))
    return list(filter(None, parts))


def _bare(mark: str, text: str) -> Iterator[int]:
    """Where a mark stands outside quotes and brackets."""
    depth = 0
    for found in re.finditer(r'["“„](?:[^"“”\\]|\\.)*["“”]|.', text):
        depth += (found[0] == "(") - (found[0] == ")")
        if found[0] == mark and depth <= 0:
            yield found.start()


def party_sizes(text: str) -> list[int]:
    sizes: list[int] = []
    for part in comma_list(text) or [text]:
        ends = re.fullmatch(r"(\d{1,3})(?:\s*(?:\.\.|-|–|to)\s*(\d{1,3}))?", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            hint = "Write one, a range or a list: --heroes 4, --heroes 1..6 or --heroes 2,4."
            raise UsageError(f"`{part}` isn't a number of heroes.", hint)
        sizes += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    return list(dict.fromkeys(sizes))
