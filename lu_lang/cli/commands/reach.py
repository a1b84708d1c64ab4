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
    from lu_lang.api.routes import reach_odds
    from lu_lang.terminal.routes import places_in, prospect_json, prospect_text
    from lu_lang.workspace.finding import pack_root
    from lu_lang.workspace.loading import Workspace

    compilation = Workspace().load(pack_root(pack))
    prospect = reach_odds(compilation.pack, condition, mission)
    if format is Format.JSON:
        say_json(prospect_json(prospect))
    else:
        say(prospect_text(prospect, places_in(compilation)))
