from typing import Annotated

from lu_lang.cli.options import Format, FormatOption, MissionOption, PackOption, option
from lu_lang.cli.output import say, say_json


def command(
    darkness: Annotated[int, option("--darkness", "N", "The room's Darkness.")],
    room: Annotated[
        str | None, option("--room", "ROOM", "A room's name, or traits with commas.")
    ] = None,
    pack: PackOption = None,
    mission: MissionOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show how likely each encounter and treasure is in a room, and the cards turned over."""
    from lu_lang.api.draws import draw_odds
    from lu_lang.api.packs import load
    from lu_lang.terminal.draws import draws_json, draws_text

    odds = draw_odds(load(pack), darkness, room, mission)
    if format is Format.JSON:
        say_json(draws_json(odds))
    else:
        say(draws_text(odds))
