from typing import Annotated

import typer

from lu_lang.cli.options import Format, FormatOption, MissionOption, PackOption
from lu_lang.cli.output import say, say_json


def command(
    condition: Annotated[str, typer.Argument(help='Such as "room is damp and darkness >= 15".')],
    pack: PackOption = None,
    mission: MissionOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Say whether the party can enter a room that meets a condition, how, and how likely."""
    from lu_lang.api.packs import load
    from lu_lang.api.routes import reach_odds
    from lu_lang.terminal.routes import prospect_json, prospect_text

    prospect = reach_odds(load(pack), condition, mission)
    if format is Format.JSON:
        say_json(prospect_json(prospect))
    else:
        say(prospect_text(prospect))
